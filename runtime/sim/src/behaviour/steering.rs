//! The way that a body with a behaviour walks: along a path to a place, or away from one.

use content::limits;
use glam::{Vec2, Vec3};

use super::Thinker;
use crate::navigation::pathfinder::Pathfinder;
use crate::world::World;
use crate::world::angles::{heading, level, yaw_of};

/// In one tick. The rest follow their old paths, and ask again in the next.
pub(super) const MOST_PATHS: usize = 64;
/// Seconds for which a path is followed: in a hunt, in peace, and while the mesh isn't ready to give one.
const HUNT_SECONDS: f32 = 0.4;
const PEACE_SECONDS: f32 = 2.0;
const RETRY_SECONDS: f32 = 0.1;
/// Metres from a corner that count as at it.
const AT_CORNER: f32 = 0.25;
/// Metres a second, for a body that gives no speed.
const USUAL_RUN: f32 = 3.0;
/// Metres: how far ahead it looks as it backs away, and the drop that it won't back over.
const FEELER: f32 = 0.8;
const BRINK: f32 = 0.6;

#[derive(Clone, Copy)]
pub(super) enum Gait {
    Walk,
    Run,
}

/// The paths of one tick.
#[derive(Default)]
pub(super) struct Steering {
    pathfinder: Option<Pathfinder>,
    paths: usize,
}

impl Steering {
    pub fn finish(self, world: &mut World) {
        if let Some(pathfinder) = self.pathfinder {
            pathfinder.commit(&mut world.navigation);
        }
    }
}

impl Thinker<'_> {
    fn speed(&self, gait: Gait) -> f32 {
        let Some(body) = &self.me.kind.body else {
            return 0.0;
        };
        let [walk, run] = [&body.walk, &body.run].map(|speed| speed.of(&self.me.props).0);
        let is_given =
            walk > 0.0 || run > 0.0 || body.walk.followed().or(body.run.followed()).is_some();
        let fastest = if is_given { walk.max(run) } else { USUAL_RUN };
        match gait {
            Gait::Walk if walk > 0.0 => walk,
            Gait::Walk => fastest / 2.0,
            Gait::Run => fastest,
        }
        .min(limits::SPEED)
    }

    /// Its velocity along a way to `goal`.
    pub(super) fn towards(&mut self, goal: Vec3, gait: Gait) -> Vec2 {
        let (world, me, speed) = (self.world, self.me, self.speed(gait));
        let is_due =
            speed > 0.0 && world.tick >= self.mind.replans && self.steering.paths < MOST_PATHS;
        if let Some(walker) = me.walker().filter(|_| is_due) {
            self.steering.paths += 1;
            let pathfinder = self
                .steering
                .pathfinder
                .get_or_insert_with(|| Pathfinder::new(&world.navigation));
            let mut corners = pathfinder.path(&world.collision.solids, walker, me.at, goal);
            corners.reverse();
            self.mind.replans = world.tick.after(match self.mind.hunt {
                _ if corners.is_empty() => RETRY_SECONDS,
                Some(_) => HUNT_SECONDS,
                None => PEACE_SECONDS,
            });
            self.mind.path = Some(corners).filter(|corners| !corners.is_empty());
        }
        let (here, Some(path)) = (level(me.at), &mut self.mind.path) else {
            return Vec2::ZERO;
        };
        let slack = AT_CORNER.max(speed * crate::Tick::SECONDS);
        while let Some(corner) = path.pop_if(|corner| corner.distance(here) <= slack) {
            // A long path is given a part at a time, so only a second look can tell that there is no more.
            if path.is_empty() && !is_due && corner.distance(level(goal)) > slack {
                self.mind.forget_path();
                return (corner - here).normalize_or_zero() * speed;
            }
        }
        path.last().map_or(Vec2::ZERO, |corner| {
            (*corner - here).normalize_or_zero() * speed
        })
    }

    /// Its velocity the most nearly straight away from `threat` that has no wall or drop in it.
    pub(super) fn away_from(&mut self, threat: Vec3, gait: Gait) -> Vec2 {
        self.mind.forget_path();
        let (solids, me) = (&self.world.collision.solids, self.me);
        let Some(body) = &me.kind.body else {
            return Vec2::ZERO;
        };
        let (metres, knee) = (
            body.radius.0 + FEELER,
            me.at + Vec3::Y * (body.step.0 + 0.4),
        );
        let ways = [0.0, 40.0, -40.0, 80.0, -80.0]
            .map(|turn| heading(yaw_of(level(me.at - threat)) + turn));
        let is_clear = |way: &Vec2| {
            let way = Vec3::new(way.x, 0.0, way.y);
            solids.reach(knee, way, 0.1, metres) >= metres
                && solids.floor_at(me.at + way * metres) > me.at.y - BRINK
        };
        ways.into_iter().find(is_clear).unwrap_or_default() * self.speed(gait)
    }
}
