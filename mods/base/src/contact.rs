//! The harm that corruptions do: each one in reach drains the player steadily.

use mod_api::{Object, Vec3, Vec3Swizzles, objects, run, space};

use crate::CORRUPTION;

/// Metres between two bodies' feet within which they are level with each other.
const LEVEL: f32 = 1.6;
/// Metres over its foot at which a corruption reaches out, and at which it touches.
const CHEST: Vec3 = Vec3::new(0.0, 1.1, 0.0);

/// The farthest that any corruption in the room drains from, in metres.
pub fn longest_reach() -> f32 {
    let reaches = objects::numbers(&objects::tagged(CORRUPTION), "reach");
    reaches.into_iter().flatten().fold(0.0, f32::max)
}

/// One tick's drain. Says whether anything touched the player.
pub fn drain(player: Object, longest_reach: f32) -> bool {
    let at = player.position();
    let nearby = objects::tagged_near(CORRUPTION, at, longest_reach);
    // A player who has just died is about to be elsewhere, and comes back whole.
    if nearby.is_empty() || !player.is_alive() {
        return false;
    }
    let reaches = objects::numbers(&nearby, "reach");
    let touching: Vec<Object> = (nearby.iter().zip(objects::positions(&nearby)).zip(reaches))
        .filter(|((_, there), reach)| {
            reach.is_some_and(|reach| distance(at, *there) <= reach) && is_in_sight(at, *there)
        })
        .map(|((&corruption, _), _)| corruption)
        .filter(|&corruption| corruption.is_alive())
        .collect();
    for (&corruption, rate) in touching.iter().zip(objects::numbers(&touching, "drain")) {
        player.drain(
            rate.unwrap_or(0.0).max(0.0) * run::TICK_SECONDS,
            Some(corruption),
        );
    }
    !touching.is_empty()
}

/// Over the ground, between bodies that are level. Any more height adds to it.
fn distance(one: Vec3, other: Vec3) -> f32 {
    let apart = ((one.y - other.y).abs() - LEVEL).max(0.0);
    (one.xz() - other.xz()).extend(apart).length()
}

fn is_in_sight(one: Vec3, other: Vec3) -> bool {
    space::sweep(one + CHEST, other + CHEST, 0.01) >= one.distance(other) - 0.02
}
