//! All that play has done, as a save or a journal that begins midway holds it.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::ModId;
use serde::{Deserialize, Serialize};
use sim::StoredWorld;

/// All that play has done.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RunState {
    pub world: StoredWorld,
    pub states: States,
}

/// Where a journal begins, if that isn't the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Resumed {
    pub progress: Arc<RunState>,
    /// Whether it was made with the room and mods that it goes on with.
    pub is_unchanged: bool,
}

/// What one mod remembers.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct State {
    /// The version of the mod that saved it.
    pub version: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

pub(crate) type States = BTreeMap<ModId, Arc<State>>;
