//! What a script can say must be true at some point in a run.

use std::fmt;

use serde::Deserialize;

use crate::ids::KindId;
use crate::values::flags::Flags;

/// An object is named by its id in the room, by `"player"`, or by a kind for the oldest of that kind.
#[derive(Clone, Debug, Deserialize)]
pub enum Expectation {
    Won,
    Lost,
    Playing,
    /// The players are in the room with this id.
    Room(String),
    /// Some toast so far has held this text.
    Toast(String),
    /// Something that the player is shown, on their HUD or as a label, menu, prompt, objective or caption, holds this text.
    Hud(String),
    /// Some recent line of a mod's log holds this text.
    Log(String),
    /// This sound, as `mod:name`, has been played.
    Sound(String),
    /// These story flags hold.
    Flags(Flags),
    /// This object's switch is so.
    On(String),
    Off(String),
    /// A published value, as `mod:name`.
    Value(String, Bound),
    /// How many objects there are of a kind.
    Count(KindId, Bound),
    Health(String, Bound),
    /// Metres over the ground between two objects.
    Distance(String, String, Bound),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Bound {
    /// To a thousandth.
    Is(f64),
    AtLeast(f64),
    AtMost(f64),
    Between(f64, f64),
}

impl Bound {
    pub fn allows(self, number: f64) -> bool {
        const SLACK: f64 = 0.0005;
        let (low, high) = match self {
            Self::Is(exact) => (exact, exact),
            Self::AtLeast(low) => (low, f64::INFINITY),
            Self::AtMost(high) => (f64::NEG_INFINITY, high),
            Self::Between(low, high) => (low, high),
        };
        (low - SLACK..=high + SLACK).contains(&number)
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(exact) => write!(f, "{exact}"),
            Self::AtLeast(low) => write!(f, "at least {low}"),
            Self::AtMost(high) => write!(f, "at most {high}"),
            Self::Between(low, high) => write!(f, "from {low} to {high}"),
        }
    }
}
