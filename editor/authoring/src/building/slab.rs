//! An upright box in a frame that is turned by some yaw, and cutting one box out of another.

use glam::{Quat, Vec3};

use crate::edits::Sketch;
use crate::scene::{SceneObject, box_corners};

/// Metres. Anything thinner is rounding, and is dropped.
pub(super) const SLIVER: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slab {
    /// Degrees. `low` and `high` are along the axes of an object that has this yaw.
    pub yaw: f32,
    pub low: Vec3,
    pub high: Vec3,
}

pub(super) fn turn(yaw: f32) -> Quat {
    Quat::from_rotation_y(yaw.to_radians())
}

/// Whether two yaws differ by whole quarter turns.
pub(super) fn are_square(one: f32, other: f32) -> bool {
    ((one - other + 45.0).rem_euclid(90.0) - 45.0).abs() < 0.1
}

impl Slab {
    /// With these opposite corners, which are in its frame.
    pub fn between(yaw: f32, one: Vec3, other: Vec3) -> Self {
        Self {
            yaw,
            low: one.min(other),
            high: one.max(other),
        }
    }

    /// The box that `thing` fills, in its own frame.
    pub fn of(thing: &SceneObject) -> Self {
        Self::standing(thing.at, thing.yaw, thing.size)
    }

    pub fn standing(foot: Vec3, yaw: f32, size: Vec3) -> Self {
        let (foot, half) = (turn(-yaw) * foot, size.with_y(0.0) / 2.0);
        Self::between(yaw, foot - half, foot + half + Vec3::Y * size.y)
    }

    /// The box round it in another frame.
    #[must_use]
    pub fn seen_from(self, yaw: f32) -> Self {
        let corners =
            box_corners(self.foot(), turn(self.yaw), self.size()).map(|corner| turn(-yaw) * corner);
        Self {
            yaw,
            low: corners.into_iter().fold(corners[0], Vec3::min),
            high: corners.into_iter().fold(corners[0], Vec3::max),
        }
    }

    pub fn size(self) -> Vec3 {
        self.high - self.low
    }

    pub fn middle(self) -> Vec3 {
        self.low.midpoint(self.high)
    }

    /// The middle of its foot, in the room.
    pub fn foot(self) -> Vec3 {
        turn(self.yaw) * self.middle().with_y(self.low.y)
    }

    /// The same, but from `low` to `high` along one axis.
    #[must_use]
    pub fn spanning(mut self, axis: usize, low: f32, high: f32) -> Self {
        (self.low[axis], self.high[axis]) = (low, high);
        self
    }

    /// `other` is in the same frame.
    pub fn overlaps(self, other: Self) -> bool {
        (self.high.min(other.high) - self.low.max(other.low)).min_element() > SLIVER
    }

    /// What is left when `hole`, in the same frame, is cut along each of `axes` in turn, and right through along any other.
    pub fn without(self, hole: Self, axes: &[usize]) -> Vec<Self> {
        if !self.overlaps(hole) {
            return vec![self];
        }
        let (mut left, mut rest) = (Vec::new(), self);
        for &axis in axes {
            let (low, high) = (
                hole.low[axis].max(rest.low[axis]),
                hole.high[axis].min(rest.high[axis]),
            );
            left.extend([
                rest.spanning(axis, rest.low[axis], low),
                rest.spanning(axis, high, rest.high[axis]),
            ]);
            rest = rest.spanning(axis, low, high);
        }
        left.retain(|piece| piece.size().min_element() > SLIVER);
        left
    }

    /// One like `piece` that fills it.
    pub fn filled_with(self, piece: &Sketch) -> Sketch {
        Sketch {
            at: self.foot(),
            yaw: self.yaw,
            size: self.size(),
            ..piece.clone()
        }
    }

    /// The same box, in whichever frame square to its own has its longer side as its width. That is how a wall stands.
    #[must_use]
    pub fn lengthwise(self) -> Self {
        match self.size().z > self.size().x {
            true => self.seen_from(if self.yaw > 0.0 {
                self.yaw - 90.0
            } else {
                self.yaw + 90.0
            }),
            false => self,
        }
    }
}
