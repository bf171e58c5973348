//! From a code to a seal that is shared with the host whose code it is.

use std::collections::BTreeSet;

use crate::protocol::code::Code;
use crate::protocol::encryption::{GuestHello, Identity, PublicKey, SecureChannel};
use crate::protocol::packets::Packet;

/// Between two of the guest's own broadcasts, since each costs a password hash.
const MOST_CHECKS: usize = 2;

pub(super) struct Handshake {
    pub code: Code,
    identity: Identity,
    /// Keys that were offered and don't fit the code.
    false_keys: BTreeSet<PublicKey>,
    checks: usize,
    greeting: Option<GuestHello>,
}

impl Handshake {
    pub fn new(code: Code, identity: Identity) -> Self {
        Self {
            code,
            identity,
            false_keys: BTreeSet::new(),
            checks: 0,
            greeting: None,
        }
    }

    pub fn has_found_the_host(&self) -> bool {
        self.greeting.is_some()
    }

    /// The seal, if `packet` completes the handshake.
    pub fn handle_packet(&mut self, packet: &Packet) -> Option<SecureChannel> {
        match (packet, &mut self.greeting) {
            (Packet::Here(key), None)
                if self.checks < MOST_CHECKS && !self.false_keys.contains(key) =>
            {
                self.checks += 1;
                match Code::of(key) == self.code {
                    true => self.greeting = GuestHello::begin(&self.identity, key),
                    false => _ = self.false_keys.insert(*key),
                }
                None
            }
            (Packet::Answer(session, answer), Some(greeting)) if *session == greeting.session => {
                greeting.finish(answer)
            }
            _ => None,
        }
    }

    pub fn packet(&mut self) -> Packet {
        self.checks = 0;
        self.greeting
            .as_ref()
            .map_or(Packet::Knock, |greeting| greeting.hello.clone())
    }
}
