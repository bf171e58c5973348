//! How mods talk to one another without depending on one another. A message is any serde value,
//! sent as CBOR, and a mod can send 64 KiB in one call.
//!
//! A topic should begin with the id of the mod that defines it, as in `waves:began`.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::host::messages as host;
use crate::{log, state};

/// What one mod has sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Message<T> {
    /// The id of the mod that sent it.
    pub sender: String,
    /// What it says.
    pub body: T,
}

/// Sends a message to every mod that asks for `topic` in the next tick, this one included.
pub fn send(topic: &str, body: &impl Serialize) {
    host::send(topic, &state::write(body));
}

/// The messages on this topic since the last tick. One that isn't a `T` is logged and passed over,
/// so that another mod's mistake can't stop this one.
pub fn received<T: DeserializeOwned>(topic: &str) -> Vec<Message<T>> {
    let (mut messages, mut misfit) = (Vec::new(), None);
    for host::Message { sender, body } in host::received(topic) {
        match ciborium::from_reader(body.as_slice()) {
            Ok(body) => messages.push(Message { sender, body }),
            Err(error) => misfit = Some((sender, error)),
        }
    }
    if let Some((sender, error)) = misfit {
        log!(
            "passed over a message from `{sender}` on `{topic}`: {}",
            state::reason(error)
        );
    }
    messages
}
