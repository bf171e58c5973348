//! `story`: flags, the objective, dialogue and switches.

use content::Flags;
use sim::{Deed, Event, ObjectId, Objective, Order, Stop};
use wasmtime::Result;

use super::place;
use crate::bindings::nightfalls::api::{story, types::Point};
use crate::host::Host;

/// That of beginning a dialogue, which looks through its lines.
const WORK_PER_TALK: usize = 10_000;

impl Host {
    fn flags(&mut self, list: &str) -> Result<Flags> {
        self.world_for(list)?;
        Ok(list
            .parse()
            .map_err(|reason| Stop(format!("listed flags wrongly: {reason}")))?)
    }
}

impl story::Host for Host {
    fn holds(&mut self, condition: String) -> Result<bool> {
        Ok(self.flags(&condition)?.hold_in(&self.world(0)?.story.flags))
    }

    fn set(&mut self, effect: String) -> Result<()> {
        let flags = self.flags(&effect)?;
        self.give(Order::SetFlags(flags))
    }

    fn objective(&mut self, text: String, at: Option<Point>) -> Result<()> {
        self.give(Order::SetObjective(Objective {
            text,
            at: at.map(place),
        }))
    }

    fn talk(&mut self, player: u32, dialogue: String) -> Result<()> {
        self.world_for(&dialogue)?;
        self.charge(WORK_PER_TALK)?;
        self.order(player, Deed::Talk(self.id.qualify(&dialogue)))
    }

    fn is_watching(&mut self, player: u32) -> Result<bool> {
        let world = self.world(0)?;
        Ok(world
            .player(ObjectId(player))
            .is_some_and(|player| world.is_watching(player)))
    }

    fn work(&mut self, object: u32, user: u32) -> Result<()> {
        self.order(object, Deed::Use(ObjectId(user)))
    }

    fn switched(&mut self) -> Result<Vec<story::Switching>> {
        self.events(1, |event| match event {
            Event::Switched(switching) => Some(story::Switching {
                object: switching.object.0,
                user: switching.user.map(|user| user.0),
                on: switching.is_on,
            }),
            _ => None,
        })
    }
}
