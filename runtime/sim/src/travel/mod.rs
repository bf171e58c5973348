//! Going from room to room. The world asks for a journey and fades; whoever runs it loads the other room.

mod arrival;
pub(crate) mod stored;

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Layout, ModId};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::world::object::ObjectId;
use crate::world::tick::Tick;
use crate::world::{Outcome, World};

/// Ticks in which the picture goes dark, and in which it comes back.
const FADE_OUT: u64 = 20;
const FADE_IN: u64 = 30;

#[derive(Clone, Default, Serialize)]
pub struct Travel {
    /// Ticks of the run that were played in other rooms.
    pub ticks_elsewhere: u64,
    /// That of the first of the room's own objects.
    pub(crate) first_id: ObjectId,
    /// How many times the players have travelled.
    pub journeys: u32,
    /// When they last came into this room from another.
    pub(crate) arrived: Option<Tick>,
    pub departure: Option<Departure>,
    /// The latest journey that couldn't be made.
    pub refusal: Option<Refusal>,
    /// What each mod has chosen to take from room to room.
    pub luggage: BTreeMap<ModId, Arc<ByteBuf>>,
}

/// A journey that has been asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Departure {
    /// `mod:name`, or the name of a file beside the first room's.
    pub room: String,
    /// The id of one of its starts; `None` for its first.
    pub start: Option<String>,
    /// Whether that room is to be as new, even if the players have been there.
    pub is_afresh: bool,
    pub asked: Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub tick: Tick,
    /// A whole sentence, which names the room.
    pub reason: String,
}

impl World {
    /// Ticks since the run began, in whatever rooms. Journals, saves and reports go by it.
    pub fn run_tick(&self) -> Tick {
        Tick(self.tick.0 + self.travel.ticks_elsewhere)
    }

    /// Whether the room is won or lost, and the players aren't on their way to another.
    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Playing && self.travel.departure.is_none()
    }

    /// Whether there are ids enough left for the objects of another room.
    pub fn has_ids_for(&self, layout: &Layout) -> bool {
        self.next_id.0 as usize + layout.placements.len() < (u32::MAX / 2) as usize
    }

    /// Whether this is the last tick before the players go.
    pub fn is_leaving(&self) -> bool {
        let departure = self.travel.departure.as_ref();
        departure.is_some_and(|departure| self.tick.0.saturating_sub(departure.asked.0) >= FADE_OUT)
    }

    /// Whether this is the first tick since they came from another room.
    pub fn has_arrived(&self) -> bool {
        self.travel
            .arrived
            .is_some_and(|then| self.tick.0.checked_sub(then.0) == Some(1))
    }

    /// Why the journey that was asked for in the last tick wasn't made.
    pub fn travel_error(&self) -> Option<&String> {
        let refusal = self.travel.refusal.as_ref()?;
        (self.tick.0.checked_sub(refusal.tick.0) == Some(1)).then_some(&refusal.reason)
    }

    /// How far the picture has faded, from 0 to 1.
    pub(crate) fn darkness(&self) -> f32 {
        let share =
            |since: Tick, ticks: u64| self.tick.0.saturating_sub(since.0) as f32 / ticks as f32;
        let going = self
            .travel
            .departure
            .as_ref()
            .map_or(0.0, |departure| share(departure.asked, FADE_OUT));
        let coming = self
            .travel
            .arrived
            .map_or(0.0, |then| 1.0 - share(then, FADE_IN));
        going.max(coming).clamp(0.0, 1.0)
    }
}
