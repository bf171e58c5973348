//! The wires that lead to each object, and the signals that outlast their sources.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::world::World;
use crate::world::object::ObjectId;

/// Wires that are on for good: those of a body that has died, a thing that has vanished, or a spawner that is spent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signal {
    targets: Vec<String>,
    user: Option<ObjectId>,
}

/// Those that lead to one object.
#[derive(Clone, Copy, Default)]
pub(super) struct Incoming {
    /// How many are on.
    pub live: u32,
    /// Who worked one of those.
    pub user: Option<ObjectId>,
}

/// By the names of the objects that they lead to.
#[derive(Default)]
pub(super) struct Wires(BTreeMap<String, Incoming>);

impl Wires {
    /// With all but switches' own. The objects at `awaited` are those whose deaths or spawners may send a signal.
    pub fn of(world: &World, awaited: &[usize]) -> Self {
        let mut wires = Self::default();
        for signal in world.mechanisms.signals.values() {
            wires.add(&signal.targets, true, signal.user);
        }
        for object in awaited.iter().map(|&index| &world.objects[index]) {
            wires.add(&object.kind.wires(&object.props), false, None);
        }
        wires
    }

    pub fn add(&mut self, targets: &[String], is_on: bool, user: Option<ObjectId>) {
        for target in targets {
            if !self.0.contains_key(target) {
                self.0.insert(target.clone(), Incoming::default());
            }
            if let Some(incoming) = self.0.get_mut(target).filter(|_| is_on) {
                (incoming.live, incoming.user) = (incoming.live + 1, incoming.user.or(user));
            }
        }
    }

    /// `None` if nothing is wired to it.
    pub fn to(&self, name: &str) -> Option<Incoming> {
        self.0.get(name).copied()
    }
}

impl World {
    pub(super) fn signal(
        &mut self,
        source: ObjectId,
        targets: Vec<String>,
        user: Option<ObjectId>,
    ) {
        if !targets.is_empty() {
            self.mechanisms
                .signals
                .insert(source, Signal { targets, user });
        }
    }
}
