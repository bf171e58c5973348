//! Taking the players to another room, when the world asks for it.

use std::sync::Arc;

use content::{Layout, did_you_mean};
use sim::{Departure, Mod};

use super::Playthrough;
use super::resuming::Assembled;
use super::running_mod::RunningMod;
use crate::journal::run_state::{RoomLeft, RunState};
use crate::setup::Setup;

/// That one run remembers.
const MOST_ROOMS: usize = 256;

/// The place of a start among `layout`'s.
fn start_in(layout: &Layout, id: Option<&str>) -> Result<usize, String> {
    let Some(id) = id else { return Ok(0) };
    let names = layout.starts().iter().map(|start| &*start.name);
    (names.clone().position(|name| name == id))
        .ok_or_else(|| format!("it has no start `{id}`; {}", did_you_mean(id, names)))
}

impl RunState {
    /// The same run, once the players have gone to the room of `to`, at the start in that `place`.
    pub(crate) fn after_journey(&self, to: &Setup, place: usize, is_afresh: bool) -> Self {
        let (mut rooms_left, layout) = (self.rooms_left.clone(), &to.layout);
        let rooms = Arc::make_mut(&mut rooms_left);
        let left = RoomLeft {
            world: self.world.clone().left_behind(),
            states: self.states.clone(),
        };
        rooms.insert(self.room.clone(), left.into());
        let (world, states) = match rooms.remove(&layout.id).filter(|_| !is_afresh) {
            Some(room) => (room.world.clone(), room.states.clone()),
            None => (
                self.world
                    .unvisited(layout, to.catalogue.clone(), &to.cache),
                Default::default(),
            ),
        };
        Self {
            world: world.entered(&self.world, layout, place),
            states,
            room: layout.id.clone(),
            rooms_left,
        }
    }
}

impl Setup {
    /// The room of this name, for a run that began in this one.
    pub fn room_named(&self, name: &str) -> Result<Self, String> {
        if name == self.layout.id {
            return Ok(self.clone());
        }
        let found = self.rooms.load(name)?;
        Ok(if found.layout.id == self.layout.id {
            self.clone()
        } else {
            found
        })
    }
}

impl Playthrough {
    /// After a tick. A journey that can't be made is called off at once, before the picture fades.
    pub(super) fn follow_departure(&mut self) {
        let world = self.world();
        let is_due = world.is_leaving();
        let departure = world.travel.departure.as_ref();
        let Some(departure) = departure
            .filter(|asked| is_due || asked.asked.0 + 1 >= world.tick.0)
            .cloned()
        else {
            return;
        };
        match self.destination(&departure) {
            Ok((setup, place)) if is_due => self.enter(setup, place, departure.is_afresh),
            Ok(_) => {}
            Err(reason) => {
                let reason = format!(
                    "can't travel to `{}`: {reason}",
                    content::brief(&departure.room, 100)
                );
                self.sim.refuse_travel(&reason);
            }
        }
    }

    fn destination(&mut self, departure: &Departure) -> Result<(Setup, usize), String> {
        let found = self.home.room_named(&departure.room);
        self.journal
            .note_room(&departure.room, found.as_ref().map(|setup| &setup.origin));
        let setup = found?;
        let id = &setup.layout.id;
        if self.rooms_left.len() + 1 >= MOST_ROOMS
            && !self.rooms_left.contains_key(id)
            && *id != self.setup.layout.id
        {
            return Err(format!(
                "this run has been in {MOST_ROOMS} rooms, which is the limit"
            ));
        }
        if !self.world().has_ids_for(&setup.layout) {
            return Err("this run has used up the ids for objects".into());
        }
        let place = start_in(&setup.layout, departure.start.as_deref())?;
        Ok((setup, place))
    }

    fn enter(&mut self, setup: Setup, place: usize, is_afresh: bool) {
        let progress = self.run_state().after_journey(&setup, place, is_afresh);
        self.take_in_tick();
        let (faults, storage) = (
            self.world().mods.faults.clone(),
            self.world().mods.storage.values.clone(),
        );
        let Assembled {
            mut sim,
            mods,
            left_out,
            load_failures,
        } = Assembled::of(&setup, &progress, false, |sim| {
            sim.fill_storage(storage);
            sim.welcome(faults);
        });
        sim.sort_huds();
        for (id, cause) in load_failures {
            self.heard.warn(format!(
                "the mod `{id}` starts afresh in `{}`: it {cause}",
                setup.layout.id
            ));
        }
        self.monitor.follow_also(mods.iter().map(RunningMod::id));
        (self.setup, self.sim, self.mods, self.left_out) = (setup, sim, mods, left_out.into());
        (self.states, self.rooms_left) = (progress.states, progress.rooms_left);
    }
}
