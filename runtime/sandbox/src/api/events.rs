//! `events`, `incoming` and `messages`: what has happened, and what is about to.

use sim::{ClashOutcome, Command, Crossing, Event, Hit};
use wasmtime::Result;

use crate::bindings::nightfalls::api::{events, incoming, messages, types};
use crate::host::Host;

fn hit(hit: &Hit) -> types::Hit {
    types::Hit {
        attacker: hit.attacker.0,
        target: hit.target.0,
        damage: hit.damage,
        cause: hit.cause.to_string(),
        damage_type: Some(hit.force.damage_type.clone()).filter(|name| !name.is_empty()),
    }
}

fn crossing(crossing: &Crossing) -> events::Crossing {
    events::Crossing {
        trigger: crossing.trigger.0,
        body: crossing.body.0,
    }
}

fn meeting(how: ClashOutcome) -> events::Meeting {
    match how {
        ClashOutcome::Dodged => events::Meeting::Dodged,
        ClashOutcome::Blocked => events::Meeting::Blocked,
        ClashOutcome::Parried => events::Meeting::Parried,
        ClashOutcome::GuardBroken => events::Meeting::GuardBroken,
        ClashOutcome::Staggered => events::Meeting::Staggered,
        ClashOutcome::Riposted => events::Meeting::Riposted,
        ClashOutcome::Backstabbed => events::Meeting::Backstabbed,
    }
}

/// The work of handing over a record with text in it.
const WORK_PER_RECORD: usize = 20;

macro_rules! pick {
    ($host:expr, $work:expr, $event:pat $(if $guard:expr)? => $told:expr) => {
        $host.events($work, |event| match event {
            $event $(if $guard)? => Some($told),
            _ => None,
        })
    };
}

impl Host {
    /// The events that `pick` takes, each of which costs `work`.
    fn events<T>(&mut self, work: usize, pick: impl Fn(&Event) -> Option<T>) -> Result<Vec<T>> {
        let all = &self.world(0)?.events;
        let (count, picked) = (all.len(), all.iter().filter_map(pick).collect::<Vec<_>>());
        self.charge(count / 4 + picked.len() * work)?;
        Ok(picked)
    }
}

impl events::Host for Host {
    fn hits(&mut self) -> Result<Vec<types::Hit>> {
        pick!(self, WORK_PER_RECORD, Event::Hit(landed) => hit(landed))
    }

    fn clashes(&mut self) -> Result<Vec<events::Clash>> {
        pick!(self, 1, Event::Clash(clash) => events::Clash {
            attacker: clash.attacker.0,
            defender: clash.defender.0,
            how: meeting(clash.how),
        })
    }

    fn deaths(&mut self) -> Result<Vec<events::Death>> {
        pick!(self, 1, Event::Death { object, killer } => events::Death {
            object: object.0,
            killer: killer.map(|killer| killer.0),
        })
    }

    fn entered(&mut self) -> Result<Vec<events::Crossing>> {
        pick!(self, 1, Event::Entered(crossed) => crossing(crossed))
    }

    fn left(&mut self) -> Result<Vec<events::Crossing>> {
        pick!(self, 1, Event::Left(crossed) => crossing(crossed))
    }

    fn switched(&mut self) -> Result<Vec<events::Switching>> {
        pick!(self, 1, Event::Switched(switching) => events::Switching {
            object: switching.object.0,
            user: switching.user.map(|user| user.0),
            on: switching.is_on,
        })
    }

    fn spawned(&mut self) -> Result<Vec<u32>> {
        pick!(self, 1, Event::Spawned(id) => id.0)
    }

    fn removed(&mut self) -> Result<Vec<u32>> {
        pick!(self, 1, Event::Removed(id) => id.0)
    }
}

impl incoming::Host for Host {
    fn hits(&mut self) -> Result<Vec<types::Hit>> {
        let count = self.world(0)?.combat.incoming.len();
        Ok(self
            .world(count * WORK_PER_RECORD)?
            .combat
            .incoming
            .iter()
            .map(hit)
            .collect())
    }

    fn set_damage(&mut self, index: u32, damage: Option<f32>) -> Result<()> {
        self.give(Command::Alter(index as usize, damage))
    }
}

impl messages::Host for Host {
    fn send(&mut self, topic: String, body: Vec<u8>) -> Result<()> {
        self.give(Command::Send { topic, body })
    }

    fn received(&mut self, topic: String) -> Result<Vec<messages::Message>> {
        self.world_for(&topic)?;
        pick!(self, 5 * WORK_PER_RECORD, Event::Message(sent) if sent.topic == topic => messages::Message {
            sender: sent.sender.to_string(),
            body: sent.body.clone(),
        })
    }
}
