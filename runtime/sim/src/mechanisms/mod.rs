//! What works with no code: switches, movers, triggers, dialogue and staged shots.

pub(crate) mod cutscenes;
pub(crate) mod dialogue;
pub(crate) mod interaction;
pub(crate) mod movers;
mod pushing;
pub(crate) mod stored;
pub(crate) mod story;
pub(crate) mod switches;
pub(crate) mod triggers;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::world::object::ObjectId;
use story::Story;

#[derive(Clone, Default, Serialize)]
pub struct Mechanisms {
    /// The bodies in each trigger, in order of id.
    pub occupants: BTreeMap<ObjectId, Vec<ObjectId>>,
    pub story: Story,
}
