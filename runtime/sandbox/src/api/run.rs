//! `run`: the run as a whole.

use sim::{Command, Outcome};
use wasmtime::Result;

use crate::bindings::nightfalls::api::run;
use crate::host::Host;

impl run::Host for Host {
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
