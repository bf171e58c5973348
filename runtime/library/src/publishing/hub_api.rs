//! What a hub and the game say to each other over HTTP. Each path is under the hub's address.

use content::{ModId, brief, text};
use semver::Version;
use serde::{Deserialize, Serialize};

use super::records::Board;

pub const FORMAT: u32 = 1;

/// GET gives a [`HubInfo`].
pub const INFO: &str = "api/hub";
/// POST a zip for a [`Published`].
pub const MODS: &str = "api/mods";
/// POST a [`Withdrawal`] for an empty object.
pub const WITHDRAWALS: &str = "api/withdrawals";
/// POST a replay for a [`Ranked`].
pub const RECORDS: &str = "api/records";

/// Headers, percent-encoded: the body's signature, and the sender's name.
pub const SIGNATURE: &str = "x-signature";
pub const NAME: &str = "x-name";

#[derive(Serialize, Deserialize)]
pub struct HubInfo {
    pub format: u32,
    /// Random. A withdrawal names it, so that it can't be passed on to another hub.
    pub id: String,
    pub most_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Published {
    pub id: ModId,
    pub version: Version,
    /// False if the hub had these very bytes already.
    pub is_new: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Withdrawal {
    pub hub: String,
    pub id: ModId,
    pub version: Version,
}

#[derive(Serialize, Deserialize)]
pub struct Ranked {
    pub time: String,
    /// From 1. `None` if its sender has a faster one, or the board is full of faster ones.
    pub rank: Option<usize>,
    pub version: Version,
    pub board: Board,
}

impl Ranked {
    pub fn in_words(&self) -> String {
        let time = brief(&self.time, 12);
        match self.rank {
            Some(rank) => text!("Your time of $time is number $rank.", time, rank),
            None => text!(
                "Your time of $time wins, but isn't kept: you have a faster one, or too many others do.",
                time
            ),
        }
    }
}

/// The body of any answer but a success.
#[derive(Debug, Serialize, Deserialize)]
pub struct Refused {
    /// A word that programs can rely on, such as `unsigned`.
    pub refusal: String,
    pub message: String,
}
