//! The side that only plays. It is told the time and what has been heard, and says what to send.

mod approach;
mod mirror;
mod room;
mod trail;

use std::sync::Arc;
use std::time::Duration;

use playthrough::{Origin, Setup};
use serde_json::Value;

use approach::Approach;
pub use mirror::Mirror;
use room::Room;

use crate::code::Code;
use crate::letters::{self, Down, Farewell, Letter, Pacing, Parcel, Up};
use crate::pace::{AWAY, BEAT_TICKS, HOST_LOST, METERED_KNOCK, Metronome, duration_of};
use crate::parcels::Receiver;
use crate::sealing::{Identity, Seal};
use crate::trouble::Trouble;

/// Of knocking, after which no one has that code.
const KNOCKING: Duration = Duration::from_secs(4);

pub struct Guest {
    approach: Approach,
    seal: Option<Seal>,
    /// When the host was last heard.
    heard: Duration,
    /// One that has been heard on the channel.
    other_build: Option<String>,
    beat: Metronome,
    uplink: Option<usize>,
    parcels: Receiver,
    /// The room to load, until it has been taken.
    invitation: Option<Arc<Origin>>,
    room: Room,
    farewell: Option<Farewell>,
    is_leaving: bool,
}

impl Guest {
    /// Its time begins when it can first be heard. On a relay that `is_metered`, it knocks less often.
    pub fn new(code: Code, identity: Identity, is_metered: bool) -> Self {
        let mut beat = Metronome::of_broadcasts();
        if is_metered {
            beat.period = METERED_KNOCK;
        }
        Self {
            approach: Approach::new(code, identity),
            seal: None,
            heard: Duration::ZERO,
            other_build: None,
            beat,
            uplink: None,
            parcels: Receiver::default(),
            invitation: None,
            room: Room::default(),
            farewell: None,
            is_leaving: false,
        }
    }

    /// The room and mods that the host has now, once each time that they change. Give them, loaded, to [`enter`](Self::enter).
    pub fn invitation(&mut self) -> Option<Arc<Origin>> {
        self.invitation.take()
    }

    /// Unless there is a newer invitation.
    pub fn enter(&mut self, setup: Setup) {
        self.room.setup = Some(setup).filter(|_| self.invitation.is_none());
    }

    /// `None` until it has a seat in the host's room.
    pub fn mirror(&self) -> Option<&Mirror> {
        self.room.mirror.as_ref()
    }

    pub fn mirror_mut(&mut self) -> Option<&mut Mirror> {
        self.room.mirror.as_mut()
    }

    /// Whether the host has let it in, though it may have no seat yet.
    pub fn is_welcomed(&self) -> bool {
        self.room.epoch > 0
    }

    /// The number of the channel that the host wants its broadcasts on, if not on the room's own.
    pub fn uplink(&self) -> Option<usize> {
        self.uplink
    }

    pub fn is_cut_off(&self, now: Duration) -> bool {
        self.is_welcomed() && now >= self.heard + AWAY
    }

    /// Why it is over, if it is.
    pub fn trouble(&self, now: Duration) -> Option<Trouble> {
        Some(match self.farewell {
            Some(Farewell::Full) => Trouble::Full,
            Some(Farewell::Removed) => Trouble::Removed,
            Some(Farewell::Replaced) => Trouble::Replaced,
            Some(Farewell::Closed) => Trouble::Closed,
            None if self.approach.has_found_the_host() => {
                return (now >= self.heard + HOST_LOST).then_some(Trouble::Silent);
            }
            None if now < KNOCKING => return None,
            None => match &self.other_build {
                Some(build) => Trouble::OtherBuild(build.clone()),
                None => Trouble::WrongCode(self.approach.code.clone()),
            },
        })
    }

    /// From now on it tells the host that it is going.
    pub fn leave(&mut self) {
        self.is_leaving = true;
    }

    /// Whether the host needs no more telling of that.
    pub fn is_excused(&self, now: Duration) -> bool {
        self.seal.is_none() || self.farewell.is_some() || now >= self.heard + AWAY
    }

    /// A broadcast's payload, which may be anything at all.
    pub fn hear(&mut self, now: Duration, payload: &Value) {
        self.other_build = letters::other_build(payload).or(self.other_build.take());
        for letter in letters::letters(payload) {
            match (&mut self.seal, letter) {
                (None, letter) => self.seal = self.approach.hear(&letter),
                (Some(seal), Letter::Sealed(session, number, sealed))
                    if session == seal.session =>
                {
                    if let Some((Pacing { ticks, uplink }, down)) = seal.open(number, &sealed) {
                        (self.heard, self.uplink) = (now, uplink);
                        self.beat.period = duration_of(ticks.max(BEAT_TICKS));
                        self.take(down);
                    }
                }
                _ => {}
            }
        }
    }

    fn take(&mut self, down: Down) {
        match down {
            Down::Wait => {}
            Down::Farewell(farewell) => _ = self.farewell.get_or_insert(farewell),
            Down::Piece(piece) => match self.parcels.take(piece) {
                Some(Parcel::Update(update)) => _ = self.room.update(update),
                Some(Parcel::Welcome { epoch, origin })
                    if epoch > self.room.epoch && origin.is_sound() =>
                {
                    (self.room, self.invitation) = (Room::of(epoch), Some(origin));
                }
                _ => {}
            },
        }
    }

    /// The payload to broadcast, if one is due.
    pub fn speak(&mut self, now: Duration) -> Option<Value> {
        if !self.beat.beats(now) {
            return None;
        }
        let Some(seal) = &mut self.seal else {
            return letters::envelope(&[self.approach.letter()]);
        };
        let Room {
            epoch,
            setup,
            version,
            mirror,
            ..
        } = &self.room;
        let up = Up {
            epoch: *epoch,
            is_ready: setup.is_some(),
            version: *version,
            receipt: self.parcels.receipt.clone(),
            first: mirror.as_ref().map_or(0, |mirror| mirror.first),
            inputs: mirror
                .iter()
                .flat_map(|mirror| &mirror.unplayed)
                .copied()
                .collect(),
            is_leaving: self.is_leaving || self.farewell.is_some(),
        };
        letters::envelope(&[seal.seal(&up)?])
    }
}
