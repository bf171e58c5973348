//! Newcomers, from their first packet until they have shown that they hold their key.

use std::collections::VecDeque;

use crate::protocol::encryption::{HostKeys, PublicKey, SecureChannel, SessionId, session_of};
use crate::protocol::packets::{GuestUpdate, Packet};

/// Handshakes that are kept half done. Past it, the oldest is forgotten.
const MOST_CALLERS: usize = 128;
/// Between two broadcasts, since each costs some work.
const MOST_ANSWERS: usize = 4;

pub(super) struct Handshakes {
    pub keys: HostKeys,
    callers: VecDeque<(SecureChannel, PublicKey, Packet)>,
    is_knocked: bool,
    /// Hellos that have been heard since the last broadcast, and the answers to the sound ones.
    hellos: usize,
    answers: Vec<Packet>,
}

impl Handshakes {
    pub fn new() -> Self {
        Self {
            keys: HostKeys::random(),
            callers: VecDeque::new(),
            is_knocked: false,
            hellos: 0,
            answers: Vec::new(),
        }
    }

    pub fn knock(&mut self) {
        self.is_knocked = true;
    }

    pub fn hello(&mut self, hello: &[u8]) {
        self.hellos += 1;
        if self.hellos > MOST_ANSWERS {
            return;
        }
        if let Some((.., answer)) = self
            .callers
            .iter()
            .find(|(seal, ..)| Some(seal.session) == session_of(hello))
        {
            self.answers.push(answer.clone());
        } else if let Some(caller) = self.keys.answer(hello) {
            self.answers.push(caller.2.clone());
            self.callers.push_front(caller);
            self.callers.truncate(MOST_CALLERS);
        }
    }

    /// The caller who sealed this, if one did.
    pub fn admit(
        &mut self,
        session: SessionId,
        number: u64,
        sealed: &[u8],
    ) -> Option<(SecureChannel, PublicKey)> {
        let place = self
            .callers
            .iter()
            .position(|(seal, ..)| seal.session == session)?;
        self.callers[place].0.open::<GuestUpdate>(number, sealed)?;
        self.callers.remove(place).map(|(seal, key, _)| (seal, key))
    }

    /// What is to go in the next broadcast.
    pub fn packets(&mut self) -> Vec<Packet> {
        let here = std::mem::take(&mut self.is_knocked).then_some(Packet::Here(self.keys.public));
        self.hellos = 0;
        self.answers.drain(..).chain(here).collect()
    }
}
