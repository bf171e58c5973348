//! The world as it stood when this call began, and the commands that concern the whole run.

use glam::Vec3;

pub use crate::bindings::nightfalls::api::commands::{lose, publish, win};
use crate::bindings::nightfalls::api::world as host;
pub use crate::bindings::nightfalls::api::world::{owns_players, room_name, seed, ticks};
use crate::object::{Gauge, Object, Vitals};

/// The length of a tick, in seconds.
pub const TICK_SECONDS: f32 = 1.0 / 60.0;

fn objects(ids: Vec<u32>) -> Vec<Object> {
    ids.into_iter().map(Object).collect()
}

fn ids(objects: &[Object]) -> Vec<u32> {
    objects.iter().map(|object| object.0).collect()
}

/// Seconds since the room began.
pub fn seconds() -> f64 {
    ticks() as f64 / 60.0
}

/// The players' bodies, by seat.
pub fn players() -> Vec<Object> {
    objects(host::players())
}

/// Every object whose kind has this tag.
pub fn tagged(tag: &str) -> Vec<Object> {
    objects(host::tagged(tag))
}

/// The bodies with this tag whose centres are within `radius` metres over the ground.
pub fn near(tag: &str, centre: Vec3, radius: f32) -> Vec<Object> {
    objects(host::near(tag, centre.x, centre.z, radius))
}

/// The middle of each object's foot; NaN for one that is gone.
pub fn positions(of: &[Object]) -> Vec<Vec3> {
    let flat = host::positions(&ids(of));
    flat.chunks_exact(3).map(Vec3::from_slice).collect()
}

/// Each object's health and effort; all 0 for one that is gone or has no body.
pub fn vitals(of: &[Object]) -> Vec<Vitals> {
    let gauge = |now, most| Gauge { now, most };
    let flat = host::vitals(&ids(of));
    let vitals = flat.chunks_exact(4).map(|four| Vitals {
        health: gauge(four[0], four[1]),
        effort: gauge(four[2], four[3]),
    });
    vitals.collect()
}

/// Each object's value of a property, if it has such a number.
pub fn numbers(of: &[Object], property: &str) -> Vec<Option<f32>> {
    let flat = host::numbers(&ids(of), property).into_iter();
    flat.map(|number| (!number.is_nan()).then_some(number))
        .collect()
}
