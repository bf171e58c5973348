//! Finding and making objects, and working on many at once. One call for a whole list costs far
//! less than a call for each [`Object`] in it. Lists are oldest first.

use glam::Vec3;

use crate::host::{commands, objects as host};
use crate::object::{Gauge, Object, Vitals};
use crate::point;

pub(crate) fn from_ids(ids: Vec<u32>) -> Vec<Object> {
    ids.into_iter().map(Object).collect()
}

fn ids(objects: &[Object]) -> Vec<u32> {
    objects.iter().map(|object| object.0).collect()
}

/// The players' bodies, by seat. There is always at least one.
pub fn players() -> Vec<Object> {
    from_ids(host::players())
}

/// The player who is nearest to a place.
pub fn nearest_player(to: Vec3) -> Object {
    let players = players();
    let distances = positions(&players).into_iter().map(|at| at.distance(to));
    let nearest = distances.zip(&players).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map_or(players[0], |(_, &player)| player)
}

/// Every object whose kind has this tag.
pub fn tagged(tag: &str) -> Vec<Object> {
    from_ids(host::tagged(tag))
}

/// Every object of a kind, which is `mod:name`, or `name` for one of this mod's.
pub fn of_kind(kind: &str) -> Vec<Object> {
    from_ids(host::of_kind(kind))
}

/// The object that has this id in the room's file, unless it is gone.
pub fn named(name: &str) -> Option<Object> {
    host::named(name).map(Object)
}

/// The bodies whose centres are within `radius` metres over the ground.
pub fn near(at: Vec3, radius: f32) -> Vec<Object> {
    from_ids(host::near(point(at), radius, None))
}

/// Those of them whose kind has this tag.
pub fn tagged_near(tag: &str, at: Vec3, radius: f32) -> Vec<Object> {
    from_ids(host::near(point(at), radius, Some(tag)))
}

/// Makes an object of a kind, which is `mod:name`, or `name` for one of this mod's, facing `yaw`
/// degrees. It can be given commands at once; queries find it from the next call on.
pub fn spawn(kind: &str, at: Vec3, yaw: f32) -> Object {
    Object(commands::spawn(kind, point(at), yaw))
}

/// How an object differs from its kind as it is spawned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spawning<'a> {
    /// Its width, height and depth. As in a room, it stretches the look and the solids, but not a body.
    pub size: Option<Vec3>,
    /// Its pitch and roll, in degrees. Bodies, starts, terrain and water can't be tilted.
    pub tilt: (f32, f32),
    /// Properties, as [`Object::set_number`] takes them.
    pub numbers: &'a [(&'a str, f32)],
    /// Properties, as [`Object::set_text`] takes them.
    pub texts: &'a [(&'a str, &'a str)],
}

/// As [`spawn`], with a size, a tilt and properties.
pub fn spawn_with(kind: &str, at: Vec3, yaw: f32, how: Spawning) -> Object {
    let how = commands::Spawning {
        size: how.size.map(point),
        tilt: Some(how.tilt),
        numbers: how
            .numbers
            .iter()
            .map(|&(name, number)| (name.into(), number))
            .collect(),
        texts: how
            .texts
            .iter()
            .map(|&(name, text)| (name.into(), text.into()))
            .collect(),
    };
    Object(commands::spawn_with(kind, point(at), yaw, &how))
}

/// Each object's width, height and depth; NaN for one that is gone. A body's are those of its capsule.
pub fn sizes(of: &[Object]) -> Vec<Vec3> {
    let flat = host::sizes(&ids(of));
    flat.chunks_exact(3).map(Vec3::from_slice).collect()
}

/// Each body's or projectile's metres a second; zero for anything else, and NaN for one that is gone.
pub fn velocities(of: &[Object]) -> Vec<Vec3> {
    let flat = host::velocities(&ids(of));
    flat.chunks_exact(3).map(Vec3::from_slice).collect()
}

/// The middle of each object's foot; NaN for one that is gone.
pub fn positions(of: &[Object]) -> Vec<Vec3> {
    let flat = host::positions(&ids(of));
    flat.chunks_exact(3).map(Vec3::from_slice).collect()
}

/// The yaw that each object faces, in degrees; NaN for one that is gone.
pub fn yaws(of: &[Object]) -> Vec<f32> {
    host::yaws(&ids(of))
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

/// Each object's value of a property, if it has such a number. A flag is 1 or 0.
pub fn numbers(of: &[Object], property: &str) -> Vec<Option<f32>> {
    let flat = host::numbers(&ids(of), property).into_iter();
    flat.map(|number| (!number.is_nan()).then_some(number))
        .collect()
}

/// As [`Object::steer`], with one velocity for each of `bodies`.
pub fn steer(bodies: &[Object], velocities: impl IntoIterator<Item = Vec3>) {
    let level: Vec<_> = velocities.into_iter().map(|way| [way.x, way.z]).collect();
    commands::steer(&ids(bodies), level.as_flattened());
}
