//! One thing in the world, and what can be asked of it and done to it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::bindings::nightfalls::api::{commands, world as host};
use crate::world;

/// A handle on scenery, a creature or a player. It is safe to keep after the object is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Object(pub(crate) u32);

/// An amount and its ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    /// The amount.
    pub now: f32,
    /// The ceiling.
    pub most: f32,
}

impl Gauge {
    /// How full it is, from 0 to 1.
    pub fn fraction(self) -> f32 {
        if self.most > 0.0 {
            self.now / self.most
        } else {
            0.0
        }
    }
}

/// A body's health and effort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vitals {
    /// At 0 the body is dead.
    pub health: Gauge,
    /// What moves are paid with.
    pub effort: Gauge,
}

impl Object {
    /// The middle of its foot; NaN if it is gone. For many objects, use [`world::positions`].
    pub fn position(self) -> Vec3 {
        world::positions(&[self])[0]
    }

    /// All 0 if it is gone or has no body. For many objects, use [`world::vitals`].
    pub fn vitals(self) -> Vitals {
        world::vitals(&[self])[0]
    }

    /// Whether its kind has this tag; false if it is gone.
    pub fn has_tag(self, tag: &str) -> bool {
        host::has_tag(self.0, tag)
    }

    /// Takes health quietly, when this call returns: it is no hit, though it can be a death.
    pub fn drain(self, amount: f32, source: Option<Self>) {
        commands::drain(self.0, amount, source.map(|source| source.0));
    }

    /// Puts it back where it began with full health, when this call returns.
    pub fn revive(self) {
        commands::revive(self.0);
    }
}
