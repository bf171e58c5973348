//! All that the host knows of one guest.

use std::time::Duration;

use sim::ObjectId;

use super::input_queue::Queue;
use super::mod_server::Requests;
use crate::protocol::encryption::{PublicKey, SecureChannel};
use crate::protocol::packets::{DisconnectReason, GuestUpdate, MOST_INPUTS};
use crate::protocol::timing::AWAY;
use crate::protocol::transfers::Sender;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// Since then. It isn't settled yet whether they may stay.
    Arriving(Duration),
    /// A newcomer who waits for the host's yes, with a number of their own.
    Held(usize),
    /// With the number that the host knows them by.
    Staying(usize),
    /// Since then. They are being told why.
    Parting(Duration, DisconnectReason),
}

pub(super) struct Peer {
    pub seal: SecureChannel,
    pub key: PublicKey,
    pub status: Status,
    pub heard: Duration,
    /// Whether they have this epoch's welcome, and have loaded its room.
    pub is_welcomed: bool,
    pub is_ready: bool,
    /// The version of the world's cells that the guest has.
    pub version: u64,
    pub body: Option<ObjectId>,
    pub queue: Queue,
    pub transfers: Sender,
    pub requests: Requests,
    pub is_leaving: bool,
}

impl Peer {
    pub fn new(seal: SecureChannel, key: PublicKey, now: Duration) -> Self {
        Self {
            seal,
            key,
            status: Status::Arriving(now),
            heard: now,
            is_welcomed: false,
            is_ready: false,
            version: 0,
            body: None,
            queue: Queue::default(),
            transfers: Sender::default(),
            requests: Requests::default(),
            is_leaving: false,
        }
    }

    /// `None` unless they are staying.
    pub fn number(&self) -> Option<usize> {
        match self.status {
            Status::Staying(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_away(&self, now: Duration) -> bool {
        now >= self.heard + AWAY
    }

    /// Inputs are all that it changes of the game.
    pub fn handle_packet(&mut self, now: Duration, up: GuestUpdate, epoch: u32) {
        (self.heard, self.is_leaving) = (now, self.is_leaving || up.is_leaving);
        self.transfers.handle_packet(up.receipt);
        self.is_welcomed = up.epoch == epoch;
        self.is_ready = self.is_welcomed && up.is_ready;
        self.requests.ask_for(if self.is_welcomed {
            up.wanted
        } else {
            Vec::new()
        });
        self.version = if self.is_ready { up.version } else { 0 };
        if self.is_ready && up.inputs.len() <= MOST_INPUTS {
            self.queue.add(up.first, &up.inputs);
        }
    }

    pub fn begin_epoch(&mut self) {
        (self.is_welcomed, self.is_ready, self.version) = (false, false, 0);
        (self.queue, self.requests) = Default::default();
    }
}
