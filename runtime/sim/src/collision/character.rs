//! A body among the solids: where it fits, what it stands on, and how far it gets.
//!
//! Its capsule reaches down only to the knee, and rays find the floor below that. A capsule that
//! rested on a wide floor would catch on the rounding in its own sweeps, and sink or stick.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_8};

use content::{Body, Kind};
use glam::{Vec2, Vec3};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Aabb, Capsule, Collider, Pose, Ray};

use super::colliders::is_upright;
use super::solids::Solids;
use super::water::Walker;
use crate::world::angles::{heading, level};
use crate::world::tick::Tick;

/// The gap that a body keeps from a solid, in metres.
pub(crate) const SKIN: f32 = 0.02;
/// Metres. A body walks up a ledge that is lower than this, and down one without falling.
pub(crate) const KNEE: f32 = 0.31;
/// The least upward share of a floor's normal: that of a slope just past 45 degrees.
const LEVEL_ENOUGH: f32 = FRAC_1_SQRT_2 - 0.01;

/// Metres. A solid that rises no more than this over a floor is not worth feeling for.
const LEVEL_WITH: f32 = 1e-5;

impl Solids {
    /// Whether `body` can stand with its foot `at`, ledges that it would step onto aside.
    pub fn has_room(&self, body: &Body, at: Vec3) -> bool {
        self.is_clear(at, body.radius.0, body.height.0)
    }

    /// The same, for any kind. One with no body counts as the upright cylinder inside its size.
    pub fn has_room_for(&self, kind: &Kind, at: Vec3) -> bool {
        let size = kind.usual_size.0;
        match &kind.body {
            Some(body) => self.has_room(body, at),
            None => self.is_clear(at, size.x.min(size.z) / 2.0, size.y),
        }
    }

    pub(crate) fn is_clear(&self, foot: Vec3, radius: f32, height: f32) -> bool {
        let (shape, centre) = capsule(foot, radius, height);
        let queries = self.queries();
        queries.intersect_shape(centre, &shape).next().is_none()
    }

    /// The height of the highest floor below the knee of a body this wide, the ground included.
    pub fn floor_under(&self, foot: Vec3, radius: f32) -> f32 {
        let (knee, spread) = (foot + Vec3::Y * KNEE, ring_radius(radius));
        let corner = Vec3::new(spread, 0.0, spread);
        let column = Aabb::new(knee.with_y(0.0) - corner, knee + corner);
        self.floor_among(self.within(&column), foot, radius)
    }

    /// As `floor_under`, among some of the solids.
    pub(crate) fn floor_among<'a>(
        &self,
        solids: impl Iterator<Item = &'a Collider>,
        foot: Vec3,
        radius: f32,
    ) -> f32 {
        let (knee, spread) = (foot + Vec3::Y * KNEE, ring_radius(radius));
        let mut floor = self.ground(level(foot)).height;
        for solid in solids {
            let top = solid.compute_aabb().maxs.y;
            let is_wall = is_upright(solid) && top > knee.y;
            if is_wall || top <= floor + LEVEL_WITH {
                continue;
            }
            let ring = (0..8u8).map(|eighth| heading(45.0 * f32::from(eighth)) * spread);
            for out in ring.chain([Vec2::ZERO]) {
                let ray = Ray::new(knee + Vec3::new(out.x, 0.0, out.y), Vec3::NEG_Y);
                let hit =
                    solid
                        .shape()
                        .cast_ray_and_get_normal(solid.position(), &ray, knee.y, true);
                // One that starts inside a solid has met a wall.
                if let Some(hit) =
                    hit.filter(|hit| hit.time_of_impact > 0.0 && hit.normal.y > LEVEL_ENOUGH)
                {
                    // A slope is followed back under the body, or it would hover on a hillside.
                    let downhill = (level(hit.normal).dot(out) / hit.normal.y).min(0.0);
                    floor = floor.max(knee.y - hit.time_of_impact + downhill);
                }
            }
        }
        floor
    }

    /// Where `body` ends up when it tries to cover `way` over the ground, and whether it then
    /// stands on something. With nothing under it, it falls by `drop`.
    pub(crate) fn walk(&self, walker: Walker, from: Vec3, wanted: Vec2, drop: f32) -> (Vec3, bool) {
        let (body, way, mut at) = (walker.body, self.admitted(walker, from, wanted), from);
        if let Some(raised) = self.clamber(walker, from, wanted) {
            return (raised, true);
        }
        if way != Vec2::ZERO {
            at = self
                .sweep(body, at, Vec3::new(way.x, 0.0, way.y))
                .with_y(at.y);
            at += self.way_out(body, at);
            if !self.admits(walker, from, level(at)) {
                at = from;
            }
        }
        let floor = self.support(body, at, self.floor_under(at, body.radius.0));
        if at.y - floor <= drop.max(KNEE) {
            return (at.with_y(floor), true);
        }
        let fallen = self.sweep(body, at, Vec3::NEG_Y * drop);
        (fallen, fallen.y >= at.y)
    }

    /// The level push that takes `body` back out of boxes that it has crept into. Sweeps lose
    /// precision against one that is hundreds of metres long; its nearest point stays exact.
    fn way_out(&self, body: &Body, foot: Vec3) -> Vec3 {
        let (shape, centre) = capsule(foot, body.radius.0, body.height.0);
        let queries = self.queries();
        let nearby = queries.intersect_aabb_conservative(shape.aabb(&centre));
        let boxes = nearby.filter(|(_, solid)| solid.shape().as_cuboid().is_some());
        let pushes = boxes.map(|(_, solid)| {
            let nearest = solid
                .shape()
                .project_point(solid.position(), centre.translation, true);
            let away = centre.translation - nearest.point;
            away.normalize_or_zero().with_y(0.0) * (shape.radius - away.length()).max(0.0)
        });
        pushes.sum()
    }

    /// As far as `body` gets, sliding along what it meets and climbing none of it.
    fn sweep(&self, body: &Body, foot: Vec3, wanted: Vec3) -> Vec3 {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            max_slope_climb_angle: 0.0,
            min_slope_slide_angle: 0.0,
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        let (shape, centre) = capsule(foot, body.radius.0, body.height.0);
        let queries = self.queries();
        foot + controller
            .move_shape(Tick::SECONDS, &queries, &shape, &centre, wanted, |_| ())
            .translation
    }
}

/// Of the eight rays that enclose a body this wide, so that it drops only into gaps that it fits.
pub(crate) fn ring_radius(radius: f32) -> f32 {
    (radius + 2.0 * SKIN) / libm::cosf(FRAC_PI_8)
}

pub(crate) fn capsule(foot: Vec3, radius: f32, height: f32) -> (Capsule, Pose) {
    let hem = KNEE + SKIN;
    let shaft = ((height - hem) / 2.0 - radius).max(0.001);
    let centre = foot + Vec3::Y * (hem + radius + shaft);
    (
        Capsule::new_y(shaft, radius),
        Pose::from_translation(centre),
    )
}
