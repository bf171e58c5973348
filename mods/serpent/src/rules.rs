//! Reading numbers, and finding what is near.

use mod_api::{Object, objects, run, tables};

/// A row of `tables/rules.ron`.
pub fn rule(name: &str) -> f32 {
    tables::row("rules", name).number("value")
}

/// Whether the room is the one that this game is named after, and not some other that uses its rules.
pub fn is_the_church() -> bool {
    run::room_name() == "The Serpent Lies Still"
}

/// A property, or 0 if the object has none.
pub fn stat(object: Object, name: &str) -> f32 {
    object.number(name).unwrap_or(0.0)
}

/// The one of `among` that is nearest to `body`, and its distance.
pub fn nearest(body: Object, among: &[Object]) -> Option<(Object, f32)> {
    let here = body.position();
    let distances = objects::positions(among)
        .into_iter()
        .map(|at| (at - here).with_y(0.0).length());
    among
        .iter()
        .copied()
        .zip(distances)
        .min_by(|a, b| a.1.total_cmp(&b.1))
}

/// The same, if `body` is alive and could use it from where it stands.
pub fn usable(body: Object, among: &[Object]) -> Option<Object> {
    let (thing, metres) = nearest(body, among)?;
    (metres <= rule("reach") && body.is_alive()).then_some(thing)
}
