//! The side that runs the world. It is told the time and what has been heard, and says what to send.

mod cell_versions;
mod handshakes;
pub(crate) mod hosting;
mod input_queue;
mod mod_server;
mod peer;
mod roster;

use std::sync::Arc;
use std::time::Duration;

use playthrough::{Origin, Playthrough};
use serde_json::Value;
use sim::{Input, SeatChange};

use cell_versions::CellVersions;
use handshakes::Handshakes;
use mod_server::{IDLE_BUDGET, ModServer, PLAYING_BUDGET};
use peer::{Peer, Status};
use roster::Roster;
pub use roster::RosterEvent;

use crate::protocol::code::Code;
use crate::protocol::packets;
use crate::protocol::packets::{DisconnectReason, HostUpdate, Pacing, Packet, Transfer, Update};
use crate::protocol::timing::{BEAT_TICKS, Ticker, duration_of, metered_ticks};

pub struct Host {
    code: Code,
    door: Handshakes,
    roster: Roster,
    /// What this epoch is played with.
    origin: Option<Arc<Origin>>,
    /// How many journeys its players had made. One can lead to a new copy of the same room.
    journeys: u32,
    epoch: u32,
    ledger: CellVersions,
    mods: ModServer,
    beat: Ticker,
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
        let door = Handshakes::new();
        Self {
            code: Code::of(&door.keys.public),
            door,
            roster: Roster::new(plays),
            origin: None,
            journeys: 0,
            epoch: 0,
            ledger: CellVersions::default(),
            mods: ModServer::default(),
            beat: Ticker::of_broadcasts(),
            is_metered,
            uplinks: Vec::new(),
            is_closing: false,
        }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    pub fn members(&self, now: Duration) -> Vec<Member> {
        let members = self.roster.peers.iter().filter_map(|peer| {
            let presence = match (peer.is_away(now), peer.is_ready) {
                (true, _) => Presence::Away,
                (false, true) => Presence::Here,
                (false, false) => Presence::Loading,
            };
            Some(Member {
                number: peer.number()?,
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
    pub fn news(&mut self) -> Option<RosterEvent> {
        self.roster.news.pop_front()
    }

    /// The guest with this number is told so, and can't come back.
    pub fn remove(&mut self, now: Duration, number: usize) {
        self.roster.remove(now, number);
    }

    /// The numbers of those who wait to be let in, as all newcomers do once a guest has been removed.
    pub fn newcomers(&self) -> Vec<usize> {
        self.roster.held().collect()
    }

    pub fn answer_newcomer(&mut self, now: Duration, number: usize, lets_in: bool) {
        self.roster.answer(now, number, lets_in);
    }

    /// From now on, each guest is told that it is over, once they have the world as it ended.
    pub fn close(&mut self) {
        self.is_closing = true;
    }

    /// Whether every guest who can be heard has said that they are going.
    pub fn is_deserted(&self, now: Duration) -> bool {
        self.roster
            .peers
            .iter()
            .all(|peer| peer.is_leaving || peer.is_away(now))
    }

    /// A broadcast's payload, which may be anything at all.
    pub fn handle_packet(&mut self, now: Duration, payload: &Value) {
        if let Some(build) = packets::other_build(payload) {
            self.roster.reject(build);
            // So that they hear an envelope of ours, and can tell.
            self.door.knock();
        }
        for packet in packets::packets(payload) {
            match packet {
                Packet::Knock => self.door.knock(),
                Packet::Hello(hello) => self.door.hello(&hello),
                Packet::Sealed(session, number, sealed) => {
                    if let Some(peer) = self
                        .roster
                        .peers
                        .iter_mut()
                        .find(|peer| peer.seal.session == session)
                    {
                        if let Some(up) = peer.seal.open(number, &sealed) {
                            peer.handle_packet(now, up, self.epoch);
                        }
                    } else if self.roster.has_standing_room()
                        && let Some((seal, key)) = self.door.admit(session, number, &sealed)
                    {
                        self.roster.peers.push(Peer::new(seal, key, now));
                    }
                }
                Packet::Here(_) | Packet::Answer(..) => {}
            }
        }
    }

    /// One tick, with the guests' inputs and the host's `own`, if it plays.
    pub fn step(&mut self, playthrough: &mut Playthrough, own: Option<Input>) {
        self.follow_room(playthrough);
        let world = playthrough.world();
        let seat_changes = self.roster.seat(world);
        let staying = world
            .players
            .iter()
            .enumerate()
            .filter(|(seat, _)| !seat_changes.contains(&SeatChange::Leave(*seat)));
        let inputs = staying.map(|(seat, player)| {
            let gaze = player.input.gaze;
            match self
                .roster
                .peers
                .iter_mut()
                .find(|peer| peer.body == Some(player.body))
            {
                Some(peer) => peer.queue.take(gaze),
                None => own.filter(|_| seat == 0).unwrap_or(Input::idle(gaze)),
            }
        });
        let inputs: Vec<_> = inputs.collect();
        playthrough.reseat_and_step(&seat_changes, &inputs);
    }

    /// Begins an epoch, if the room or its mods are not as they were.
    fn follow_room(&mut self, playthrough: &Playthrough) {
        let origin = &playthrough.setup().origin;
        let journeys = playthrough.world().travel.journeys;
        let has_travelled = std::mem::replace(&mut self.journeys, journeys) != journeys;
        // An edit to a texture or a sound leaves the origin as it was.
        let has_new_files = self.mods.follow(playthrough.setup());
        if self
            .origin
            .replace(origin.clone())
            .is_none_or(|old| !Arc::ptr_eq(&old, origin) && old != *origin)
            || has_travelled
            || has_new_files
        {
            (self.epoch, self.ledger) = (self.epoch + 1, CellVersions::default());
            self.roster.peers.iter_mut().for_each(Peer::begin_epoch);
        }
    }

    /// The payload to broadcast, if one is due. `playthrough` may be another than last time.
    pub fn transmit(&mut self, now: Duration, playthrough: &Playthrough) -> Option<Value> {
        if !self.beat.beats(now) {
            return None;
        }
        self.follow_room(playthrough);
        self.roster.review(now);
        let (world, setup) = (playthrough.world(), playthrough.setup());
        if self.roster.staying().any(|peer| peer.is_ready) {
            self.ledger.follow(world.cells(&setup.layout));
        }
        let (own_ticks, ticks) = match self.is_metered {
            true => metered_ticks(self.roster.staying().count()),
            false => (BEAT_TICKS, BEAT_TICKS),
        };
        self.beat.period = duration_of(own_ticks);
        self.mods.hash_some();
        let is_anyone_playing = self.roster.staying().any(|peer| peer.is_ready);
        let fetching = self
            .roster
            .staying()
            .filter(|peer| !peer.requests.is_empty())
            .count();
        let budget = if is_anyone_playing {
            PLAYING_BUDGET
        } else {
            IDLE_BUDGET
        } / fetching.max(1);
        let (epoch, mut packets) = (self.epoch, self.door.packets());
        for peer in &mut self.roster.peers {
            let seat = peer
                .body
                .filter(|_| peer.is_ready)
                .and_then(|body| world.seat_of(body));
            let has_it_all = seat.is_none() || peer.version == self.ledger.version;
            let down = match (peer.status, seat) {
                (Status::Parting(_, farewell), _) => HostUpdate::Farewell(farewell),
                _ if self.is_closing && has_it_all => {
                    HostUpdate::Farewell(DisconnectReason::Closed)
                }
                (Status::Staying(_), Some(seat)) => HostUpdate::Piece(peer.transfers.next(|| {
                    let changes = self.ledger.changes(peer.version);
                    Transfer::Update(Update {
                        epoch,
                        seat,
                        played: peer.queue.played(),
                        changes,
                    })
                })),
                (Status::Staying(_), None) if !peer.is_welcomed => {
                    HostUpdate::Piece(peer.transfers.next(|| Transfer::Welcome {
                        epoch,
                        origin: setup.origin.clone(),
                    }))
                }
                (Status::Staying(_), None) if !peer.requests.is_empty() => HostUpdate::Chunks(
                    epoch,
                    self.mods.serve(&mut peer.requests, setup, budget, now),
                ),
                (Status::Held(number), _) => HostUpdate::Held(number),
                _ => HostUpdate::Wait,
            };
            let uplink = peer.number().filter(|number| self.uplinks.contains(number));
            packets.extend(peer.seal.seal(&(Pacing { ticks, uplink }, down)));
        }
        packets::envelope(&packets)
    }
}
