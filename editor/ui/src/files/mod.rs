//! New, open, save and quit, and watching the room's file.

pub(crate) mod dialogs;
pub(crate) mod exporting;
pub(crate) mod recovery;

use std::path::{Path, PathBuf};

use authoring::{DiskChange, OpenRoom, Reviewer};
use content::{Problem, Problems, limits, read_file};
use egui_file_dialog::FileDialog;

use crate::editor::Editor;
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
    /// For the newest of the leftovers.
    Recover,
    Quit,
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

    pub(crate) fn leave(&mut self, leaving: RoomChange) {
        self.stop();
        self.files.dialog = None;
        if self.room.is_unsaved() {
            self.prompt = Some(Prompt::Unsaved(leaving));
        } else {
            self.leave_at_once(leaving);
        }
    }

    pub(crate) fn leave_at_once(&mut self, leaving: RoomChange) {
        let available_mods = self.bench().available_mods().clone();
        match leaving {
            RoomChange::New => self.enter(OpenRoom::new(None, available_mods)),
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
            }
            Err(problems) => self.fail("The room can't be opened", problems.iter()),
        }
    }

    /// Forgets all that was about the last room.
    pub(crate) fn reset_for_room(&mut self) {
        self.rooms_opened += 1;

        self.panels = crate::panels::Panels::default();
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

    pub(crate) fn save(&mut self, then: Option<RoomChange>) {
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
                if let Some(leaving) = then {
                    self.leave_at_once(leaving);
                }
            }
            Err(problem) => self.fail("The room is not saved", [&problem]),
        }
    }

    pub(crate) fn restore_backup(&mut self, backup: &Path) {
        let restored = read_file(backup, limits::TEXT_BYTES).and_then(|bytes| {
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
