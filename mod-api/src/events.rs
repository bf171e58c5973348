//! What has happened since the last tick's call. Every mod is told of each event once.

use crate::bindings::nightfalls::api::events as host;
use crate::object::Object;

/// A move's hit that landed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Who made the move.
    pub attacker: Object,
    /// Who was struck.
    pub target: Object,
    /// The health that it took.
    pub damage: f32,
}

/// A body whose health reached 0. It is still in the world during this call. Afterwards it is
/// removed, unless it is a player or a mod revives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Death {
    /// Who died.
    pub object: Object,
    /// Who struck or drained it last, if anyone.
    pub killer: Option<Object>,
}

/// The hits, in the order they landed.
pub fn hits() -> impl Iterator<Item = Hit> {
    host::hits().into_iter().map(|hit| Hit {
        attacker: Object(hit.attacker),
        target: Object(hit.target),
        damage: hit.damage,
    })
}

/// The deaths, in the order they happened.
pub fn deaths() -> impl Iterator<Item = Death> {
    host::deaths().into_iter().map(|death| Death {
        object: Object(death.object),
        killer: death.killer.map(Object),
    })
}
