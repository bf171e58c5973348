//! A body among the solids: where it fits, how far it gets, and where it comes to rest.

use content::{Body, Kind};
use glam::{Vec2, Vec3};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::intersection_test;
use rapier3d::prelude::Collider;

use super::contact::{is_inside, pushed_clear};
use super::solids::Solids;
use super::walker::{SKIN, Walker};
use crate::world::angles::{heading, level};
use crate::world::tick::Tick;

/// Where a step has left a body.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub at: Vec3,
    pub is_standing: bool,
}

/// How a body with nothing under it goes in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Fall {
    /// Downwards. Below 0 it rises.
    pub metres: f32,
    /// Whether it steps down onto a floor that is within its step. One that has leapt goes the whole way.
    pub snaps_down: bool,
}

impl Fall {
    /// That of a body that has walked off an edge.
    pub fn of(metres: f32) -> Self {
        Self {
            metres,
            snaps_down: true,
        }
    }
}

impl Footing {
    pub fn standing(at: Vec3) -> Self {
        Self {
            at,
            is_standing: true,
        }
    }
}

impl Solids {
    /// Whether `body` can stand with its foot `at`, ledges that it would step onto aside.
    pub fn has_room(&self, body: &Body, at: Vec3) -> bool {
        self.fits(Walker::shaped_like(body), at)
    }

    /// The same, for any kind. One with no body counts as the upright cylinder inside its size.
    pub fn has_room_for(&self, kind: &Kind, at: Vec3) -> bool {
        let size = kind.usual_size.0;
        match &kind.body {
            Some(body) => self.has_room(body, at),
            None => self.fits(Walker::upright(size.x.min(size.z) / 2.0, size.y), at),
        }
    }

    pub(crate) fn fits(&self, walker: Walker, foot: Vec3) -> bool {
        let (shape, centre) = walker.capsule(foot);
        let bounds = shape.aabb(&centre);
        !self.within(&bounds).any(|solid| {
            intersection_test(&centre, &shape, solid.position(), solid.shape())
                .is_ok_and(|hit| hit.intersecting)
        })
    }

    /// The solids that `walker` could touch or land on at `foot`, or a radius from there.
    pub(crate) fn beside(&self, walker: Walker, foot: Vec3) -> Vec<&Collider> {
        self.within(&walker.surroundings(foot, walker.ring() + walker.radius))
            .collect()
    }

    /// Where a player ends up when they try to cover `wanted` over the ground.
    pub(crate) fn walk(&self, walker: Walker, from: Vec3, wanted: Vec2, fall: Fall) -> Footing {
        if fall.metres >= 0.0
            && let Some(raised) = self.clamber(walker, from, wanted)
        {
            return Footing::standing(raised);
        }
        let (way, mut at) = (self.admitted(walker, from, wanted), from);
        if way != Vec2::ZERO {
            at = self
                .sweep(walker, at, Vec3::new(way.x, 0.0, way.y))
                .with_y(at.y);
            at += self.push_from_boxes(walker, at);
            if !self.admits(walker, from, level(at)) {
                at = from;
            }
        }
        let near = self.beside(walker, at);
        self.kept_clear(&near, walker, from, self.land(&near, walker, at, fall))
    }

    /// Takes a body that has stepped to `at` up or down to the floor there, or lets it rise or fall.
    /// Players and crowds both climb slopes and stairs by this.
    pub(crate) fn land(&self, near: &[&Collider], walker: Walker, at: Vec3, fall: Fall) -> Footing {
        /// Metres. So short a fall can be lost to rounding, as at the top of a leap.
        const SLIGHT: f32 = 1e-3;
        let floor = self.support(
            walker,
            at,
            self.floor_among(near.iter().copied(), walker, at),
        );
        let drop = fall.metres;
        if drop < 0.0 {
            let at = at.with_y(at.y.max(floor));
            let risen = self.sweep(walker, at, Vec3::NEG_Y * drop);
            return Footing {
                at: at.with_y(risen.y),
                is_standing: false,
            };
        }
        if at.y - floor <= drop.max(if fall.snaps_down { walker.step } else { 0.0 }) {
            return Footing::standing(at.with_y(floor));
        }
        let fallen = self.sweep(walker, at, Vec3::NEG_Y * drop);
        Footing {
            at: fallen,
            is_standing: fallen.y >= at.y && (fall.snaps_down || drop > SLIGHT),
        }
    }

    /// `footing`, unless that is inside a solid, as on a step under a low ceiling. Then the body is
    /// edged out, or stays where it came `from`.
    pub(crate) fn kept_clear(
        &self,
        near: &[&Collider],
        walker: Walker,
        from: Vec3,
        footing: Footing,
    ) -> Footing {
        if !is_inside(near, walker, footing.at) {
            footing
        } else if let Some(at) = self.edged_out(near, walker, footing.at) {
            Footing { at, ..footing }
        } else {
            Footing::standing(self.freed(walker, from))
        }
    }

    /// A clear place within a radius of `at`, on the level or a step up. So small a push passes no wall.
    pub(crate) fn edged_out(&self, near: &[&Collider], walker: Walker, at: Vec3) -> Option<Vec3> {
        let lifted =
            |at: Vec3| at.with_y(at.y.max(self.floor_among(near.iter().copied(), walker, at)));
        let clear = lifted(pushed_clear(near, walker, lifted(at))?);
        (level(clear - at).length() <= walker.radius && !is_inside(near, walker, clear))
            .then_some(clear)
    }

    /// `foot` if the body is clear there. Otherwise it has been put inside a solid, and this is the
    /// nearest place outside.
    pub(crate) fn freed(&self, walker: Walker, foot: Vec3) -> Vec3 {
        let near = self.beside(walker, foot);
        if !is_inside(&near, walker, foot) {
            return foot;
        }
        let around = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0]
            .into_iter()
            .flat_map(|radii| {
                let ways = (0..8u8).map(|eighth| heading(45.0 * f32::from(eighth)));
                ways.map(move |way| foot + Vec3::new(way.x, 0.0, way.y) * radii * walker.radius)
            });
        let mut places = (pushed_clear(&near, walker, foot).into_iter().chain(around))
            .map(|at| at.with_y(at.y.max(self.floor_under(walker, at))));
        let on_top = || foot.with_y(self.floor_under(walker, foot.with_y(self.extent().maxs.y)));
        places
            .find(|at| !is_inside(&self.beside(walker, *at), walker, *at))
            .unwrap_or_else(on_top)
    }

    /// The level push that takes a player back out of boxes that they have crept into. Sweeps lose
    /// precision against one that is hundreds of metres long; its nearest point stays exact.
    fn push_from_boxes(&self, walker: Walker, foot: Vec3) -> Vec3 {
        let (shape, centre) = walker.capsule(foot);
        let bounds = shape.aabb(&centre);
        let boxes = self
            .within(&bounds)
            .filter(|solid| solid.shape().as_cuboid().is_some());
        let pushes = boxes.map(|solid| {
            let nearest = solid
                .shape()
                .project_point(solid.position(), centre.translation, true);
            let away = centre.translation - nearest.point;
            away.normalize_or_zero().with_y(0.0) * (shape.radius - away.length()).max(0.0)
        });
        pushes.sum()
    }

    /// As far as `walker` gets, sliding along what it meets and climbing none of it.
    fn sweep(&self, walker: Walker, foot: Vec3, wanted: Vec3) -> Vec3 {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            max_slope_climb_angle: 0.0,
            min_slope_slide_angle: 0.0,
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        let (shape, centre) = walker.capsule(foot);
        let bounds = shape.aabb(&centre).loosened(wanted.length() + 4.0 * SKIN);
        foot + self.colliders.query(&bounds, |queries| {
            let moved =
                controller.move_shape(Tick::SECONDS, queries, &shape, &centre, wanted, |_| ());
            moved.translation
        })
    }
}
