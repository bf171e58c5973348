//! What a host and its guests say to each other. Any of it may be lost, so each thing is said again
//! until the other side shows that it has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use playthrough::Origin;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::{Cell, Input};

use super::encryption::{PublicKey, SessionId};
use super::mod_files::{Chunk, ChunkId};
use crate::limits::MESSAGE_BYTES;

/// In one room, a host who plays among them.
pub const MOST_PLAYERS: usize = 4;
/// That a guest has made and not yet seen played: two seconds' worth.
pub(crate) const MOST_INPUTS: usize = 120;
/// The release, and a hash of its sources. These types, and the simulation's that they hold, cross
/// by their order, so builds that differ can't mix.
pub const BUILD: &str = env!("NIGHTFALLS_BUILD");
/// In one broadcast.
const MOST_LETTERS: usize = 64;
/// The event name of all our broadcasts.
pub(crate) const EVENT: &str = "play";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Packet {
    /// A newcomer asks for the host's key.
    Knock,
    Here(PublicKey),
    Hello(Vec<u8>),
    Answer(SessionId, Vec<u8>),
    /// An [`GuestUpdate`] or a [`HostUpdate`], and its number.
    Sealed(SessionId, u64, #[serde(with = "serde_bytes")] Vec<u8>),
}

/// From a guest.
#[derive(Serialize, Deserialize)]
pub(crate) struct GuestUpdate {
    /// That of the latest welcome that it has, and whether it has loaded that room.
    pub epoch: u32,
    pub is_ready: bool,
    /// The version of the world's cells that the guest has.
    pub version: u64,
    pub receipt: Ack,
    /// The number of the first of `inputs`.
    pub first: u64,
    pub inputs: Vec<Input>,
    /// Of the host's mods.
    pub wanted: Vec<ChunkId>,
    pub is_leaving: bool,
}

/// Which pieces of a transfer have come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ack(pub u64, pub Vec<bool>);

/// From the host, which sends it with the [`Pacing`] for that guest.
#[derive(Serialize, Deserialize)]
pub(crate) enum HostUpdate {
    /// There is nothing to show yet.
    Wait,
    /// The host's player must let them in first, and knows them by this number.
    Held(usize),
    Piece(Fragment),
    /// Of that epoch's mods.
    Chunks(u32, Vec<Chunk>),
    Farewell(DisconnectReason),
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
pub(crate) struct Fragment {
    pub transfer: u64,
    pub place: usize,
    pub count: usize,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum DisconnectReason {
    Full,
    Removed,
    /// A newcomer whom the host hasn't let in.
    TurnedAway,
    Replaced,
    /// The host has stopped, or the guest asked to go.
    Closed,
}

/// Each time that the room or its mods change, a new epoch begins.
#[derive(Serialize, Deserialize)]
pub(crate) enum Transfer {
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
pub(crate) fn envelope(packets: &[Packet]) -> Option<Value> {
    let text = BASE64_STANDARD.encode(encode(&packets));
    (!packets.is_empty()).then(|| json!({ "version": BUILD, "letters": text }))
}

/// The name of the build that sent it, fit to be shown, unless that is this one.
pub(crate) fn other_build(payload: &Value) -> Option<String> {
    let build = payload["version"].as_str()?;
    (build != BUILD).then(|| content::brief(build, 40))
}

/// None, if it is not a sound envelope of this build's.
pub(crate) fn packets(payload: &Value) -> Vec<Packet> {
    let text = payload["letters"]
        .as_str()
        .filter(|text| text.len() <= MESSAGE_BYTES && payload["version"] == BUILD);
    let bytes = text.and_then(|text| BASE64_STANDARD.decode(text).ok());
    let packets = bytes.and_then(|bytes| postcard::from_bytes::<Vec<Packet>>(&bytes).ok());
    packets
        .filter(|packets| packets.len() <= MOST_LETTERS)
        .unwrap_or_default()
}
