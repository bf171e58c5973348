//! A room that is open in the editor: its workbench, its file, and whether the two agree.

use std::path::Path;

use content::{Problem, Problems, Room, Value, quoted};
use library::{Home, Library};

use crate::available_mods::AvailableMods;
use crate::document::{Document, Draft, State};
use crate::edits::Sketch;
use crate::storage::{OnDisk, TrackedFile, UnsavedWork};
use crate::workbench::Workbench;

const UNTITLED: &str = "Untitled";

pub struct OpenRoom {
    pub bench: Workbench,
    file: Option<TrackedFile>,
    /// The state that needs no saving. `None` if the file holds none of the history's.
    saved: Option<State>,
    /// What to call its file, until it has one.
    suggested: String,
    /// Why the file has stopped being a room, if it has. Then the editor may have the only whole copy.
    lost_file: Option<Problem>,
}

/// What came of looking at the room's file.
#[derive(Debug)]
pub enum DiskChange {
    Nothing,
    /// It had changed, and the room now has those changes, as a step that can be undone.
    Reloaded,
    /// It holds this now, which the room can't take or would lose edits by taking.
    Conflict(Vec<u8>),
    /// It is gone or can't be read as a room. The room is as it was, and counts as unsaved.
    Lost(Problem),
}

/// `text` with a `change` that is no part of its history. `path` is only for messages.
fn prepared(
    path: &str,
    text: &str,
    available_mods: &AvailableMods,
    change: impl FnOnce(&mut Draft) -> Result<(), Problem>,
) -> Result<Document, Problems> {
    let mut document = Document::read(path, text.as_bytes())?;
    document.edit("", available_mods, change)?;
    Document::read(path, &document.contents().bytes())
}

impl OpenRoom {
    fn of(
        document: Document,
        available_mods: AvailableMods,
        file: Option<TrackedFile>,
        suggested: &str,
    ) -> Self {
        Self {
            saved: Some(document.history().state()),
            bench: Workbench::new(document, available_mods),
            file,
            suggested: format!("{suggested}.ron"),
            lost_file: None,
        }
    }

    /// A room with only a start, which will be saved at `path` if that is given.
    pub fn new(path: Option<&Path>, available_mods: AvailableMods) -> Result<Self, Problems> {
        let name = path
            .and_then(Path::file_stem)
            .map_or(UNTITLED.into(), |stem| stem.to_string_lossy());
        let (format, name) = (Room::FORMAT, quoted(&name));
        let text =
            format!("(\n    format: {format},\n    name: {name},\n    objects: [\n    ],\n)\n");
        let start = available_mods
            .catalogue
            .start_kind()
            .map(|kind| Sketch::on(kind, glam::Vec3::ZERO, 0.0));
        let document = prepared("", &text, &available_mods, |draft| {
            start
                .iter()
                .try_for_each(|start| draft.place(start).map(drop))
        })?;
        Ok(Self::of(
            document,
            available_mods,
            path.map(TrackedFile::at),
            "untitled",
        ))
    }

    /// `name` is a file, or `mod:room`, which opens as a copy with no file.
    pub fn open(name: &Path, available_mods: AvailableMods) -> Result<Self, Problems> {
        if Library::names_a_file(name) {
            let (file, bytes) = TrackedFile::open(name)?;
            let document = Document::read(&name.display().to_string(), &bytes)?;
            return Ok(Self::of(document, available_mods, Some(file), "untitled"));
        }
        let mut problems = Problems::default();
        let room = available_mods
            .library
            .room_as_written(name, &mut problems)
            .ok_or(problems)?;
        // A mod's room need not list that mod, but a copy must.
        let document = prepared(
            room.source.path(),
            room.source.text(),
            &available_mods,
            |draft| room.mods.keys().try_for_each(|id| draft.list_mod(id)),
        )?;
        let name = name.to_string_lossy();
        Ok(Self::of(
            document,
            available_mods,
            None,
            name.rsplit(':').next().unwrap_or_default(),
        ))
    }

    /// The room's file as it is, if it can be opened, with the unsaved work as a step on top.
    pub fn recover(
        leftover: &UnsavedWork,
        available_mods: AvailableMods,
    ) -> Result<Self, Problems> {
        let path = leftover.path.as_deref();
        let opened = path.and_then(|path| Self::open(path, available_mods.clone()).ok());
        let mut room = opened.map_or_else(|| Self::new(path, available_mods), Ok)?;
        let bytes = room.bench.document().contents().encode(&leftover.text);
        room.bench
            .replace("Recover unsaved work", "(unsaved work)", &bytes)?;
        Ok(room)
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(TrackedFile::path)
    }

    /// Hold this from looking for outside changes until the save, so that none can come between.
    pub fn lock_file(&self) -> Option<content::FileLock> {
        TrackedFile::lock(self.path()?)
    }

    /// The name of its file, or the one that it would be given.
    pub fn file_name(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        name.map_or(self.suggested.clone(), |name| name.to_string_lossy().into())
    }

    /// Its file's path, or else that name. Its exits lead to the rooms beside that.
    pub fn location(&self) -> String {
        self.path()
            .map_or_else(|| self.file_name(), |path| path.to_string_lossy().into())
    }

    pub fn lost_file(&self) -> Option<&Problem> {
        self.lost_file.as_ref()
    }

    pub fn is_unsaved(&self) -> bool {
        self.lost_file.is_some() || self.is_edited()
    }

    fn is_edited(&self) -> bool {
        self.saved != Some(self.bench.document().history().state())
    }

    /// Saves in `path`, which is the room's file from then on. The warning is for a failed backup.
    pub fn save_as(
        &mut self,
        path: &Path,
        home: Option<&Home>,
    ) -> Result<Option<Problem>, Problem> {
        if let Some(stem) = path
            .file_stem()
            .filter(|stem| !stem.eq_ignore_ascii_case(UNTITLED))
            && self.file.is_none()
            && self.bench.document().room().name == UNTITLED
        {
            let name = Value::Text(stem.to_string_lossy().into());
            self.bench.edit("Name the room after its file", |draft| {
                draft.set_setting(&["name"], Some(&name))
            })?;
        }
        self.bench.commit();
        let mut file = TrackedFile::unread(path);
        let warning = file.save(&self.bench.document().contents().proven_bytes()?, home)?;
        (self.file, self.saved) = (Some(file), Some(self.bench.document().history().state()));
        self.lost_file = None;
        Ok(warning)
    }

    /// Follows what others have done to the file. Unless `thorough`, as before a save, it is read
    /// only if its time or size has changed.
    pub fn look_outside(&mut self, thorough: bool) -> DiskChange {
        let is_edited = self.is_edited();
        let Some(file) = self
            .file
            .as_mut()
            .filter(|file| thorough || file.may_have_changed())
        else {
            return DiskChange::Nothing;
        };
        let problem = match file.look() {
            Ok(OnDisk::Same) => {
                self.lost_file.take_if(|_| file.path().is_file());
                return DiskChange::Nothing;
            }
            Ok(OnDisk::Changed(bytes)) if is_edited => return DiskChange::Conflict(bytes),
            Ok(OnDisk::Changed(bytes)) => match self.reload(&bytes) {
                Ok(()) => return DiskChange::Reloaded,
                // A slip in another editor is still someone's work.
                Err(_) if thorough => return DiskChange::Conflict(bytes),
                Err(problem) => problem,
            },
            Ok(OnDisk::Gone) => {
                file.accept(None);
                Problem::warning(format!("`{}` is gone from the disk", file.path().display()))
                    .help("save to put it back")
            }
            Err(problem) => problem,
        };
        self.lost_file = Some(problem.clone());
        DiskChange::Lost(problem)
    }

    /// Takes the file's version, as a step that can be undone.
    pub fn reload(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        let path = self.path().map(|path| path.display().to_string());
        self.bench
            .replace("Reload from disk", &path.unwrap_or_default(), bytes)?;
        self.saved = Some(self.bench.document().history().state());
        self.lost_file = None;
        for file in self.file.iter_mut() {
            file.accept(Some(bytes));
        }
        Ok(())
    }

    /// Lets the file's version be, until the next save puts it in the backups.
    pub fn overrule(&mut self, bytes: &[u8]) {
        self.saved = None;
        for file in self.file.iter_mut() {
            file.accept(Some(bytes));
        }
    }
}
