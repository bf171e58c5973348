//! The side that runs the world. It is told the time and what has been heard, and says what to send.

mod door;
mod ledger;
mod queue;
mod roster;
mod visitor;

use std::sync::Arc;
use std::time::Duration;

use playthrough::{Origin, Playthrough};
use serde_json::Value;
use sim::{Input, Seating};

use door::Door;
use ledger::Ledger;
pub use roster::News;
use roster::Roster;
use visitor::{Status, Visitor};

use crate::code::Code;
use crate::letters::{self, Down, Farewell, Letter, Pacing, Parcel, Update};
use crate::pace::{BEAT_TICKS, Metronome, duration_of, metered_ticks};

pub struct Host {
    code: Code,
    door: Door,
    roster: Roster,
    /// What this epoch is played with.
    origin: Option<Arc<Origin>>,
    epoch: u32,
    ledger: Ledger,
    beat: Metronome,
    is_metered: bool,
    /// The numbers of the guests whose uplinks it is listening to.
    uplinks: Vec<usize>,
    is_closing: bool,
}

/// A guest, as the host's player sees them listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// From 1, or from 2 if the host plays.
    pub number: usize,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Loading,
    Here,
    /// Their body stands idle, and is theirs if they come back within a minute.
    Away,
}

impl Host {
    /// With a new code. One that `plays` has the first seat. On a relay that `is_metered`, it has
    /// everyone send less often as guests come.
    pub fn new(plays: bool, is_metered: bool) -> Self {
        let door = Door::new();
        Self {
            code: Code::of(&door.keys.public),
            door,
            roster: Roster::new(plays),
            origin: None,
            epoch: 0,
            ledger: Ledger::default(),
            beat: Metronome::of_broadcasts(),
            is_metered,
            uplinks: Vec::new(),
            is_closing: false,
        }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    pub fn members(&self, now: Duration) -> Vec<Member> {
        let members = self.roster.visitors.iter().filter_map(|visitor| {
            let presence = match (visitor.is_away(now), visitor.is_ready) {
                (true, _) => Presence::Away,
                (false, true) => Presence::Here,
                (false, false) => Presence::Loading,
            };
            Some(Member {
                number: visitor.number()?,
                presence,
            })
        });
        members.collect()
    }

    /// Has the guests with these numbers send on channels of their own, which it is listening to.
    pub fn set_uplinks(&mut self, numbers: impl IntoIterator<Item = usize>) {
        self.uplinks = numbers.into_iter().collect();
    }

    /// The oldest that hasn't been taken.
    pub fn news(&mut self) -> Option<News> {
        self.roster.news.pop_front()
    }

    /// The guest with this number is told so, and can't come back.
    pub fn remove(&mut self, now: Duration, number: usize) {
        self.roster.remove(now, number);
    }

    /// From now on, each guest is told that it is over, once they have the world as it ended.
    pub fn close(&mut self) {
        self.is_closing = true;
    }

    /// Whether every guest who can be heard has said that they are going.
    pub fn is_deserted(&self, now: Duration) -> bool {
        self.roster
            .visitors
            .iter()
            .all(|visitor| visitor.is_leaving || visitor.is_away(now))
    }

    /// A broadcast's payload, which may be anything at all.
    pub fn hear(&mut self, now: Duration, payload: &Value) {
        if let Some(build) = letters::other_build(payload) {
            self.roster.turn_away(build);
            // So that they hear an envelope of ours, and can tell.
            self.door.knock();
        }
        for letter in letters::letters(payload) {
            match letter {
                Letter::Knock => self.door.knock(),
                Letter::Hello(hello) => self.door.hello(&hello),
                Letter::Sealed(session, number, sealed) => {
                    if let Some(visitor) = self
                        .roster
                        .visitors
                        .iter_mut()
                        .find(|visitor| visitor.seal.session == session)
                    {
                        if let Some(up) = visitor.seal.open(number, &sealed) {
                            visitor.hear(now, up, self.epoch);
                        }
                    } else if self.roster.has_standing_room()
                        && let Some((seal, key)) = self.door.admit(session, number, &sealed)
                    {
                        self.roster.visitors.push(Visitor::new(seal, key, now));
                    }
                }
                Letter::Here(_) | Letter::Answer(..) => {}
            }
        }
    }

    /// One tick, with the guests' inputs and the host's `own`, if it plays.
    pub fn step(&mut self, playthrough: &mut Playthrough, own: Option<Input>) {
        self.follow_room(playthrough);
        let world = playthrough.world();
        let seatings = self.roster.seat(world);
        let staying = world
            .players
            .iter()
            .enumerate()
            .filter(|(seat, _)| !seatings.contains(&Seating::Leave(*seat)));
        let inputs = staying.map(|(seat, player)| {
            let gaze = player.input.gaze;
            match self
                .roster
                .visitors
                .iter_mut()
                .find(|visitor| visitor.body == Some(player.body))
            {
                Some(visitor) => visitor.queue.take(gaze),
                None => own.filter(|_| seat == 0).unwrap_or(Input::idle(gaze)),
            }
        });
        let inputs: Vec<_> = inputs.collect();
        playthrough.reseat_and_step(&seatings, &inputs);
    }

    /// Begins an epoch, if the room or its mods are not as they were.
    fn follow_room(&mut self, playthrough: &Playthrough) {
        let origin = &playthrough.setup().origin;
        if self
            .origin
            .replace(origin.clone())
            .is_none_or(|old| !Arc::ptr_eq(&old, origin) && old != *origin)
        {
            (self.epoch, self.ledger) = (self.epoch + 1, Ledger::default());
            self.roster
                .visitors
                .iter_mut()
                .for_each(Visitor::begin_epoch);
        }
    }

    /// The payload to broadcast, if one is due. `playthrough` may be another than last time.
    pub fn speak(&mut self, now: Duration, playthrough: &Playthrough) -> Option<Value> {
        if !self.beat.beats(now) {
            return None;
        }
        self.follow_room(playthrough);
        self.roster.review(now);
        let (world, setup) = (playthrough.world(), playthrough.setup());
        if self.roster.staying().any(|visitor| visitor.is_ready) {
            self.ledger.follow(world.cells(&setup.layout));
        }
        let (own_ticks, ticks) = match self.is_metered {
            true => metered_ticks(self.roster.staying().count()),
            false => (BEAT_TICKS, BEAT_TICKS),
        };
        self.beat.period = duration_of(own_ticks);
        let (epoch, mut letters) = (self.epoch, self.door.letters());
        for visitor in &mut self.roster.visitors {
            let seat = visitor
                .body
                .filter(|_| visitor.is_ready)
                .and_then(|body| world.seat_of(body));
            let has_it_all = seat.is_none() || visitor.version == self.ledger.version;
            let down = match (visitor.status, seat) {
                (Status::Parting(_, farewell), _) => Down::Farewell(farewell),
                _ if self.is_closing && has_it_all => Down::Farewell(Farewell::Closed),
                (Status::Staying(_), Some(seat)) => Down::Piece(visitor.parcels.next(|| {
                    let changes = self.ledger.changes(visitor.version);
                    Parcel::Update(Update {
                        epoch,
                        seat,
                        played: visitor.queue.played(),
                        changes,
                    })
                })),
                (Status::Staying(_), None) if !visitor.is_welcomed => {
                    Down::Piece(visitor.parcels.next(|| Parcel::Welcome {
                        epoch,
                        origin: setup.origin.clone(),
                    }))
                }
                _ => Down::Wait,
            };
            let uplink = visitor
                .number()
                .filter(|number| self.uplinks.contains(number));
            letters.extend(visitor.seal.seal(&(Pacing { ticks, uplink }, down)));
        }
        letters::envelope(&letters)
    }
}
