//! All that is kept of a player's runs of one room, and when.

use std::path::{Path, PathBuf};

use content::Problems;
use library::Home;
use sim::{Outcome, Tick};

use super::record_writer::RecordWriter;
use super::save::Save;
use super::saves::{SaveFile, SaveKind, Saves};
use crate::run::Playthrough;
use crate::run::resuming::Changes;
use crate::setup::Setup;

/// Seconds of play between autosaves.
const AUTOSAVE: f32 = 30.0;
/// Seconds. A shorter run isn't worth being asked about at the next start.
const WORTH_KEEPING: f32 = 10.0;

pub struct Autosaver {
    pub record_writer: RecordWriter,
    home: Home,
    room: PathBuf,
    saves: Saves,
    /// The tick of the run's latest save, or of its beginning.
    saved: Tick,
}

impl Autosaver {
    /// `room` is a file, or `mod:room`.
    pub fn begin(home: Home, room: &Path) -> Self {
        Self {
            record_writer: RecordWriter::begin(home.clone()),
            saves: Saves::of(&home, room),
            room: room.into(),
            home,
            saved: Tick(0),
        }
    }

    /// Call it as play goes on.
    pub fn follow(&mut self, playthrough: &mut Playthrough) {
        let now = playthrough.world().tick;
        self.saved = self.saved.min(now);
        if now >= self.saved.after(AUTOSAVE) {
            self.autosave(playthrough);
        }
        self.record_writer.follow(playthrough);
    }

    /// Not once the run is lost or the players' own mod is stopped, or it would push out the last good ones.
    fn autosave(&mut self, playthrough: &mut Playthrough) {
        if playthrough.owners_fault().is_none() && playthrough.world().outcome != Outcome::Lost {
            self.save(playthrough, SaveKind::Auto);
        }
    }

    pub fn save(&mut self, playthrough: &mut Playthrough, sort: SaveKind) {
        self.saved = playthrough.world().tick;
        self.record_writer
            .save(&self.saves, Save::of(playthrough, &self.room), sort);
    }

    /// The run is about to be put away, for another in the same room or in `next`.
    pub fn leave(&mut self, playthrough: &mut Playthrough, next: Option<&Path>) {
        let now = playthrough.world().tick;
        if now != self.saved && now >= Tick(0).after(WORTH_KEEPING) {
            self.autosave(playthrough);
        }
        self.record_writer.follow(playthrough);
        self.record_writer.close();
        self.saved = Tick(0);
        if let Some(room) = next {
            (self.saves, self.room) = (Saves::of(&self.home, room), room.into());
        }
    }

    /// As [`Saves::offers`], once all that has been saved is written.
    pub fn offers(&self, problems: &mut Problems) -> Vec<SaveFile> {
        self.record_writer.catch_up();
        self.saves.offers(problems)
    }

    pub fn resume(&mut self, offer: &SaveFile, setup: &Setup) -> (Playthrough, Changes) {
        let (playthrough, mut changes) = offer.save.resume(setup);
        // A file from elsewhere is never removed anyway.
        if self.saves.holds(&offer.path) {
            offer.save.preserve(&offer.path, &mut changes);
        }
        self.saved = offer.save.tick();
        (playthrough, changes)
    }
}
