//! What is stored for mods.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{KindId, ModId};
use serde::{Deserialize, Serialize};

use super::command::short;
use crate::presentation::effects::Goal;
use crate::presentation::hud::HudEntry;
use crate::save::part::StoredPart;
use crate::save::replication::Cell;
use crate::save::replication::{CellReader, CellWriter};
use crate::world::World;
use crate::world::object::ObjectId;
use crate::world::stored::StoredObject;

/// All that is some mod's, and so has to be left out while that mod is away. What is left out goes
/// into the next save, and comes back with its mod.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ModOwnedState {
    /// In order of id.
    pub(crate) objects: Vec<StoredObject>,
    /// The room's objects that play has removed.
    pub(crate) gone: Vec<(Arc<str>, KindId)>,
    pub(crate) hud: Vec<(ObjectId, HudEntry)>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) values: BTreeMap<ModId, BTreeMap<String, f64>>,
    /// The run was neither won nor lost when a body was left out, and is so again when it is back.
    pub(crate) was_undecided: bool,
}

impl ModOwnedState {
    /// How many objects there are of each kind.
    pub fn kinds(&self) -> BTreeMap<&KindId, usize> {
        let mut counts = BTreeMap::new();
        for object in &self.objects {
            *counts.entry(&object.kind).or_default() += 1;
        }
        counts
    }

    /// Adds what `world`'s mods have shown, set and published.
    pub(crate) fn gather(&mut self, world: &World) {
        self.goals.extend(world.mods.goals.iter().cloned());
        self.values.extend(world.mods.values.clone());
        for player in &world.players {
            self.hud
                .extend(player.hud.iter().map(|entry| (player.body, entry.clone())));
        }
    }

    /// Puts the same back in `world`, or for a mod that isn't there, in `left_out`.
    pub(crate) fn restore(&self, world: &mut World, left_out: &mut Self) {
        let is_here = |id: &_| world.catalogue.has_mod(id);
        (world.mods.goals, left_out.goals) = self
            .goals
            .iter()
            .cloned()
            .partition(|goal| is_here(&goal.owner));
        (world.mods.values, left_out.values) = self
            .values
            .clone()
            .into_iter()
            .partition(|(owner, _)| is_here(owner));
        for (body, entry) in self.hud.iter().cloned() {
            match world.players.iter_mut().find(|player| player.body == body) {
                Some(player) if is_here(&entry.owner) => player.hud.push(entry),
                _ => left_out.hud.push((body, entry)),
            }
        }
    }
}

impl StoredPart for ModOwnedState {
    fn is_valid(&self) -> bool {
        let can_show = |entry: &HudEntry| short(&entry.id).and(entry.element.check()).is_ok();
        self.objects.is_sorted_by(|a, b| a.id < b.id)
            && self.objects.iter().all(StoredObject::is_valid)
            && self.hud.iter().all(|(_, entry)| can_show(entry))
            && self.goals.iter().all(|goal| {
                goal.at.is_finite()
                    && goal.radius.is_finite()
                    && goal.height.is_none_or(f32::is_finite)
            })
            && self
                .values
                .values()
                .flat_map(BTreeMap::values)
                .all(|value| value.is_finite())
    }

    fn send(&self, cells: &mut CellWriter) {
        cells.write(&self.gone);
        cells.write(&self.goals);
        cells.write(&self.values);
        for (place, entry) in self.hud.iter().enumerate() {
            cells.write_named(Cell::Hud(place), entry);
        }
        for object in &self.objects {
            cells.write_named(Cell::Object(object.id), object);
        }
    }

    fn receive(cells: &mut CellReader) -> Option<Self> {
        Some(Self {
            gone: cells.read()?,
            goals: cells.read()?,
            values: cells.read()?,
            hud: cells.read_all(|name| matches!(name, Cell::Hud(_)))?,
            objects: cells.read_all(|name| matches!(name, Cell::Object(_)))?,
            was_undecided: false,
        })
    }
}
