//! What a body stands on.

use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use rapier3d::prelude::{Aabb, Collider, Ray};

use super::shapes::{is_upright, owner};
use super::solids::Solids;
use super::walker::Walker;
use crate::world::angles::{heading, level};
use crate::world::object::ObjectId;

/// The least upward share of a floor's normal: that of a slope just past 45 degrees.
pub(crate) const LEVEL_ENOUGH: f32 = FRAC_1_SQRT_2 - 0.01;
/// Metres. A solid that rises no more than this over a floor is not worth feeling for.
const LEVEL_WITH: f32 = 1e-5;
/// Metres between a foot and a floor that it counts as being on.
const RESTING: f32 = 0.03;

/// Where the rays go down, on a ring of radius 1: its middle, and eight places round it.
static FEELERS: LazyLock<[Vec2; 9]> = LazyLock::new(|| {
    std::array::from_fn(|place| match place {
        0 => Vec2::ZERO,
        _ => heading(45.0 * (place - 1) as f32),
    })
});

impl Solids {
    /// The height of the highest floor that is no more than the usual step over a place, the ground included.
    pub fn floor_at(&self, at: Vec3) -> f32 {
        self.floor_under(Walker::upright(0.0, 0.0), at)
    }

    /// The height of the highest floor that `walker` could step onto at `foot`, the ground included.
    pub fn floor_under(&self, walker: Walker, foot: Vec3) -> f32 {
        self.floor_among(self.within(&column(walker, foot)), walker, foot)
    }

    /// As `floor_under`, among some of the solids.
    pub(crate) fn floor_among<'a>(
        &self,
        solids: impl Iterator<Item = &'a Collider>,
        walker: Walker,
        foot: Vec3,
    ) -> f32 {
        highest_floor(solids, walker, foot, self.ground(level(foot)).height)
    }

    /// Whether a solid of the object `id` is the floor straight under `foot`.
    pub fn is_on_top_of(&self, id: ObjectId, foot: Vec3) -> bool {
        let point = Walker::upright(0.0, 0.0);
        let own = self.floor_of(id, point, foot);
        (own - foot.y).abs() <= RESTING && own >= self.floor_at(foot) - 0.002
    }

    /// Whether `walker` goes where the object `id` goes: its middle is on that, or only that holds it up.
    pub(crate) fn bears(&self, id: ObjectId, walker: Walker, foot: Vec3) -> bool {
        let bounds = column(walker, foot);
        let others = self.within(&bounds).filter(|solid| owner(solid) != id);
        (self.floor_of(id, walker, foot) - foot.y).abs() <= RESTING
            && (self.is_on_top_of(id, foot)
                || self.floor_among(others, walker, foot) < foot.y - RESTING)
    }

    fn floor_of(&self, id: ObjectId, walker: Walker, foot: Vec3) -> f32 {
        let bounds = column(walker, foot);
        let own = self.within(&bounds).filter(|solid| owner(solid) == id);
        highest_floor(own, walker, foot, f32::MIN)
    }
}

/// From the ground up to `walker`'s knee.
fn column(walker: Walker, foot: Vec3) -> Aabb {
    let corner = Vec3::new(walker.ring(), 0.0, walker.ring());
    Aabb::new(
        foot.with_y(-RESTING) - corner,
        foot + Vec3::Y * walker.step + corner,
    )
}

/// The highest of `floor` and of the tops of `solids` that are under `walker`'s knee.
fn highest_floor<'a>(
    solids: impl Iterator<Item = &'a Collider>,
    walker: Walker,
    foot: Vec3,
    mut floor: f32,
) -> f32 {
    let knee = foot + Vec3::Y * walker.step;
    for solid in solids {
        let top = solid.compute_aabb().maxs.y;
        if top > knee.y && is_upright(solid) || top <= floor + LEVEL_WITH {
            continue;
        }
        let is_flat = is_upright(solid) && solid.shape().as_cuboid().is_some();
        let ring = walker.ring();
        for out in FEELERS.map(|way| way * ring) {
            let ray = Ray::new(knee + Vec3::new(out.x, 0.0, out.y), Vec3::NEG_Y);
            let hit = (solid.shape()).cast_ray_and_get_normal(
                solid.position(),
                &ray,
                knee.y + RESTING,
                true,
            );
            // One that starts inside a solid has met a wall.
            if let Some(hit) =
                hit.filter(|hit| hit.time_of_impact > 0.0 && hit.normal.y > LEVEL_ENOUGH)
            {
                // A slope is followed back under the body, or it would hover on a hillside.
                let downhill = (level(hit.normal).dot(out) / hit.normal.y).min(0.0);
                floor = floor.max(knee.y - hit.time_of_impact + downhill);
                if is_flat {
                    break;
                }
            }
        }
    }
    floor
}
