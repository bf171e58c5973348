//! All that play has done, as a save or a journal that begins midway holds it.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::ModId;
use serde::{Deserialize, Serialize};
use sim::{Image, Mod, ModError, StoredWorld};

/// All that play has done.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RunState {
    pub world: StoredWorld,
    pub states: States,
    /// The id of the room that the players are in. It is empty in format 1.
    #[serde(default)]
    pub room: String,
    #[serde(default)]
    pub rooms_left: RoomsLeft,
}

/// A room that the players have been in, and what its mods remembered there.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RoomLeft {
    pub world: StoredWorld,
    pub states: States,
}

/// By id.
pub(crate) type RoomsLeft = Arc<BTreeMap<String, Arc<RoomLeft>>>;

impl RunState {
    /// Whether play could have led to it.
    pub fn is_valid(&self) -> bool {
        self.world.is_valid() && self.rooms_left.values().all(|room| room.world.is_valid())
    }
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
    /// A script's. Where it doesn't fit, `bytes` do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<Image>,
}

impl State {
    /// `version` is that of `code`.
    pub fn of(code: &mut dyn Mod, version: String) -> Result<Self, ModError> {
        Ok(Self {
            version,
            bytes: code.save()?,
            image: code.image()?,
        })
    }

    /// Has `code` go on from this, which the version `saved_by` saved if that isn't its own.
    pub fn load_into(&self, code: &mut dyn Mod, saved_by: Option<&str>) -> Result<(), ModError> {
        match &self.image {
            Some(image) if code.restore(image) => Ok(()),
            _ => code.load(&self.bytes, saved_by),
        }
    }

    /// With only what any later release can use.
    pub fn portable(&self) -> Self {
        Self {
            version: self.version.clone(),
            bytes: self.bytes.clone(),
            image: None,
        }
    }

    /// How many bytes it holds that it doesn't share with an `earlier` one.
    pub fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let earlier = earlier.and_then(|earlier| earlier.image.as_ref());
        self.bytes.len()
            + self
                .image
                .as_ref()
                .map_or(0, |image| image.bytes_beyond(earlier))
    }
}

pub(crate) type States = BTreeMap<ModId, Arc<State>>;
