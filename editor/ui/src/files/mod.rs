//! New, open, save and quit, and watching the room's file.

pub(crate) mod dialogs;
pub(crate) mod exporting;
pub(crate) mod publishing;
pub(crate) mod recovery;

use std::path::{Path, PathBuf};

use authoring::{DiskChange, OpenRoom, Reviewer, TextFile};
use content::{Problem, Problems, limits, read_file};
use egui_file_dialog::FileDialog;

use crate::editor::{Editor, Focus};
use crate::prompts::Prompt;
use dialogs::Choosing;

const WATCHING_SECONDS: f64 = 0.5;

/// Something that puts the open room away, and so must wait for its unsaved edits.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomChange {
    New,
    /// A file, or `mod:room`.
    Open(PathBuf),
    /// The room that an exit of this one names. It is begun if it has no file yet.
    Beside(String),
    /// A mod's folder.
    OpenMod(PathBuf),
    CloseMod,
    /// For the newest of the leftovers.
    Recover,
    Quit,
}

impl RoomChange {
    /// Whether it puts the project away too.
    fn closes_the_mod(&self) -> bool {
        matches!(
            self,
            Self::OpenMod(_) | Self::CloseMod | Self::Recover | Self::Quit
        )
    }
}

#[derive(Default)]
pub struct Files {
    pub dialog: Option<(FileDialog, Choosing)>,
    watched: f64,
    pub has_quit: bool,
}

impl Editor {
    /// Whether a question or a file dialog is in the way of all else.
    pub fn is_asking(&self) -> bool {
        self.prompt.is_some() || self.files.dialog.is_some()
    }

    /// The names of the files whose unsaved edits would be lost.
    pub(crate) fn at_risk(&self, leaving: &RoomChange) -> Vec<String> {
        let others = self
            .unsaved_files()
            .into_iter()
            .filter(|_| leaving.closes_the_mod());
        self.room
            .is_unsaved()
            .then(|| self.room.file_name())
            .into_iter()
            .chain(others)
            .collect()
    }

    pub(crate) fn leave(&mut self, leaving: RoomChange) {
        self.stop();
        self.files.dialog = None;
        if !self.at_risk(&leaving).is_empty() {
            self.prompt = Some(Prompt::Unsaved(leaving));
        } else {
            self.leave_at_once(leaving);
        }
    }

    pub(crate) fn leave_at_once(&mut self, leaving: RoomChange) {
        let available_mods = self.bench().available_mods().clone();
        match leaving {
            RoomChange::New => self.enter(OpenRoom::new(None, available_mods)),
            RoomChange::OpenMod(folder) => self
                .open_mod(&folder)
                .unwrap_or_else(|problem| self.fail("The mod can't be opened", [&problem])),
            RoomChange::CloseMod => {
                self.close_mod();
                self.leave_at_once(RoomChange::New);
            }
            RoomChange::Open(name) => self.enter(OpenRoom::open(&name, available_mods)),
            RoomChange::Beside(name) => match crate::panels::choices::file_of(self, &name) {
                Some(file) if file.exists() => self.enter(OpenRoom::open(&file, available_mods)),
                Some(file) => self.enter(OpenRoom::new(Some(&file), available_mods)),
                None => self.show_problem(
                    &Problem::warning(format!("`{name}` isn't beside this room"))
                        .help("save this room first, in the same folder"),
                ),
            },
            RoomChange::Recover => self.recover(),
            RoomChange::Quit => self.files.has_quit = true,
        }
    }

    pub(crate) fn enter(&mut self, opened: Result<OpenRoom, Problems>) {
        match opened {
            Ok(room) => {
                self.room = room;
                self.reviewer = Reviewer::new(self.sandbox.clone());
                self.reset_for_room();
                self.update_prefabs();
            }
            Err(problems) => self.fail("The room can't be opened", problems.iter()),
        }
    }

    /// Forgets all that was about the last room.
    pub(crate) fn reset_for_room(&mut self) {
        self.rooms_opened += 1;

        let old = std::mem::take(&mut self.panels);
        (self.panels.mod_files, self.panels.file) = (old.mod_files, old.file);
        self.tools = crate::tools::Tools::default();
        self.panels.forge.audition = Some(None);
        self.play_history.forget();
        self.duplicates = None;
        self.viewport.reset();
        self.viewport.camera.arrive(self.room.bench.scene());
        self.recovery.outdate();
        if let Some(path) = self.room.path().filter(|path| path.exists()) {
            self.preferences.note_recent(path);
        }
    }

    pub(crate) fn fail<'a>(
        &mut self,
        title: &'static str,
        problems: impl IntoIterator<Item = &'a Problem>,
    ) {
        let lines: Vec<_> = problems
            .into_iter()
            .take(5)
            .map(Problem::to_string)
            .collect();
        self.prompt = Some(Prompt::Failure(title, lines.join("\n\n")));
    }

    /// The project's files too, and the room only if it has edits or is what is being worked in.
    pub(crate) fn save(&mut self, then: Option<RoomChange>) {
        if !self.save_files() {
            return;
        } else if self.open_mod.is_some()
            && !self.room.is_unsaved()
            && (then.is_some() || self.focus != Focus::Room)
        {
            return then
                .into_iter()
                .for_each(|leaving| self.leave_at_once(leaving));
        }
        let Some(path) = self.room.path().map(Path::to_path_buf) else {
            return self.choose_save_as(then);
        };
        let _turn = self.room.lock_file();
        match self.room.look_outside(true) {
            DiskChange::Conflict(bytes) => self.prompt = Some(Prompt::Conflict(bytes, Some(then))),
            _ => self.save_in(&path, then),
        }
    }

    pub(crate) fn save_in(&mut self, path: &Path, then: Option<RoomChange>) {
        if !path.exists() {
            // Its exits lead to the files beside it only once it is a file itself.
            self.reviewer.forget();
        }
        match self.room.save_as(path, self.home.as_ref()) {
            Ok(warning) => {
                let path = self.room.path().unwrap_or(path).to_path_buf();
                self.preferences.note_recent(&path);
                self.show_notice(format!("Saved {}", path.display()));
                if let Some(warning) = &warning {
                    self.show_problem(warning);
                }
                if let Some(path) = self.room_in_mod() {
                    self.follow_save(&[path]);
                }
                if let Some(leaving) = then {
                    self.leave_at_once(leaving);
                }
            }
            Err(problem) => self.fail("The room is not saved", [&problem]),
        }
    }

    /// The file that was last worked in.
    pub(crate) fn file_in_focus(&self) -> Option<&Path> {
        let shown = self
            .open_mod
            .as_ref()
            .and_then(|open| open.shown_file())
            .filter(|_| self.focus == Focus::File);
        shown.map(TextFile::path).or(self.room.path())
    }

    pub(crate) fn restore_backup(&mut self, backup: &Path) {
        let restored = read_file(backup, limits::TEXT_BYTES).and_then(|bytes| {
            if let Some(file) = self
                .open_mod
                .as_mut()
                .and_then(|open| open.shown_file_mut())
                .filter(|_| self.focus == Focus::File)
            {
                return file.restore(&bytes);
            }
            (self.room.bench).replace("Restore a backup", &backup.display().to_string(), &bytes)
        });
        match restored {
            Ok(()) => self.show_notice("The backup is in the editor: save to keep it, or undo"),
            Err(problem) => self.fail("The backup can't be opened", [&problem]),
        }
    }

    pub(crate) fn watch_file(&mut self) {
        if self.is_asking() || self.now - self.files.watched < WATCHING_SECONDS {
            return;
        }
        self.files.watched = self.now;
        if self.offer_late_leftovers() {
            return;
        }
        self.watch_mod_files();
        if self.is_asking() {
            return;
        }
        match self.room.look_outside(false) {
            DiskChange::Nothing => {}
            DiskChange::Reloaded => self.show_notice(format!(
                "{} changed on disk, and is reloaded",
                self.room.file_name()
            )),
            DiskChange::Conflict(bytes) => self.prompt = Some(Prompt::Conflict(bytes, None)),
            DiskChange::Lost(problem) => self.show_problem(&problem),
        }
    }
}
