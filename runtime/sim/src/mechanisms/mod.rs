//! What works with no code: switches, wires, movers, spawners, triggers, dialogue and staged shots.

pub(crate) mod cutscenes;
pub(crate) mod dialogue;
mod effects;
pub(crate) mod endings;
pub(crate) mod interaction;
pub(crate) mod movers;
mod pushing;
pub(crate) mod spawners;
pub(crate) mod stored;
pub(crate) mod story;
pub(crate) mod switches;
pub(crate) mod triggers;
mod wires;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::world::object::ObjectId;
use story::Story;
use wires::Signal;

#[derive(Clone, Default, Serialize)]
pub struct Mechanisms {
    /// The bodies in each trigger, in order of id.
    pub occupants: BTreeMap<ObjectId, Vec<ObjectId>>,
    pub story: Story,
    /// By their sources.
    pub(crate) signals: BTreeMap<ObjectId, Signal>,
}
