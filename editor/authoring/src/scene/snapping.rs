//! Drawing a solid object's faces and corners to those of its neighbours.

use glam::{Quat, Vec3};
use sim::level;

use super::{Scene, SceneObject};

/// How many neighbours are looked at.
const MOST: usize = 256;

/// A box that is being moved, along the axes of an object with some yaw.
#[derive(Clone, Copy, Debug)]
pub struct SnapBox {
    frame: Quat,
    low: Vec3,
    high: Vec3,
}

impl SnapBox {
    /// The box round these corners. Its axes are the room's own if `yaw` is square to those.
    pub fn round(yaw: f32, corners: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let frame = Quat::from_rotation_y(((yaw + 45.0).rem_euclid(90.0) - 45.0).to_radians());
        let corners = corners
            .into_iter()
            .map(|corner| frame.inverse() * corner)
            .map(|corner| (corner, corner));
        let (low, high) = corners.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
        Some(Self { frame, low, high })
    }

    /// Just its face that looks along `way`, which is one of its axes.
    #[must_use]
    pub fn face(self, way: Vec3) -> Self {
        let way = (self.frame.inverse() * way).round();
        Self {
            low: Vec3::select(way.cmpgt(Vec3::ZERO), self.high, self.low),
            high: Vec3::select(way.cmplt(Vec3::ZERO), self.low, self.high),
            ..self
        }
    }
}

impl Scene {
    /// Where a move of `moving` ends that is `wanted` along some of the `free` directions. Along each of its axes that is free, a face
    /// within `reach` of a neighbour's goes to that. Along the others it goes as far as `otherwise` says.
    pub fn snap(
        &self,
        moving: SnapBox,
        (wanted, otherwise): (Vec3, Vec3),
        free: &[Vec3],
        reach: f32,
        counts: impl Fn(&SceneObject) -> bool,
    ) -> Vec3 {
        let into_frame = moving.frame.inverse();
        let (wanted, mut result) = (into_frame * wanted, into_frame * otherwise);
        let (low, high) = (moving.low + wanted, moving.high + wanted);
        let is_free = Vec3::AXES.map(|axis| {
            free.iter()
                .map(|way| (into_frame * *way).dot(axis).powi(2))
                .sum::<f32>()
                > 0.999
        });
        let near = self.around(
            level(moving.frame * low.midpoint(high)),
            level(high - low).length() / 2.0 + reach,
        );
        let mut best = Vec3::splat(reach);
        for thing in near
            .filter(|thing| thing.is_solid() && counts(thing))
            .take(MOST)
        {
            let corners = thing.corners().map(|corner| into_frame * corner);
            let is_square = (corners[1] - corners[0])
                .normalize_or_zero()
                .abs()
                .max_element()
                > 0.9999
                && thing.tilt == glam::Vec2::ZERO;
            // One that is turned another way has only its corners to offer.
            let boxes = match is_square {
                true => vec![(corners[0].min(corners[7]), corners[0].max(corners[7]))],
                false => corners.map(|corner| (corner, corner)).into(),
            };
            for (its_low, its_high) in boxes.into_iter().filter(|(its_low, its_high)| {
                (*its_low - high).max(low - *its_high).max_element() <= reach
            }) {
                for gap in [
                    its_low - high,
                    its_high - low,
                    its_low - low,
                    its_high - high,
                ] {
                    for axis in (0..3).filter(|&axis| is_free[axis]) {
                        if gap[axis].abs() < best[axis] {
                            (best[axis], result[axis]) =
                                (gap[axis].abs(), wanted[axis] + gap[axis]);
                        }
                    }
                }
            }
        }
        (moving.frame * result).map(crate::text::notation::tidy)
    }
}
