//! Where the bot has got stuck, and what it was trying to reach.

use std::fmt;

use content::Problem;
use glam::Vec3;
use playthrough::Rounded;
use serde::Serialize;

/// As `playtest --json` prints it. Programs rely on these names: add, never change.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stuck {
    pub at: [Rounded; 3],
    /// A foe's id, or a goal's name, in words.
    pub wanted: String,
    pub wanted_at: [Rounded; 3],
}

impl Stuck {
    pub(crate) fn new(at: Vec3, wanted: String, wanted_at: Vec3) -> Self {
        let tenths = |place: Vec3| {
            place
                .to_array()
                .map(|metres| Rounded::from((metres * 10.0).round() / 10.0))
        };
        Self {
            at: tenths(at),
            wanted,
            wanted_at: tenths(wanted_at),
        }
    }

    pub fn problem(&self) -> Problem {
        Problem::warning(self.to_string()).help("`check` finds what can't be reached, and the editor can draw where there is room to walk")
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |[x, y, z]: [Rounded; 3]| format!("({x}, {y}, {z})");
        let (here, there) = (place(self.at), place(self.wanted_at));
        write!(
            f,
            "the bot is stuck at {here}, trying to reach {} at {there}",
            self.wanted
        )
    }
}
