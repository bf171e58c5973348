//! What a session writes to the user's folders.

use std::path::Path;

use playthrough::{Autosaver, Playthrough, RecordWriter};

#[derive(Default)]
pub enum Storage {
    #[default]
    Nothing,
    /// Replays and bug reports.
    Replays(RecordWriter),
    /// Replays, bug reports and saves.
    Saves(Autosaver),
}

impl Storage {
    pub fn follow(&mut self, playthrough: &mut Playthrough) {
        match self {
            Self::Nothing => {}
            Self::Replays(writer) => writer.follow(playthrough),
            Self::Saves(autosaver) => autosaver.follow(playthrough),
        }
    }

    /// The run is about to be put away, for another in the same room or in `next`.
    pub fn leave(&mut self, playthrough: &mut Playthrough, next: Option<&Path>) {
        match self {
            Self::Nothing => {}
            Self::Replays(writer) => writer.close(),
            Self::Saves(autosaver) => autosaver.leave(playthrough, next),
        }
    }

    pub fn writer(&mut self) -> Option<&mut RecordWriter> {
        match self {
            Self::Nothing => None,
            Self::Replays(writer) => Some(writer),
            Self::Saves(autosaver) => Some(&mut autosaver.record_writer),
        }
    }
}
