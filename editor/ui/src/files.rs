//! New, open, save and quit, and watching the room's file.

use std::path::{Path, PathBuf};

use authoring::{OpenRoom, Outside, Reviewer};
use content::{Problem, Problems, limits, read_file};
use egui_file_dialog::FileDialog;

use crate::dialogs::Choosing;
use crate::editor::Editor;
use crate::prompts::Prompt;

const WATCHING_SECONDS: f64 = 0.5;

/// Something that puts the open room away, and so must wait for its unsaved edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    New,
    /// A file, or `mod:room`.
    Open(PathBuf),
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
    pub(crate) fn is_asking(&self) -> bool {
        self.prompt.is_some() || self.files.dialog.is_some()
    }

    pub(crate) fn leave(&mut self, leaving: Leaving) {
        self.stop();
        self.files.dialog = None;
        if self.room.is_unsaved() {
            self.prompt = Some(Prompt::Unsaved(leaving));
        } else {
            self.leave_at_once(leaving);
        }
    }

    pub(crate) fn leave_at_once(&mut self, leaving: Leaving) {
        let stock = self.bench().stock().clone();
        match leaving {
            Leaving::New => self.enter(OpenRoom::new(None, stock)),
            Leaving::Open(name) => self.enter(OpenRoom::open(&name, stock)),
            Leaving::Recover => self.recover(),
            Leaving::Quit => self.files.has_quit = true,
        }
    }

    pub(crate) fn enter(&mut self, opened: Result<OpenRoom, Problems>) {
        match opened {
            Ok(room) => {
                self.room = room;
                self.reviewer = Reviewer::new(self.sandbox.clone());
                self.settle_in();
            }
            Err(problems) => self.fail("The room can't be opened", problems.iter()),
        }
    }

    /// Forgets all that was about the last room.
    pub(crate) fn settle_in(&mut self) {
        self.rooms_opened += 1;

        self.panels = crate::panels::State::default();
        self.panels.forge.audition = Some(None);
        self.trials = crate::trial::Trials::default();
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

    pub(crate) fn save(&mut self, then: Option<Leaving>) {
        let Some(path) = self.room.path().map(Path::to_path_buf) else {
            return self.choose_save_as(then);
        };
        let _turn = self.room.lock_file();
        match self.room.look_outside(true) {
            Outside::Conflict(bytes) => self.prompt = Some(Prompt::Conflict(bytes, Some(then))),
            _ => self.save_in(&path, then),
        }
    }

    pub(crate) fn save_in(&mut self, path: &Path, then: Option<Leaving>) {
        match self.room.save_as(path, self.home.as_ref()) {
            Ok(warning) => {
                let path = self.room.path().unwrap_or(path).to_path_buf();
                self.preferences.note_recent(&path);
                self.say(format!("Saved {}", path.display()));
                warning.inspect(|warning| self.tell(warning));
                then.into_iter()
                    .for_each(|leaving| self.leave_at_once(leaving));
            }
            Err(problem) => self.fail("The room is not saved", [&problem]),
        }
    }

    pub(crate) fn restore_backup(&mut self, backup: &Path) {
        let restored = read_file(backup, limits::TEXT_BYTES).and_then(|bytes| {
            (self.room.bench).replace("Restore a backup", &backup.display().to_string(), &bytes)
        });
        match restored {
            Ok(()) => self.say("The backup is in the editor: save to keep it, or undo"),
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
            Outside::Nothing => {}
            Outside::Reloaded => self.say(format!(
                "{} changed on disk, and is reloaded",
                self.room.file_name()
            )),
            Outside::Conflict(bytes) => self.prompt = Some(Prompt::Conflict(bytes, None)),
            Outside::Lost(problem) => self.tell(&problem),
        }
    }
}
