//! Moving, turning and scaling objects together.

use content::Problem;
use glam::{Quat, Vec2, Vec3};

use crate::document::{Draft, Target};
use crate::text::notation::{tidy, tidy_yaw};

/// Metres. Scaling never makes anything thinner.
const THINNEST: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    Move(Vec3),
    /// Degrees about the upright through a point.
    Turn(Vec3, f32),
    /// Degrees about a level axis through a point. What stays upright is only carried round.
    Tilt(Vec3, Vec3, f32),
    /// Evenly, from a point.
    Scale(Vec3, f32),
    /// Pulls out by some metres the face that looks along this axis of each object's own. The
    /// opposite face stays.
    Pull(Vec3, f32),
}

impl Draft<'_> {
    /// Objects that can't be read stay as they are.
    pub fn transform(&mut self, targets: &[Target], transform: Transform) -> Result<(), Problem> {
        for target in self.distinct(targets) {
            let (Some((at, yaw)), Some(entry)) = (self.pose(target), self.entry(target)) else {
                continue;
            };
            let size = self.available_mods.size_of(entry);
            let facing = |yaw: f32| Quat::from_rotation_y(yaw.to_radians());
            let (new_at, new_yaw, new_size) = match transform {
                Transform::Move(by) => (at + by, yaw, size),
                Transform::Turn(pivot, by) => (pivot + facing(by) * (at - pivot), yaw + by, size),
                Transform::Tilt(pivot, axis, by) => {
                    let is_upright = self
                        .available_mods
                        .kind(&entry.kind)
                        .is_some_and(|kind| kind.stays_upright());
                    let (by, (yaw, tilt)) = (
                        Quat::from_axis_angle(axis, by.to_radians()),
                        self.turn(target).unwrap_or_default(),
                    );
                    let turn = if is_upright {
                        (yaw, tilt)
                    } else {
                        content::angles_of(by * content::orientation(yaw, tilt))
                    };
                    self.set_place(target, pivot + by * (at - pivot), turn)?;
                    continue;
                }
                Transform::Scale(pivot, by) => {
                    (pivot + (at - pivot) * by, yaw, size.map(|s| s * by))
                }
                Transform::Pull(face, by) => {
                    let Some(size) = size else { continue };
                    let by = by.max(THINNEST - size.dot(face.abs()));
                    let (own_yaw, tilt) = self.turn(target).unwrap_or_default();
                    (
                        at + content::orientation(own_yaw, tilt) * face.with_y(0.0) * by / 2.0,
                        yaw,
                        Some(size + face.abs() * by),
                    )
                }
            };
            self.set_pose(target, new_at, new_yaw)?;
            if let Some(new) = new_size.filter(|new| Some(*new) != size) {
                self.set_size(target, Some(new.map(tidy).max(Vec3::splat(THINNEST))))?;
            }
        }
        Ok(())
    }

    /// As `set_pose`, with a tilt too.
    pub(crate) fn set_place(
        &mut self,
        target: Target,
        at: Vec3,
        (yaw, tilt): (f32, Vec2),
    ) -> Result<(), Problem> {
        let (own_yaw, tilt, copys_yaw) = match target.part {
            Some(_) => {
                let copy = self.read(target.key.into())?;
                let (own_yaw, tilt) = copy.turn_to_prefab(yaw, tilt);
                (own_yaw, tilt, copy.yaw.0)
            }
            None => (yaw, tilt, 0.0),
        };
        self.set_pose(target, at, own_yaw + copys_yaw)?;
        match self.read(target)?.tilt.0.map(tidy) == tilt.map(tidy) {
            true => Ok(()),
            false => self.set_tilt(target, tilt.map(tidy)),
        }
    }

    /// Puts it at a computed place and yaw of the room's. What hardly differs isn't rewritten.
    pub(crate) fn set_pose(&mut self, target: Target, at: Vec3, yaw: f32) -> Result<(), Problem> {
        let (at, yaw) = match target.part {
            Some(_) => self.read(target.key.into())?.to_prefab(at, yaw),
            None => (at, yaw),
        };
        let entry = self.read(target)?;
        let (was_at, was_yaw, at) = (entry.at.0, entry.yaw.0, at.map(tidy));
        self.set_at(target, Vec3::select(was_at.map(tidy).cmpeq(at), was_at, at))?;
        if tidy_yaw(yaw) == tidy_yaw(was_yaw) {
            return Ok(());
        }
        self.set_yaw(target, tidy_yaw(yaw))
    }
}
