//! The interface between a mod's code and the world.

pub(crate) mod apply_commands;
pub(crate) mod command;
pub(crate) mod command_buffer;
pub(crate) mod image;
mod quotas;
pub(crate) mod storage;
pub(crate) mod stored;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::ModId;
use serde::{Deserialize, Serialize};

use crate::presentation::effects::Goal;
use crate::world::World;
use crate::world::tick::Tick;
use command_buffer::CommandBuffer;
use image::Image;
use storage::Storage;

/// What the world keeps for its mods.
#[derive(Clone, Default, Serialize)]
pub struct ModState {
    pub(crate) goals: Vec<Goal>,
    /// What each mod has published.
    pub values: BTreeMap<ModId, BTreeMap<String, f64>>,
    /// No save holds them: a mod that was stopped runs again when play goes on from one.
    pub faults: Vec<Fault>,
    /// It comes from outside the run, so no hash covers it.
    #[serde(skip)]
    pub storage: Storage,
}

/// A mod reads the world as it stood when its call began, and answers with commands. It must let
/// go of the world before it returns, or the next change will copy it all.
pub trait Mod: Send {
    fn id(&self) -> &ModId;
    fn call(&mut self, call: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError>;
    /// All that it remembers between calls.
    fn save(&mut self) -> Result<Vec<u8>, ModError>;
    /// In place of [`Call::Start`], with what `save` gave: in the version `saved_by`, if that is
    /// not this one.
    fn load(&mut self, state: &[u8], saved_by: Option<&str>) -> Result<(), ModError>;
    /// For a script: more than `save` gives, but of use only to the very same code.
    fn image(&mut self) -> Result<Option<Image>, ModError> {
        Ok(None)
    }
    /// In place of `load`. It says whether the image fits.
    fn restore(&mut self, _image: &Image) -> bool {
        false
    }
    /// The keys of its storage that it has read since this was last asked, even in a call that failed.
    fn take_storage_reads(&mut self) -> BTreeSet<String> {
        BTreeSet::new()
    }
    /// Since this was last asked.
    fn take_metrics(&mut self) -> ModMetrics {
        ModMetrics::default()
    }
}

/// Each one's place goes into mods' chance, and so into replays: add only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Call {
    /// Once, before the first tick.
    Start,
    /// On each tick with incoming hits, before they land.
    Alter,
    /// Every tick, after bodies have moved and hits have landed.
    Tick,
}

/// What a mod has said and spent. It is for people to read, and no part of the state.
#[derive(Clone, Debug, Default)]
pub struct ModMetrics {
    pub log: Vec<String>,
    pub time: std::time::Duration,
    pub fuel: u64,
    /// Bytes, now.
    pub memory: usize,
}

/// Why a mod can't go on, as the end of a sentence that begins with its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ModError(pub String);

pub fn ensure(holds: bool, cause: impl FnOnce() -> String) -> Result<(), ModError> {
    if holds {
        Ok(())
    } else {
        Err(ModError(cause()))
    }
}

/// A mod that has been stopped. The game goes on without it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    #[serde(rename = "mod")]
    pub culprit: ModId,
    /// Of the whole run.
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
