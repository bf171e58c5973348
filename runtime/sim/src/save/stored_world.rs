//! A world as it is stored: what play has done, with kinds and the room's objects named by string,
//! so that it can go on in a room and with mods that have been edited since.

use std::collections::{BTreeMap, BTreeSet};

use content::{Layout, ModId, Placement};
use serde::{Deserialize, Serialize};

use super::part::StoredPart;
use super::replication::{Cell, CellReader, CellWriter};
use crate::combat::stored::StoredCombat;
use crate::combat::stored::is_valid_hit;
use crate::mechanisms::stored::StoredMechanisms;
use crate::mods::storage::Stores;
use crate::mods::stored::ModOwnedState;
use crate::navigation::stored::StoredNavigation;
use crate::presentation::stored::StoredPresentation;
use crate::travel::stored::StoredTravel;
use crate::world::event::Event;
use crate::world::object::ObjectId;
use crate::world::seats::{MOST_PLAYERS, start_of};
use crate::world::stored::{StoredObject, StoredPlayer};
use crate::world::tick::Tick;
use crate::world::{Outcome, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredWorld {
    pub tick: Tick,
    pub seed: u64,
    pub outcome: Outcome,
    pub(crate) next_id: ObjectId,
    pub(crate) players: Vec<StoredPlayer>,
    #[serde(rename = "belongings")]
    pub(crate) mod_owned: ModOwnedState,
    #[serde(rename = "untold")]
    pub(crate) pending_events: Vec<Event>,
    #[serde(flatten)]
    pub(crate) combat: StoredCombat,
    #[serde(flatten)]
    pub(crate) mechanisms: StoredMechanisms,
    #[serde(flatten)]
    pub(crate) presentation: StoredPresentation,
    #[serde(default)]
    pub(crate) navigation: StoredNavigation,
    #[serde(default)]
    pub(crate) travel: StoredTravel,
    /// What this run has put in mods' lasting storage. It is read only where the run has no other.
    #[serde(default)]
    pub(crate) written: Stores,
}

pub(crate) fn by_name(layout: &Layout) -> BTreeMap<&str, &Placement> {
    let placements = layout.placements.iter();
    placements.map(|placed| (&*placed.name, placed)).collect()
}

impl World {
    /// `layout` is the one that it is played in.
    pub fn stored(&self, layout: &Layout, left_out: &ModOwnedState) -> StoredWorld {
        let (mut unseen, mut mod_owned) = (by_name(layout), left_out.clone());
        for object in &self.objects {
            let seat = self.player(object.id).map(|player| player.first_seat);
            let placement = match (seat, &object.maker) {
                (Some(seat), _) => Some(start_of(layout, seat)),
                (None, None) => unseen.remove(&*object.name),
                (None, Some(_)) => None,
            };
            mod_owned.objects.push(StoredObject::of(object, placement));
        }
        mod_owned.objects.sort_by_key(|object| object.id);
        let gone = unseen.into_values();
        mod_owned
            .gone
            .extend(gone.map(|placed| (placed.name.clone(), placed.kind.id.clone())));
        mod_owned.gather(self);
        StoredWorld {
            tick: self.tick,
            seed: self.seed,
            outcome: self.outcome,
            next_id: self.next_id,
            players: self.players.iter().map(Into::into).collect(),
            mod_owned,
            pending_events: self.pending_events.clone(),
            combat: (&self.combat).into(),
            mechanisms: (&self.mechanisms).into(),
            presentation: (&self.presentation).into(),
            navigation: (&self.navigation).into(),
            travel: (&self.travel).into(),
            written: self.mods.storage.written.clone(),
        }
    }
}

impl StoredWorld {
    pub fn object_count(&self) -> usize {
        self.mod_owned.objects.len()
    }

    /// As [`World::run_tick`].
    pub fn run_tick(&self) -> Tick {
        Tick(self.tick.0.saturating_add(self.travel.ticks_elsewhere))
    }

    /// Whether it holds objects of this mod's kinds that had to be left out.
    pub fn has_left_out(&self, id: &ModId) -> bool {
        self.mod_owned
            .objects
            .iter()
            .any(|saved| saved.is_left_out && saved.kind.owner() == *id)
    }

    /// Whether play could have led to it. One from a file or a network is asked before it is restored.
    pub fn is_valid(&self) -> bool {
        let objects = &self.mod_owned.objects;
        let bodies: BTreeSet<_> = self.players.iter().map(|player| player.body).collect();
        let seated = objects
            .iter()
            .filter(|object| bodies.contains(&object.id))
            .count();
        let is_valid_event =
            |event: &Event| !matches!(event, Event::Hit(hit) if !is_valid_hit(hit));
        self.tick.0 < u64::MAX / 2
            && self.next_id.0 <= u32::MAX / 2
            && objects.last().is_some_and(|last| last.id < self.next_id)
            && (1..=MOST_PLAYERS).contains(&self.players.len())
            && seated == self.players.len()
            && self.players.iter().all(StoredPlayer::is_valid)
            && self.pending_events.iter().all(is_valid_event)
            && self.mod_owned.is_valid()
            && self.combat.is_valid()
            && self.mechanisms.is_valid()
            && self.presentation.is_valid()
            && self.navigation.is_valid()
            && self.travel.is_valid()
    }

    pub(crate) fn send(&self, cells: &mut CellWriter) {
        cells.write(&(self.tick, self.seed, self.outcome, self.next_id));
        // A menu is large and seldom changes, and a player's input changes in every tick.
        for (seat, mut player) in self.players.iter().cloned().enumerate() {
            cells.write_named(Cell::Menu(seat), &player.menu.take());
            cells.write_named(Cell::Player(seat), &player);
        }
        self.mod_owned.send(cells);
        self.combat.send(cells);
        self.mechanisms.send(cells);
        self.presentation.send(cells);
        self.navigation.send(cells);
        self.travel.send(cells);
    }

    pub(crate) fn receive(cells: &mut CellReader) -> Option<Self> {
        let (tick, seed, outcome, next_id) = cells.read()?;
        let mut players: Vec<StoredPlayer> =
            cells.read_all(|name| matches!(name, Cell::Player(_)))?;
        for (seat, player) in players.iter_mut().enumerate() {
            player.menu = cells.read_named(Cell::Menu(seat))?;
        }
        Some(Self {
            tick,
            seed,
            outcome,
            next_id,
            players,
            pending_events: Vec::new(),
            mod_owned: StoredPart::receive(cells)?,
            combat: StoredPart::receive(cells)?,
            mechanisms: StoredPart::receive(cells)?,
            presentation: StoredPart::receive(cells)?,
            navigation: StoredPart::receive(cells)?,
            travel: StoredPart::receive(cells)?,
            written: Stores::default(),
        })
    }
}
