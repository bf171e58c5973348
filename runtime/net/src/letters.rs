//! What a host and its guests say to each other. Any of it may be lost, so each thing is said again
//! until the other side shows that it has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use playthrough::Origin;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::{Cell, Input};

use crate::realtime::limits::MESSAGE_BYTES;
use crate::sealing::{PublicKey, Session};

/// In one room, a host who plays among them.
pub const MOST_PLAYERS: usize = 4;
/// That a guest has made and not yet seen played: two seconds' worth.
pub(crate) const MOST_INPUTS: usize = 120;
/// The release, and a hash of its sources. These types, and the simulation's that they hold, cross
/// by their order, so builds that differ can't mix.
pub const BUILD: &str = env!("NIGHTFALLS_BUILD");
/// In one broadcast.
const MOST_LETTERS: usize = 64;
/// Of every broadcast of ours.
pub(crate) const EVENT: &str = "play";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Letter {
    /// A newcomer asks for the host's key.
    Knock,
    Here(PublicKey),
    Hello(Vec<u8>),
    Answer(Session, Vec<u8>),
    /// An [`Up`] or a [`Down`], and its number.
    Sealed(Session, u64, #[serde(with = "serde_bytes")] Vec<u8>),
}

/// From a guest.
#[derive(Serialize, Deserialize)]
pub(crate) struct Up {
    /// That of the latest welcome that it has, and whether it has loaded that room.
    pub epoch: u32,
    pub is_ready: bool,
    /// Of the cells that it has.
    pub version: u64,
    pub receipt: Receipt,
    /// The number of the first of `inputs`.
    pub first: u64,
    pub inputs: Vec<Input>,
    pub is_leaving: bool,
}

/// Which pieces of a parcel have come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Receipt(pub u64, pub Vec<bool>);

/// From the host, which sends it with the [`Pacing`] for that guest.
#[derive(Serialize, Deserialize)]
pub(crate) enum Down {
    /// There is nothing to show yet.
    Wait,
    Piece(Piece),
    Farewell(Farewell),
}

/// How often a guest is to send, and where.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Pacing {
    /// Between its broadcasts.
    pub ticks: u8,
    /// The number of a channel that only the host listens to, if it is to use one.
    pub uplink: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Piece {
    pub parcel: u64,
    pub place: usize,
    pub count: usize,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Farewell {
    Full,
    Removed,
    Replaced,
    /// The host has stopped, or the guest asked to go.
    Closed,
}

/// Each time that the room or its mods change, a new epoch begins.
#[derive(Serialize, Deserialize)]
pub(crate) enum Parcel {
    Welcome { epoch: u32, origin: Arc<Origin> },
    Update(Update),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Update {
    pub epoch: u32,
    pub seat: usize,
    /// How many of the guest's inputs have been played.
    pub played: u64,
    pub changes: Changes,
}

/// All that takes the cells from the version `since`, or any later, to `version`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Changes {
    /// With 0, these are all the cells that there are.
    pub since: u64,
    pub version: u64,
    /// `None` for one that has gone.
    pub cells: BTreeMap<Cell, Option<Vec<u8>>>,
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain values can be written")
}

/// A broadcast's payload, unless there is nothing to say.
pub(crate) fn envelope(letters: &[Letter]) -> Option<Value> {
    let text = BASE64_STANDARD.encode(encode(&letters));
    (!letters.is_empty()).then(|| json!({ "version": BUILD, "letters": text }))
}

/// The name of the build that sent it, fit to be shown, unless that is this one.
pub(crate) fn other_build(payload: &Value) -> Option<String> {
    let build = payload["version"].as_str()?;
    (build != BUILD).then(|| content::brief(build, 40))
}

/// None, if it is not a sound envelope of this build's.
pub(crate) fn letters(payload: &Value) -> Vec<Letter> {
    let text = payload["letters"]
        .as_str()
        .filter(|text| text.len() <= MESSAGE_BYTES && payload["version"] == BUILD);
    let bytes = text.and_then(|text| BASE64_STANDARD.decode(text).ok());
    let letters = bytes.and_then(|bytes| postcard::from_bytes::<Vec<Letter>>(&bytes).ok());
    letters
        .filter(|letters| letters.len() <= MOST_LETTERS)
        .unwrap_or_default()
}
