//! What the world remembers, and what the players are to do next. All mods share it.

use std::collections::BTreeSet;

use content::{Flags, limits};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Set at one time. Past it, no more are.
const MOST_FLAGS: usize = 10_000;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Story {
    pub flags: BTreeSet<String>,
    pub objective: Objective,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Objective {
    /// Empty for none.
    pub text: String,
    /// A place that is marked for it.
    pub at: Option<Vec3>,
}

impl Story {
    pub(crate) fn set(&mut self, flags: &Flags) {
        for (name, is_set) in flags.iter() {
            if !is_set {
                self.flags.remove(name);
            } else if self.flags.len() < MOST_FLAGS {
                self.flags.insert(name.into());
            }
        }
    }

    /// Takes an objective from a file, in which an empty one changes nothing.
    pub(crate) fn suggest(&mut self, text: &str) {
        if !text.is_empty() {
            self.objective = Objective {
                text: cut(text),
                at: None,
            };
        }
    }
}

/// As much of a file's text as a player is shown, or a mod is handed.
pub fn cut(text: &str) -> String {
    text[..text.floor_char_boundary(limits::LINE_BYTES)].into()
}
