//! All that is kept of a player's runs of one room, and when.

use std::path::{Path, PathBuf};

use content::{Problem, Problems};
use library::Home;
use sim::{Outcome, Stores, Tick};

use super::StorageFile;

use super::record_writer::RecordWriter;
use super::save::Save;
use super::saves::{SaveFile, SaveKind, Saves};
use crate::run::Playthrough;
use crate::run::resuming::Changes;
use crate::setup::Setup;

/// Seconds of play between autosaves.
const AUTOSAVE: f32 = 30.0;
/// The least seconds of play between two writes of mods' storage.
const STORING: f32 = 1.0;
/// Seconds. A shorter run isn't worth being asked about at the next start.
const WORTH_KEEPING: f32 = 10.0;

pub struct Autosaver {
    pub record_writer: RecordWriter,
    pub home: Home,
    room: PathBuf,
    saves: Saves,
    /// The tick of the run's latest save, or of its beginning.
    saved: Tick,
    /// Where the run's mods keep their storage, and the tick at which that was last written.
    storage: StorageFile,
    stored: Option<Tick>,
    /// Why that couldn't be read, until it has been told.
    pub storage_problem: Option<Problem>,
}

impl Autosaver {
    /// `room` is a file, or `mod:room`.
    pub fn begin(home: Home, room: &Path) -> Self {
        Self {
            record_writer: RecordWriter::begin(home.clone()),
            saves: Saves::of(&home, room),
            room: room.into(),
            storage: StorageFile::of_profile(&home),
            stored: None,
            storage_problem: None,
            home,
            saved: Tick(0),
        }
    }

    /// Call it as play goes on.
    pub fn follow(&mut self, playthrough: &mut Playthrough) {
        let now = playthrough.world().run_tick();
        self.saved = self.saved.min(now);
        if now >= self.saved.after(AUTOSAVE) {
            self.autosave(playthrough);
        }
        if self
            .stored
            .is_none_or(|then| !(then..then.after(STORING)).contains(&now))
        {
            self.write_storage(playthrough);
        }
        self.record_writer.follow(playthrough);
    }

    /// Mods' storage in the profile that is in use, for a run that is about to begin. If it can't be read, they
    /// have none, and nothing is written over it.
    pub fn read_storage(&mut self) -> Option<Stores> {
        self.record_writer.catch_up();
        (self.storage, self.stored) = (StorageFile::of_profile(&self.home), None);
        self.storage
            .read()
            .map_err(|problem| self.storage_problem = Some(problem))
            .ok()
    }

    fn write_storage(&mut self, playthrough: &mut Playthrough) {
        let changes = playthrough.take_storage_changes();
        if !changes.is_empty() {
            self.stored = Some(playthrough.world().run_tick());
            self.record_writer.store(&self.storage, changes);
        }
    }

    /// Not once the run is lost or the players' own mod is stopped, or it would push out the last good ones.
    fn autosave(&mut self, playthrough: &mut Playthrough) {
        if playthrough.owners_fault().is_none() && playthrough.world().outcome != Outcome::Lost {
            self.save(playthrough, SaveKind::Auto);
        }
    }

    pub fn save(&mut self, playthrough: &mut Playthrough, sort: SaveKind) {
        self.saved = playthrough.world().run_tick();
        self.record_writer
            .save(&self.saves, Save::of(playthrough, &self.room), sort);
    }

    /// The run is about to be put away, for another in the same room or in `next`.
    pub fn leave(&mut self, playthrough: &mut Playthrough, next: Option<&Path>) {
        let now = playthrough.world().run_tick();
        if now != self.saved && now >= Tick(0).after(WORTH_KEEPING) {
            self.autosave(playthrough);
        }
        self.record_writer.follow(playthrough);
        self.write_storage(playthrough);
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
        let (playthrough, mut changes) = offer.save.resume_stored(setup, self.read_storage());
        // A file from elsewhere is never removed anyway.
        if self.saves.holds(&offer.path) {
            offer.save.preserve(&offer.path, &mut changes);
        }
        self.saved = offer.save.tick();
        (playthrough, changes)
    }
}
