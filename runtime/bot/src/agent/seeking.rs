//! The bot heading for a goal that a mod has set.

use glam::Vec2;
use sim::{Goal, PathGoal};

/// Metres. The places of a route are on a grid, and some is always this near any spot.
const LEAST_RADIUS: f32 = 0.2;

pub(super) struct NearGoal<'a>(pub &'a Goal);

impl PathGoal for NearGoal<'_> {
    fn is_done_at(&self, spot: Vec2) -> bool {
        // Well inside, so that stopping a little short is still inside.
        spot.distance(self.0.at) <= (self.0.radius * 0.8).max(LEAST_RADIUS)
    }

    fn left_from(&self, spot: Vec2) -> f32 {
        (spot.distance(self.0.at) - self.0.radius).max(0.0)
    }

    fn toll_at(&self, _: Vec2) -> f32 {
        0.0
    }
}

pub(super) fn has_reached(goal: &Goal, here: Vec2) -> bool {
    here.distance(goal.at) <= goal.radius.max(LEAST_RADIUS * 1.25)
}
