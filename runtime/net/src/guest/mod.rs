//! The side that only plays. It is told the time and what has been heard, and says what to send.

mod download;
mod handshake;
mod interpolation;
mod invitation;
pub(crate) mod joining;
mod replica;
mod room;

use std::sync::Arc;
use std::time::Duration;

use playthrough::Origin;
use serde_json::Value;

use download::Download;
pub use download::DownloadState;
use handshake::Handshake;
pub use invitation::{Invitation, Loaded};
pub use replica::Replica;
use room::Room;

use crate::error::NetError;
use crate::protocol::code::Code;
use crate::protocol::encryption::{Identity, SecureChannel};
use crate::protocol::packets;
use crate::protocol::packets::{
    DisconnectReason, GuestUpdate, HostUpdate, Pacing, Packet, Transfer,
};
use crate::protocol::timing::{AWAY, BEAT_TICKS, HOST_LOST, METERED_KNOCK, Ticker, duration_of};
use crate::protocol::transfers::Receiver;

/// How long a guest looks for the host before deciding that no one has that code.
const KNOCKING: Duration = Duration::from_secs(4);

pub struct Guest {
    approach: Handshake,
    seal: Option<SecureChannel>,
    /// When the host was last heard.
    heard: Duration,
    /// A build other than ours that has been heard on the channel.
    other_build: Option<String>,
    beat: Ticker,
    uplink: Option<usize>,
    transfers: Receiver,
    /// What this epoch is played with, and whether that has yet to be given out for loading.
    origin: Option<Arc<Origin>>,
    is_unloaded: bool,
    download: Download,
    /// Why it can't go on, if the cause is on this side.
    failure: Option<NetError>,
    /// The number that the host knows it by, while it waits to be let in.
    held_as: Option<usize>,
    room: Room,
    farewell: Option<DisconnectReason>,
    is_leaving: bool,
}

impl Guest {
    /// Its time begins when it can first be heard. On a relay that `is_metered`, it knocks less often.
    pub fn new(code: Code, identity: Identity, is_metered: bool) -> Self {
        let mut beat = Ticker::of_broadcasts();
        if is_metered {
            beat.period = METERED_KNOCK;
        }
        Self {
            approach: Handshake::new(code, identity),
            seal: None,
            heard: Duration::ZERO,
            other_build: None,
            beat,
            uplink: None,
            transfers: Receiver::default(),
            origin: None,
            is_unloaded: false,
            download: Download::default(),
            failure: None,
            held_as: None,
            room: Room::default(),
            farewell: None,
            is_leaving: false,
        }
    }

    /// The host's room: once each time that it changes, and again when its mods have come. Load it, and [`enter`](Self::enter) it.
    pub fn invitation(&mut self) -> Option<Invitation> {
        let received = match std::mem::take(&mut self.is_unloaded) {
            true => Vec::new(),
            false => self.download.finish()?,
        };
        Some(Invitation {
            epoch: self.room.epoch,
            origin: self.origin.clone()?,
            received,
        })
    }

    /// Unless the host has moved on since. If it lacks mods, it asks the host for them.
    pub fn enter(&mut self, Loaded { epoch, setup }: Loaded) {
        match (
            setup,
            self.origin.as_ref().filter(|_| epoch == self.room.epoch),
        ) {
            (Ok(setup), Some(origin)) => {
                self.download.note_played(origin);
                self.room.setup = Some(setup);
            }
            (Err(lacking), Some(origin)) => {
                self.failure = self.download.begin(lacking, origin).err()
            }
            (_, None) => {}
        }
    }

    /// `None` unless it lacks some of the host's mods.
    pub fn download(&self) -> Option<DownloadState> {
        self.download.state()
    }

    /// The player's word on the mods that are offered. A no is the end.
    pub fn answer(&mut self, agrees: bool) {
        self.failure = self.failure.take().or(self.download.answer(agrees).err());
    }

    /// The number that the host's player knows it by, while it waits for their yes.
    pub fn held_as(&self) -> Option<usize> {
        self.held_as
    }

    /// `None` until it has a seat in the host's room.
    pub fn replica(&self) -> Option<&Replica> {
        self.room.replica.as_ref()
    }

    pub fn replica_mut(&mut self) -> Option<&mut Replica> {
        self.room.replica.as_mut()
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
    pub fn error(&self, now: Duration) -> Option<NetError> {
        Some(match self.farewell {
            _ if self.failure.is_some() => return self.failure.clone(),
            Some(DisconnectReason::Full) => NetError::Full,
            Some(DisconnectReason::TurnedAway) => NetError::TurnedAway,
            Some(DisconnectReason::Removed) => NetError::Removed,
            Some(DisconnectReason::Replaced) => NetError::Replaced,
            Some(DisconnectReason::Closed) => NetError::Closed,
            None if self.approach.has_found_the_host() => {
                return (now >= self.heard + HOST_LOST).then_some(NetError::Silent);
            }
            None if now < KNOCKING => return None,
            None => match &self.other_build {
                Some(build) => NetError::OtherBuild(build.clone()),
                None => NetError::WrongCode(self.approach.code.clone()),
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
    pub fn handle_packet(&mut self, now: Duration, payload: &Value) {
        self.other_build = packets::other_build(payload).or(self.other_build.take());
        for packet in packets::packets(payload) {
            match (&mut self.seal, packet) {
                (None, packet) => self.seal = self.approach.handle_packet(&packet),
                (Some(seal), Packet::Sealed(session, number, sealed))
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

    fn take(&mut self, down: HostUpdate) {
        self.held_as = None;
        match down {
            HostUpdate::Held(number) => self.held_as = Some(number),
            HostUpdate::Chunks(epoch, chunks) if epoch == self.room.epoch => {
                let taken = chunks
                    .iter()
                    .try_for_each(|chunk| self.download.take(chunk));
                self.failure = self.failure.take().or(taken.err());
            }
            HostUpdate::Wait | HostUpdate::Chunks(..) => {}
            HostUpdate::Farewell(farewell) => _ = self.farewell.get_or_insert(farewell),
            HostUpdate::Piece(piece) => match self.transfers.take(piece) {
                Some(Transfer::Update(update)) => _ = self.room.update(update),
                Some(Transfer::Welcome { epoch, origin })
                    if epoch > self.room.epoch && origin.is_valid() =>
                {
                    (self.room, self.origin, self.is_unloaded) =
                        (Room::of(epoch), Some(origin), true);
                    self.download.stop();
                }
                _ => {}
            },
        }
    }

    /// The payload to broadcast, if one is due.
    pub fn transmit(&mut self, now: Duration) -> Option<Value> {
        if !self.beat.beats(now) {
            return None;
        }
        let Some(seal) = &mut self.seal else {
            return packets::envelope(&[self.approach.packet()]);
        };
        let Room {
            epoch,
            setup,
            version,
            replica,
            ..
        } = &self.room;
        let up = GuestUpdate {
            epoch: *epoch,
            is_ready: setup.is_some(),
            version: *version,
            receipt: self.transfers.receipt.clone(),
            first: replica.as_ref().map_or(0, |replica| replica.first),
            inputs: replica
                .iter()
                .flat_map(|replica| &replica.unplayed)
                .copied()
                .collect(),
            wanted: self.download.wanted_chunks(),
            is_leaving: self.is_leaving || self.farewell.is_some() || self.failure.is_some(),
        };
        packets::envelope(&[seal.seal(&up)?])
    }
}
