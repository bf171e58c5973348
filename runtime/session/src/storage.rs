//! What a session writes to the user's folders.

use std::path::Path;

use library::Home;
use playthrough::{Autosaver, Playthrough, RecordWriter, Written};
use sim::Stores;

#[derive(Default)]
pub enum Storage {
    #[default]
    Nothing,
    /// Replays and bug reports.
    Replays(Box<RecordWriter>),
    /// Replays, bug reports, saves and mods' storage.
    Saves(Box<Autosaver>),
}

impl Storage {
    /// Where it keeps saves, if it does.
    pub fn home(&self) -> Option<&Home> {
        match self {
            Self::Saves(autosaver) => Some(&autosaver.home),
            Self::Nothing | Self::Replays(_) => None,
        }
    }

    pub fn follow(&mut self, playthrough: &mut Playthrough) {
        match self {
            Self::Nothing => {}
            Self::Replays(writer) => writer.follow(playthrough),
            Self::Saves(autosaver) => autosaver.follow(playthrough),
        }
    }

    /// Mods' lasting storage, for a run that is about to begin. Only a player's own game has any.
    pub fn for_mods(&mut self) -> Option<Stores> {
        match self {
            Self::Saves(autosaver) => autosaver.read_storage(),
            Self::Nothing | Self::Replays(_) => None,
        }
    }

    /// The oldest that hasn't been heard, if there is any.
    pub fn news(&mut self) -> Option<Written> {
        if let Self::Saves(autosaver) = self
            && let Some(problem) = autosaver.storage_problem.take()
        {
            return Some(Written::Failed(problem));
        }
        self.writer()?.news()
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
