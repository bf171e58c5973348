//! Feeds spoilt files and messages to the readers that we wrote, and plays whatever they accept.
//! A finding is a panic, a hang or a runaway allocation.

mod archives;
mod changes;
mod games;
mod mangling;
mod network;
mod recipes;
mod records;
mod rooms;
mod sharing;

pub use mangling::Dice;

pub struct Reader {
    pub name: &'static str,
    /// Sound inputs, made from the shipped mods and the examples.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Makes one small change that is likely to get past the syntax.
    pub mangle: fn(&[u8], &mut Dice) -> Vec<u8>,
    /// Says whether it was accepted.
    pub read: fn(&[u8]) -> bool,
}

pub const READERS: [Reader; 15] = [
    rooms::ROOMS,
    rooms::KINDS,
    changes::PATCHES,
    changes::TRANSLATIONS,
    changes::SCRIPTS,
    sharing::SIGNATURES,
    sharing::INDEXES,
    sharing::PAGES,
    recipes::RECIPES,
    recipes::IMPORTS,
    archives::ARCHIVES,
    records::REPLAYS,
    records::SAVES,
    network::MESSAGES,
    network::WORLDS,
];
