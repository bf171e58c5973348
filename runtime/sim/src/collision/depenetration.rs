//! A body of a crowd among the solids. It steps and is then pushed back out of what it entered,
//! which costs a tenth of a player's sweep; and it learns how far it is from everything, so that
//! on open ground it needn't ask again for a while.

use glam::{Vec2, Vec3};
use rapier3d::prelude::Collider;

use super::character::{Fall, Footing};
use super::contact::pushed_clear;
use super::shapes::is_upright;
use super::solids::Solids;
use super::walker::Walker;
use crate::world::angles::level;

/// Metres round a body within which solids are looked for, and so the most leeway that it has.
pub(crate) const LOOKOUT: f32 = 2.0;
/// In one tick. Each is no longer than its radius, so that it can't pass through a thin wall.
const MOST_STEPS: f32 = 16.0;

impl Solids {
    /// Where `walker` ends up when it tries to cover `way`, and the metres that it can go any way
    /// from there over bare ground.
    pub(crate) fn depenetrate(
        &self,
        walker: Walker,
        from: Vec3,
        way: Vec2,
        fall: Fall,
    ) -> (Footing, f32) {
        if fall.metres >= 0.0
            && let Some(raised) = self.clamber(walker, from, way)
        {
            return (Footing::standing(raised), 0.0);
        }
        let way = way.clamp_length_max(walker.radius * MOST_STEPS);
        let (length, ring) = (way.length(), walker.ring());
        let steps = (length / walker.radius).ceil().max(1.0);
        // A solid can push it up to a radius aside, and a slope lift it by as much as it goes.
        let (reach, mut clear) = (ring + length + walker.radius, ring + LOOKOUT);
        let bounds = walker.surroundings(
            from + Vec3::Y * (length - fall.metres.min(0.0)),
            clear.max(reach),
        );
        let mut near = Vec::new();
        for solid in self.within(&bounds) {
            let gap = gap(solid, from);
            clear = clear.min(gap);
            if gap < reach {
                near.push(solid);
            }
        }
        let mut footing = Footing::standing(from);
        let fall = Fall {
            metres: fall.metres / steps,
            ..fall
        };
        for _ in 0..steps as u32 {
            let (before, step) = (footing.at, self.admitted(walker, footing.at, way / steps));
            let stepped = before + Vec3::new(step.x, 0.0, step.y);
            let pushed = pushed_clear(&near, walker, stepped)
                .filter(|at| at.distance(stepped) <= walker.radius + step.length())
                .filter(|at| self.admits(walker, before, level(*at)));
            footing = self.land(&near, walker, pushed.unwrap_or(before), fall);
            if pushed != Some(footing.at) {
                footing = self.kept_clear(&near, walker, before, footing);
            }
        }
        let is_in_the_open = footing.at.y == 0.0 && self.is_plain();
        let leeway = (clear - ring - level(footing.at - from).length()).max(0.0);
        (footing, if is_in_the_open { leeway } else { 0.0 })
    }
}

/// Metres over the ground from `foot` to `solid`, or fewer.
fn gap(solid: &Collider, foot: Vec3) -> f32 {
    if is_upright(solid) {
        let abreast = foot.with_y(solid.translation().y);
        let nearest = solid.shape().project_point(solid.position(), abreast, true);
        nearest.point.distance(abreast)
    } else {
        let bounds = solid.compute_aabb();
        level(foot.clamp(bounds.mins, bounds.maxs) - foot).length()
    }
}
