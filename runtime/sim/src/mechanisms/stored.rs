//! What is stored of mechanisms: the world's part, each switch's or mover's, and each player's shots.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use content::limits;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Mechanisms;
use super::cutscenes::ShotQueue;
use super::movers::MechanismState;
use super::spawners::Brood;
use super::story::{Objective, Story};
use super::switches::{Count, DelayLine};
use super::wires::Signal;
use crate::mods::command::in_the_world;
use crate::save::part::StoredPart;
use crate::save::part::is_plausible;
use crate::save::replication::{CellReader, CellWriter};
use crate::world::object::ObjectId;
use crate::world::tick::Tick;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredMechanisms {
    occupants: BTreeMap<ObjectId, Vec<ObjectId>>,
    story: StoredStory,
    #[serde(default)]
    signals: BTreeMap<ObjectId, Signal>,
}

impl StoredMechanisms {
    pub fn take_flags(&mut self, other: &Self) {
        self.story.flags.clone_from(&other.story.flags);
    }
}

impl From<&Mechanisms> for StoredMechanisms {
    fn from(state: &Mechanisms) -> Self {
        Self {
            occupants: state.occupants.clone(),
            story: (&state.story).into(),
            signals: state.signals.clone(),
        }
    }
}

impl From<&StoredMechanisms> for Mechanisms {
    fn from(stored: &StoredMechanisms) -> Self {
        Self {
            occupants: stored.occupants.clone(),
            story: (&stored.story).into(),
            signals: stored.signals.clone(),
        }
    }
}

impl StoredPart for StoredMechanisms {
    fn is_valid(&self) -> bool {
        self.story
            .objective
            .at
            .is_none_or(|at| in_the_world(at).is_ok())
    }

    fn send(&self, cells: &mut CellWriter) {
        cells.write(&self.story);
    }

    fn receive(cells: &mut CellReader) -> Option<Self> {
        Some(Self {
            occupants: BTreeMap::new(),
            story: cells.read()?,
            signals: BTreeMap::new(),
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredStory {
    flags: BTreeSet<String>,
    objective: Objective,
}

impl From<&Story> for StoredStory {
    fn from(state: &Story) -> Self {
        Self {
            flags: state.flags.clone(),
            objective: state.objective.clone(),
        }
    }
}

impl From<&StoredStory> for Story {
    fn from(stored: &StoredStory) -> Self {
        Self {
            flags: stored.flags.clone(),
            objective: stored.objective.clone(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredMechanismState {
    rest: (Vec3, f32),
    travel: f32,
    user: Option<ObjectId>,
    is_asked: bool,
    was_worked: bool,
    was_on: bool,
    until: Option<Tick>,
    #[serde(default)]
    is_reversed: bool,
    #[serde(default)]
    count: Count,
    #[serde(default)]
    delayed: DelayLine,
    #[serde(default)]
    brood: Option<Brood>,
}

impl From<&MechanismState> for StoredMechanismState {
    fn from(state: &MechanismState) -> Self {
        Self {
            rest: state.rest,
            travel: state.travel,
            user: state.user,
            is_asked: state.is_asked,
            was_worked: state.was_worked,
            was_on: state.was_on,
            until: state.until,
            is_reversed: state.is_reversed,
            count: state.count,
            delayed: state.delayed.clone(),
            brood: state.brood.clone(),
        }
    }
}

impl From<&StoredMechanismState> for MechanismState {
    fn from(stored: &StoredMechanismState) -> Self {
        Self {
            rest: stored.rest,
            travel: stored.travel,
            user: stored.user,
            is_asked: stored.is_asked,
            was_worked: stored.was_worked,
            was_on: stored.was_on,
            until: stored.until,
            is_reversed: stored.is_reversed,
            count: stored.count,
            delayed: stored.delayed.clone(),
            brood: stored.brood.clone(),
            fields: None,
        }
    }
}

impl StoredMechanismState {
    pub fn is_valid(&self) -> bool {
        is_plausible(self.rest.0) && self.rest.1.is_finite() && self.travel.abs() <= limits::METRES
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredShots(VecDeque<ObjectId>, u32);

impl From<&ShotQueue> for StoredShots {
    fn from(state: &ShotQueue) -> Self {
        Self(state.0.clone(), state.1)
    }
}

impl From<&StoredShots> for ShotQueue {
    fn from(stored: &StoredShots) -> Self {
        Self(stored.0.clone(), stored.1)
    }
}
