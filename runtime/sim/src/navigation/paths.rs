//! A way for one of a mod's bodies to walk somewhere, as a few straight legs.

use content::Body;
use glam::{Vec2, Vec3};

use super::grid::{NavGrid, PathGoal};
use crate::collision::character::{KNEE, SKIN, capsule};
use crate::collision::solids::Solids;
use crate::collision::water::Walker;
use crate::world::angles::level;

/// Metres from the goal at which a way has arrived: a little over half a cell's diagonal.
const ARRIVED: f32 = 0.18;
/// Metres between the places on a straight leg at which the floor is felt for.
const FEELER: f32 = 0.5;
/// Metres. No leg is longer, which bounds the cost of trying one.
const LONGEST_LEG: f32 = 24.0;

pub struct Path {
    /// The x and z of each corner in turn, and of the end.
    pub corners: Vec<Vec2>,
    /// How many places were looked at.
    pub cost: usize,
}

struct WithinRange {
    goal: Vec2,
    within: f32,
}

impl PathGoal for WithinRange {
    fn is_done_at(&self, spot: Vec2) -> bool {
        spot.distance(self.goal) <= self.within
    }

    fn left_from(&self, spot: Vec2) -> f32 {
        spot.distance(self.goal)
    }

    fn toll_at(&self, _: Vec2) -> f32 {
        0.0
    }
}

impl Solids {
    /// To `goal`, or else to the nearest of the `most` places that it looks at.
    pub fn path(&self, walker: Walker, from: Vec3, goal: Vec3, most: usize) -> Path {
        let (body, mut cost) = (walker.body, 0);
        let mut is_straight = |from: Vec3, to: Vec3| {
            if self.is_plain() {
                self.is_straight(body, from, to, &mut cost)
            } else {
                self.is_open(walker, from, to, &mut cost)
            }
        };
        if is_straight(from, goal) {
            return Path {
                corners: vec![level(goal)],
                cost,
            };
        }
        let mut nav_grid = NavGrid::new(self, walker, [from, goal].into_iter()).looking_at(most);
        // The goal may be a slimmer body's place, and nearer to a wall than this one can stand.
        let within = if self.has_room(body, goal) {
            ARRIVED + 2.0 * SKIN
        } else {
            ARRIVED + body.radius.0
        };
        let spots = nav_grid.nearest_route(
            from,
            &WithinRange {
                goal: level(goal),
                within: within + ARRIVED,
            },
        );

        let (mut corners, mut corner, mut rest) = (Vec::new(), from, &spots[1..]);
        while !rest.is_empty() {
            // Not sorted, strictly; but whatever this finds is a spot that it has tried.
            let leg = &rest[..rest.len().min((LONGEST_LEG * 4.0) as usize)];
            let (mut good, mut bad) = (0, leg.len());
            while bad - good > 1 {
                let tried = if bad == leg.len() && good == 0 {
                    bad - 1
                } else {
                    good.midpoint(bad)
                };
                *(if is_straight(corner, leg[tried]) {
                    &mut good
                } else {
                    &mut bad
                }) = tried;
            }
            (corner, rest) = (leg[good], &rest[good + 1..]);
            corners.push(level(corner));
        }
        Path {
            corners,
            cost: cost + nav_grid.looked_at(),
        }
    }

    /// Whether `walker` can go in a line between two places, over whatever land and water is there.
    fn is_open(&self, walker: Walker, from: Vec3, to: Vec3, cost: &mut usize) -> bool {
        const STEP: f32 = 0.25;
        let (body, way) = (walker.body, level(to - from));
        let steps = (way.length() / STEP).ceil();
        let step = |at: Vec3, count: u32| {
            *cost += 1;
            let spot = level(from) + way * count as f32 / steps;
            let (ground, stepping) = (self.ground(spot), Vec3::new(spot.x, at.y, spot.y));
            let floor = self.floor_under(stepping, body.radius.0);
            let next = stepping.with_y(
                self.floating(body, spot)
                    .map_or(floor, |height| height.max(floor)),
            );
            let is_even =
                (next.y - at.y).abs() <= KNEE && (next.y > ground.height || !ground.is_steep());
            (is_even && self.admits(walker, at, spot) && self.has_room(body, next)).then_some(next)
        };
        steps * STEP <= LONGEST_LEG
            && (1..=steps as u32)
                .try_fold(from, step)
                .is_some_and(|end| (end.y - to.y).abs() <= body.height.0)
    }

    /// Whether `body` can walk in a line between two places on one level floor.
    fn is_straight(&self, body: &Body, from: Vec3, to: Vec3, cost: &mut usize) -> bool {
        let (way, length) = (to - from).with_y(0.0).normalize_and_length();
        let (shape, centre) = capsule(from, body.radius.0, body.height.0);
        *cost += 4;
        if (to.y - from.y).abs() > SKIN || self.cast(&shape, centre, way, length, false) < length {
            return false;
        }
        // The ground has no holes, but anything higher may.
        let feelers = if from.y > 0.0 {
            (length / FEELER) as usize
        } else {
            0
        };
        feelers as f32 * FEELER <= LONGEST_LEG
            && (1..=feelers).all(|count| {
                *cost += 1;
                let floor = self.floor_under(from + way * (count as f32 * FEELER), body.radius.0);
                (floor - from.y).abs() <= SKIN
            })
    }
}
