//! The door through which a mod's code meets the world.

use std::sync::Arc;

use content::ModId;
use serde::{Deserialize, Serialize};

use crate::orders::Orders;
use crate::tick::Tick;
use crate::world::World;

/// A mod reads the world as it stood when its call began, and answers with orders. It must let
/// go of the world before it returns, or the next change will copy it all.
pub trait Mod: Send {
    fn id(&self) -> &ModId;
    /// Once, before the first tick.
    fn start(&mut self, world: &Arc<World>) -> Result<Orders, Stop>;
    /// Every tick, after bodies have moved and hits have landed.
    fn tick(&mut self, world: &Arc<World>) -> Result<Orders, Stop>;
    /// All that it remembers between calls.
    fn save(&mut self) -> Result<Vec<u8>, Stop>;
    /// In place of `start`, with what `save` gave.
    fn load(&mut self, state: &[u8]) -> Result<(), Stop>;
}

/// Why a mod can't go on, as the end of a sentence that begins with its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Stop(pub String);

/// A mod that has been stopped. The game goes on without it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    #[serde(rename = "mod")]
    pub culprit: ModId,
    pub tick: Tick,
    pub cause: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "the mod `{}` was stopped: it {}",
            self.culprit, self.cause
        )
    }
}
