//! `run`: the run as a whole.

use sim::{Command, Departure, Outcome};
use wasmtime::Result;

use super::storage::BYTES_PER_UNIT;

use crate::bindings::nightfalls::api::run;
use crate::host::Host;

impl Host {
    fn depart(&mut self, room: String, start: Option<String>, is_afresh: bool) -> Result<()> {
        let asked = self.world_for(&room)?.tick;
        self.give(Command::Travel(Departure {
            room: content::Room::id_for(&room, &self.id),
            start: start.filter(|id| !id.is_empty()),
            is_afresh,
            asked,
        }))
    }
}

impl run::Host for Host {
    fn total_ticks(&mut self) -> Result<u64> {
        Ok(self.world(0)?.run_tick().0)
    }

    fn room(&mut self) -> Result<String> {
        let id = self.world(0)?.room_id.clone();
        Ok(self.hand_over(Some(id))?.unwrap_or_default())
    }

    fn travel(&mut self, room: String, start: Option<String>) -> Result<()> {
        self.depart(room, start, false)
    }

    fn travel_afresh(&mut self, room: String, start: Option<String>) -> Result<()> {
        self.depart(room, start, true)
    }

    fn travel_error(&mut self) -> Result<Option<String>> {
        let reason = self.world(0)?.travel_error().cloned();
        self.hand_over(reason)
    }

    fn journeys(&mut self) -> Result<u32> {
        Ok(self.world(0)?.travel.journeys)
    }

    fn is_leaving(&mut self) -> Result<bool> {
        Ok(self.world(0)?.is_leaving())
    }

    fn has_arrived(&mut self) -> Result<bool> {
        Ok(self.world(0)?.has_arrived())
    }

    fn carry(&mut self, luggage: Vec<u8>) -> Result<()> {
        self.charge(luggage.len() / BYTES_PER_UNIT)?;
        self.give(Command::Carry(luggage.into()))
    }

    fn carried(&mut self) -> Result<Option<Vec<u8>>> {
        let id = self.id.clone();
        let luggage = self.world(0)?.travel.luggage.get(&id).cloned();
        self.charge(
            luggage
                .as_ref()
                .map_or(0, |bytes| bytes.len() / BYTES_PER_UNIT),
        )?;
        Ok(luggage.map(|bytes| bytes.to_vec()))
    }
    fn ticks(&mut self) -> Result<u64> {
        Ok(self.world(0)?.tick.0)
    }

    fn seed(&mut self) -> Result<u64> {
        let (id, call) = (self.id.clone(), self.call()?);
        Ok(self.world(0)?.seed_for(&id, call))
    }

    fn saved_by(&mut self) -> Result<Option<String>> {
        self.hand_over(self.saved_by.clone())
    }

    fn room_name(&mut self) -> Result<String> {
        let name = sim::cut(&self.world(0)?.room);
        Ok(self.hand_over(Some(name))?.unwrap_or_default())
    }

    fn has_mod(&mut self, id: String) -> Result<bool> {
        let catalogue = &self.world_for(&id)?.catalogue;
        Ok(id.parse().is_ok_and(|id| catalogue.has_mod(&id)))
    }

    fn owns_players(&mut self) -> Result<bool> {
        let id = self.id.clone();
        Ok(self.world(0)?.owners.contains(&id))
    }

    fn outcome(&mut self) -> Result<run::Standing> {
        Ok(match self.world(0)?.outcome {
            Outcome::Playing => run::Standing::Playing,
            Outcome::Won => run::Standing::Won,
            Outcome::Lost => run::Standing::Lost,
        })
    }

    fn published(&mut self, name: String) -> Result<Option<f64>> {
        let name = self.id.qualify(&name);
        Ok(self.world_for(&name)?.published(&name))
    }

    fn publish(&mut self, name: String, value: f64) -> Result<()> {
        self.give(Command::Publish(name, value))
    }

    fn win(&mut self) -> Result<()> {
        self.give(Command::Conclude(Outcome::Won))
    }

    fn lose(&mut self) -> Result<()> {
        self.give(Command::Conclude(Outcome::Lost))
    }
}
