//! Why co-op couldn't begin, or has ended, in words for the player.

use content::{Problem, brief};
use playthrough::Mismatch;

use crate::protocol::code::Code;
use crate::protocol::packets::{BUILD, MOST_PLAYERS};
use crate::protocol::timing::HOST_LOST;

/// The most of a host's mods that are named in one message.
const MOST_NAMED: usize = 12;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NetError {
    #[error("can't reach the relay at {0}: {1}")]
    Unreachable(String, String),
    #[error("the relay at {0} rejected the key")]
    KeyRejected(String),
    #[error("the relay at {0} refused the channel: {1}")]
    Refused(String, String),
    #[error("the relay at {0} took the connection, but didn't answer in {1} seconds")]
    Unanswered(String, u64),
    #[error("the relay at {0} closed the channel: {1}")]
    CutOff(String, String),
    #[error("can't listen on {0}: {1}")]
    CantListen(String, String),
    #[error("no one is hosting with the code {0} on this relay")]
    WrongCode(Code),
    #[error("the host has Night Falls {0}, and this is {BUILD}")]
    OtherBuild(String),
    #[error("that room is full: it has {MOST_PLAYERS} players")]
    Full,
    #[error("the host's mods aren't all here: {}", listed(.0))]
    Mods(Vec<Mismatch>),
    #[error("the host's room can't be loaded: {0}")]
    Room(String),
    #[error("the host has removed you from the room")]
    Removed,
    #[error("the host hasn't let you in")]
    TurnedAway,
    #[error("you have joined again from elsewhere, so this game is over")]
    Replaced,
    #[error("the host has ended the game")]
    Closed,
    #[error("the host has gone: nothing has come from them for {} seconds", HOST_LOST.as_secs())]
    Silent,
}

fn listed(mismatches: &[Mismatch]) -> String {
    let named = mismatches
        .iter()
        .take(MOST_NAMED)
        .map(|Mismatch { wanted, found }| match found {
            None => format!("{wanted} is missing or disabled"),
            Some(found) if *found == wanted.version => format!("{wanted} has different files here"),
            Some(found) => format!("{wanted} is {} here", brief(found, 64)),
        });
    let more = (mismatches.len() > MOST_NAMED)
        .then(|| format!("and {} more", mismatches.len() - MOST_NAMED));
    named.chain(more).collect::<Vec<_>>().join("; ")
}

impl NetError {
    /// What `mod install` should be given to mend it. Each is an id and a version in the player's
    /// own indexes, never a place that the host has named.
    pub fn installs(&self) -> Vec<String> {
        let Self::Mods(mismatches) = self else {
            return Vec::new();
        };
        let is_plain = |sign: char| sign.is_ascii_alphanumeric() || ".-+".contains(sign);
        let others = mismatches.iter().filter(|Mismatch { wanted, found }| {
            found.as_ref() != Some(&wanted.version) && wanted.version.chars().all(is_plain)
        });
        others
            .map(|Mismatch { wanted, .. }| format!("{}@{}", wanted.id, wanted.version))
            .collect()
    }

    pub fn problem(&self) -> Problem {
        let (problem, installs) = (Problem::error(self.to_string()), self.installs().join(" "));
        match self {
            Self::Unreachable(..) => problem.help("check the address, and that the relay is running and open to you"),
            Self::KeyRejected(_) => problem.help("use the project's publishable key, in `NIGHTFALLS_RELAY_KEY` or as `key` in `co-op.ron`"),
            Self::CantListen(..) => problem.help("give another address or port"),
            Self::WrongCode(_) => problem.help("check the code, and that you both use the same relay"),
            Self::Refused(..) => problem.help("the address is right; fix what the relay reports (on Supabase, in the project's Realtime settings), or try again"),
            Self::Unanswered(..) => problem.help("try again; a Supabase project that has been paused must first be restored"),
            Self::CutOff(..) => problem.help("a Supabase project's limits are shared by all its users; wait a minute, or use a relay of your own"),
            Self::OtherBuild(_) => problem.help("play with the same release, or build from the same sources"),
            Self::Mods(_) if installs.is_empty() => problem.help("join again and take the host's copy, as `join --yes` does"),
            Self::Mods(_) => problem.help(format!("run `nightfalls mod install {installs}`, or join again and take the host's copy, as `join --yes` does")),
            Self::Silent => problem.help("if they are still hosting, join again with the same code"),
            Self::Full | Self::Room(_) | Self::Removed | Self::TurnedAway | Self::Replaced | Self::Closed => problem,
        }
    }
}
