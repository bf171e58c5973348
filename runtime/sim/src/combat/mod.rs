//! Moves, the hits that they deal, and what a body does about them.

pub(crate) mod blades;
pub(crate) mod criticals;
pub(crate) mod defence;
pub(crate) mod input_buffer;
pub(crate) mod moves;
pub(crate) mod projectiles;
pub(crate) mod reach;
pub(crate) mod state;
pub(crate) mod stored;
pub(crate) mod targeting;

use serde::Serialize;

use crate::world::event::{HealthLoss, Hit};

#[derive(Clone, Default, Serialize)]
pub struct Combat {
    /// The hits that are about to land, while mods alter them.
    pub incoming: Vec<Hit>,
    /// The hits that mods have dealt, for the next tick.
    pub(crate) dealt: Vec<Hit>,
    /// What players have lost in the latest tick. No mod hears of it.
    #[serde(skip)]
    pub losses: Vec<HealthLoss>,
}
