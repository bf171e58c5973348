//! `story`: flags, the objective and dialogue.

use content::Flags;
use sim::{Command, ModError, ObjectCommand, ObjectId, Objective};
use wasmtime::Result;

use super::place;
use crate::bindings::nightfalls::api::{story, types::Point};
use crate::host::Host;

/// The cost of beginning a dialogue, which looks through its lines.
const WORK_PER_TALK: usize = 10_000;

impl Host {
    fn flags(&mut self, list: &str) -> Result<Flags> {
        self.world_for(list)?;
        Ok(list
            .parse()
            .map_err(|reason| ModError(format!("listed flags wrongly: {reason}")))?)
    }
}

impl story::Host for Host {
    fn holds(&mut self, names: String) -> Result<bool> {
        Ok(self
            .flags(&names)?
            .hold_in(&self.world(0)?.mechanisms.story.flags))
    }

    fn set_flags(&mut self, names: String) -> Result<()> {
        let flags = self.flags(&names)?;
        self.give(Command::SetFlags(flags))
    }

    fn set_objective(&mut self, text: String, at: Option<Point>) -> Result<()> {
        self.give(Command::SetObjective(Objective {
            text,
            at: at.map(place),
        }))
    }

    fn talk(&mut self, player: u32, dialogue: String) -> Result<()> {
        self.world_for(&dialogue)?;
        self.charge(WORK_PER_TALK)?;
        self.order(player, ObjectCommand::Talk(self.id.qualify(&dialogue)))
    }

    fn is_watching(&mut self, player: u32) -> Result<bool> {
        let world = self.world(0)?;
        Ok(world
            .player(ObjectId(player))
            .is_some_and(|player| world.is_watching(player)))
    }
}
