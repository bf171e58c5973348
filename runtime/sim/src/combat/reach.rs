//! Whether one body is within reach of another. Reach is measured over the ground between bodies that
//! are level with each other, and any height between one's head and the other's feet adds to it.

use glam::{Vec2, Vec3};

use crate::collision::solids::Solids;
use crate::world::angles::level;
use crate::world::object::Object;
use crate::world::{SLACK, World};

/// The share of a body's height from which it sees, and at which it is seen.
pub(super) const CHEST: f32 = 0.7;

impl Object {
    /// Its body's, or else its box's.
    fn height(&self) -> f32 {
        (self.kind.body.as_ref()).map_or(self.scale.y * self.kind.size.0.y, |body| body.height.0)
    }

    /// The metres from the top of the lower of the two to the foot of the higher; 0 if they are level.
    pub fn height_apart(&self, other: &Self) -> f32 {
        other.height_from(self.at.y, self.height())
    }

    /// The same, from something of this `height` whose foot is at `foot`.
    fn height_from(&self, foot: f32, height: f32) -> f32 {
        (self.at.y - (foot + height))
            .max(foot - (self.at.y + self.height()))
            .max(0.0)
    }

    /// The metres to it from something of this `height` that stands `at` a place.
    pub fn distance_from(&self, at: Vec3, height: f32) -> f32 {
        Vec2::new(
            level(self.at).distance(level(at)),
            self.height_from(at.y, height),
        )
        .length()
    }

    /// The same, from a body.
    pub fn distance_to(&self, other: &Self) -> f32 {
        other.distance_from(self.at, self.height())
    }
}

impl Solids {
    /// Whether nothing stands between the chests of `other` and of a body of this `height` that stands `at` a place.
    pub(crate) fn has_sight(&self, at: Vec3, height: f32, other: &Object) -> bool {
        let chest = (other.kind.body.as_ref()).map_or(0.0, |body| CHEST * body.height.0);
        let (from, to) = (at + Vec3::Y * (CHEST * height), other.at + Vec3::Y * chest);
        let (way, metres) = (to - from).normalize_and_length();
        metres < 0.01 || self.reach(from, way, 0.01, metres) >= metres - 0.01
    }
}

impl World {
    /// Whether no solid or hill stands between two bodies' chests.
    pub fn sees(&self, one: &Object, other: &Object) -> bool {
        self.collision.solids.has_sight(one.at, one.height(), other)
    }

    /// Whether `target` is within `reach` of `attacker`, and in its sight.
    pub fn can_strike(&self, attacker: &Object, target: &Object, reach: f32) -> bool {
        attacker.distance_to(target) <= reach + SLACK && self.sees(attacker, target)
    }
}
