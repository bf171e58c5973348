//! A body of a crowd among the solids. It steps and is then pushed back out of what it entered,
//! which costs a tenth of a player's sweep; and it learns how far it is from everything, so that
//! on open ground it needn't ask again for a while.

use content::Body;
use glam::{Vec2, Vec3};
use rapier3d::prelude::{Aabb, Collider};

use super::character::{KNEE, SKIN, capsule, ring_radius};
use super::colliders::is_upright;
use super::solids::Solids;
use super::water::Walker;
use crate::world::angles::level;

/// Metres round a body within which solids are looked for.
const LOOKOUT: f32 = 1.5;
/// In one tick. Each is no longer than its radius, so that it can't pass through a thin wall.
const MOST_STEPS: f32 = 16.0;

pub(crate) struct Footing {
    pub at: Vec3,
    pub is_standing: bool,
    /// Metres that it can go any way from there over bare ground.
    pub leeway: f32,
}

impl Solids {
    /// Where `body` ends up when it tries to cover `way`. With nothing under it, it falls by `drop`.
    pub(crate) fn depenetrate(&self, walker: Walker, from: Vec3, way: Vec2, drop: f32) -> Footing {
        let (body, radius) = (walker.body, walker.body.radius.0);
        let way = way.clamp_length_max(radius * MOST_STEPS);
        let (length, ring) = (way.length(), ring_radius(radius));
        let span = ring + length + LOOKOUT;
        let corner = Vec3::new(span, 0.0, span);
        let around = Aabb::new(
            from.with_y(0.0) - corner,
            from + corner + Vec3::Y * (body.height.0 + KNEE + 2.0 * radius),
        );

        let (mut touched, mut clear) = (Vec::new(), span);
        for solid in self.within(&around) {
            let gap = gap(solid, from);
            clear = clear.min(gap);
            if gap < ring + length {
                touched.push(solid);
            }
        }
        let steps = if touched.is_empty() {
            1.0
        } else {
            (length / radius).ceil().max(1.0)
        };
        let mut footing = Footing {
            at: from,
            is_standing: true,
            leeway: 0.0,
        };
        for _ in 0..steps as u32 {
            let step = self.admitted(walker, footing.at, way / steps);
            let stepped = footing.at + Vec3::new(step.x, 0.0, step.y);
            let mut at = pushed_clear(&touched, body, stepped)
                .filter(|at| self.admits(walker, footing.at, level(*at)))
                .unwrap_or(footing.at);
            let floor = self.support(
                body,
                at,
                self.floor_among(touched.iter().copied(), at, radius),
            );
            footing.is_standing = at.y - floor <= (drop / steps).max(KNEE);
            at.y = if footing.is_standing {
                floor
            } else {
                at.y - drop / steps
            };
            footing.at = at;
        }
        if footing.at.y == 0.0 && self.is_plain() {
            footing.leeway = (clear - ring - level(footing.at - from).length()).max(0.0);
        }
        footing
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

/// The nearest place to `foot`, on the level, that is clear of `solids`; `None` if it is wedged.
fn pushed_clear(solids: &[&Collider], body: &Body, mut foot: Vec3) -> Option<Vec3> {
    // A push out of one solid can be into another, as in a corner.
    for _ in 0..4 {
        let before = foot;
        for solid in solids {
            foot += push(solid, body, foot);
        }
        if foot.distance_squared(before) < SKIN * SKIN || solids.len() == 1 {
            return Some(foot);
        }
    }
    None
}

fn push(solid: &Collider, body: &Body, foot: Vec3) -> Vec3 {
    let (shape, centre) = capsule(foot, body.radius.0, body.height.0);
    let (middle, half) = (centre.translation, shape.half_height());
    let on_spine = |y: f32| middle.with_y(y.clamp(middle.y - half, middle.y + half));
    let nearest = |point| solid.shape().project_point(solid.position(), point, false);
    let spine = match is_upright(solid) {
        true => on_spine(solid.translation().y),
        false => on_spine(nearest(middle).point.y),
    };
    let (surface, wanted) = (nearest(spine), shape.radius + SKIN);
    let away = spine - surface.point;
    if !surface.is_inside {
        return away.normalize_or_zero().with_y(0.0) * (wanted - away.length()).max(0.0);
    }
    // It was put there. It leaves by the nearest side, or if that is the top, by any.
    let out = (-away.with_y(0.0)).try_normalize();
    out.map_or(Vec3::X * wanted, |out| out * (wanted + away.length()))
}
