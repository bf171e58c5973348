//! The bot heading for a goal that a mod has set.

use glam::Vec3;
use sim::{Goal, Navigator, Object, Place, World, level};

/// Metres. The mesh keeps a little farther from walls than a body must.
const LEAST_RADIUS: f32 = 0.25;
/// Metres over or under a goal's floor that are on the same storey.
const STOREY: f32 = 2.0;

/// Places at `goal`, for one who comes `from` somewhere.
pub(super) fn places_at(
    navigator: &mut Navigator,
    world: &World,
    goal: &Goal,
    from: Vec3,
) -> Vec<Place> {
    // Well inside, so that stopping a little short is still inside.
    let mut places =
        navigator.places_in_circle(goal.at, (goal.radius * 0.8).max(0.8 * LEAST_RADIUS), from);
    places.retain(|place| is_on_its_storey(world, goal, place.at));
    places
}

pub(super) fn has_reached(world: &World, goal: &Goal, me: &Object) -> bool {
    level(me.at).distance(goal.at) <= goal.radius.max(LEAST_RADIUS)
        && is_on_its_storey(world, goal, me.at)
}

fn is_on_its_storey(world: &World, goal: &Goal, at: Vec3) -> bool {
    let place = |height| Vec3::new(goal.at.x, height, goal.at.y);
    goal.height
        .is_none_or(|height| is_level_with(world, (place(height), goal.radius), at))
}

/// Whether one who stands `at` a place is on the storey of something that they want to be within some
/// metres of. Under a thing that is in the air, such as a raised gate, they are.
pub(crate) fn is_level_with(world: &World, (place, metres): (Vec3, f32), at: Vec3) -> bool {
    let (floor, slack) = (world.collision.solids.floor_at(place), STOREY.max(metres));
    (floor.min(place.y) - slack..=floor.max(place.y) + slack).contains(&at.y)
}
