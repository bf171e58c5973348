//! From a code to a seal that is shared with the host whose code it is.

use std::collections::BTreeSet;

use crate::code::Code;
use crate::letters::Letter;
use crate::sealing::{Greeting, Identity, PublicKey, Seal};

/// Between two of the guest's own broadcasts, since each costs a password hash.
const MOST_CHECKS: usize = 2;

pub(super) struct Approach {
    pub code: Code,
    identity: Identity,
    /// Keys that were offered and don't fit the code.
    false_keys: BTreeSet<PublicKey>,
    checks: usize,
    greeting: Option<Greeting>,
}

impl Approach {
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

    /// The seal, if `letter` completes the handshake.
    pub fn hear(&mut self, letter: &Letter) -> Option<Seal> {
        match (letter, &mut self.greeting) {
            (Letter::Here(key), None)
                if self.checks < MOST_CHECKS && !self.false_keys.contains(key) =>
            {
                self.checks += 1;
                match Code::of(key) == self.code {
                    true => self.greeting = Greeting::begin(&self.identity, key),
                    false => _ = self.false_keys.insert(*key),
                }
                None
            }
            (Letter::Answer(session, answer), Some(greeting)) if *session == greeting.session => {
                greeting.finish(answer)
            }
            _ => None,
        }
    }

    pub fn letter(&mut self) -> Letter {
        self.checks = 0;
        self.greeting
            .as_ref()
            .map_or(Letter::Knock, |greeting| greeting.hello.clone())
    }
}
