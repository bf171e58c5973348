//! The protocol's messages: JSON objects in version 1.0.0, and in 2.0.0 JSON arrays, or bytes for
//! a broadcast.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message as Frame;

/// The first byte of a binary broadcast: from a client, and to one.
const PUSHED: u8 = 3;
const DELIVERED: u8 = 4;
/// How a binary broadcast says that its payload is JSON.
const JSON: u8 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Version {
    One,
    Two,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Message {
    pub topic: String,
    pub event: String,
    pub payload: Value,
    /// The sender's name for it, which a reply repeats.
    #[serde(default, rename = "ref")]
    pub reference: Value,
    /// The `ref` of the message that joined its topic.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub join_ref: Value,
    /// For a broadcast that came as bytes. Its `payload` is null unless those were JSON.
    #[serde(skip)]
    binary: Option<Vec<u8>>,
}

impl Message {
    pub fn new(topic: &str, event: &str, payload: Value) -> Self {
        Self {
            topic: topic.into(),
            event: event.into(),
            payload,
            ..Self::default()
        }
    }

    pub fn broadcast(topic: &str, event: &str, payload: Value) -> Self {
        Self::new(
            topic,
            "broadcast",
            json!({ "type": "broadcast", "event": event, "payload": payload }),
        )
    }

    /// Another on its topic, with its references.
    pub fn follow_up(&self, event: &str, payload: Value) -> Self {
        Self {
            reference: self.reference.clone(),
            join_ref: self.join_ref.clone(),
            ..Self::new(&self.topic, event, payload)
        }
    }

    pub fn reply(&self, answer: Result<Value, &str>) -> Self {
        self.follow_up(
            "phx_reply",
            match answer {
                Ok(response) => json!({ "status": "ok", "response": response }),
                Err(reason) => json!({ "status": "error", "response": { "reason": reason } }),
            },
        )
    }

    pub fn read(frame: &Frame, version: Version) -> Option<Self> {
        match (frame, version) {
            (Frame::Text(text), Version::One) => serde_json::from_str(text).ok(),
            (Frame::Text(text), Version::Two) => {
                let (join_ref, reference, topic, event, payload) =
                    serde_json::from_str(text).ok()?;
                Some(Self {
                    topic,
                    event,
                    payload,
                    reference,
                    join_ref,
                    binary: None,
                })
            }
            (Frame::Binary(bytes), Version::Two) => Self::read_pushed(bytes),
            _ => None,
        }
    }

    /// The lengths of five fields and the payload's encoding, then those fields, then the payload.
    fn read_pushed(bytes: &[u8]) -> Option<Self> {
        let (&[PUSHED, ref lengths @ .., encoding], mut rest) = bytes.split_first_chunk::<7>()?
        else {
            return None;
        };
        let fields =
            lengths.map(|length| str::from_utf8(rest.split_off(..usize::from(length))?).ok());
        let [
            Some(join_ref),
            Some(reference),
            Some(topic),
            Some(event),
            Some(_),
        ] = fields
        else {
            return None;
        };
        let head = [DELIVERED, topic.len() as u8, event.len() as u8, 0, encoding];
        let message = match encoding {
            JSON => Self::broadcast(topic, event, serde_json::from_slice(rest).ok()?),
            _ => Self::new(topic, "broadcast", Value::Null),
        };
        Some(Self {
            reference: reference.into(),
            join_ref: join_ref.into(),
            binary: Some([&head, topic.as_bytes(), event.as_bytes(), rest].concat()),
            ..message
        })
    }

    /// `None` for a payload of bytes, which version 1.0.0 can't carry.
    pub fn write(&self, version: Version) -> Option<Frame> {
        let Self {
            topic,
            event,
            payload,
            reference,
            join_ref,
            binary,
        } = self;
        let text = match (version, binary) {
            (Version::Two, Some(bytes)) => return Some(Frame::binary(bytes.clone())),
            (Version::One, Some(_)) if payload.is_null() => return None,
            (Version::One, _) => serde_json::to_string(self),
            (Version::Two, None) => {
                serde_json::to_string(&(join_ref, reference, topic, event, payload))
            }
        };
        text.ok().map(Frame::text)
    }
}
