//! New, open, save and quit; watching the room's file; and keeping unsaved work from a crash.

use std::path::{Path, PathBuf};

use authoring::{Keeper, Leftover, OpenRoom, Outside, Reviewer};
use content::{Problem, Problems, limits, read_file};
use egui::Context;
use egui_file_dialog::{DialogState, FileDialog};
use library::Home;

use crate::editor::Editor;
use crate::prompts::Prompt;

/// The most work that a crash can cost.
const KEEPING_SECONDS: f64 = 1.0;
const WATCHING_SECONDS: f64 = 0.5;
/// An editor that has just been killed holds on to its work for a moment, so that is looked for
/// again until this long after the start.
const LEFTOVER_SECONDS: f64 = 20.0;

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

enum Choosing {
    Open,
    SaveAs(Option<Leaving>),
    Export,
    Report,
}

pub struct Files {
    dialog: Option<(FileDialog, Choosing)>,
    keeper: Option<Keeper>,
    /// The revision that the keeper has, if it has one, and when it was last given one.
    kept: (Option<u64>, f64),
    watched: f64,
    pub leftovers: Vec<Leftover>,
    has_offered: bool,
    pub has_quit: bool,
}

impl Files {
    pub fn new(home: Option<&Home>) -> Self {
        Self {
            dialog: None,
            keeper: home.map(Keeper::new),
            kept: (None, f64::MIN),
            watched: 0.0,
            leftovers: Vec::new(),
            has_offered: false,
            has_quit: false,
        }
    }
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

    fn enter(&mut self, opened: Result<OpenRoom, Problems>) {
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
        self.trials = crate::trial::Trials::default();
        self.viewport.reset();
        self.viewport.camera.arrive(self.room.bench.scene());
        self.files.kept.0 = self.files.kept.0.map(|_| u64::MAX);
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

    fn dialog(&self, title: &str) -> FileDialog {
        let nearby = self
            .room
            .path()
            .and_then(Path::parent)
            .filter(|folder| folder.is_dir());
        let folder = nearby
            .map(Path::to_path_buf)
            .or_else(|| std::env::current_dir().ok());
        FileDialog::new()
            .title(title)
            .initial_directory(folder.unwrap_or_default())
            .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
            .load_via_thread(false)
    }

    pub(crate) fn choose_open(&mut self) {
        let mut dialog = (self.dialog("Open a room"))
            .add_file_filter_extensions("Rooms", vec!["ron"])
            .default_file_filter("Rooms");
        dialog.pick_file();
        self.files.dialog = Some((dialog, Choosing::Open));
    }

    pub(crate) fn choose_save_as(&mut self, then: Option<Leaving>) {
        let mut dialog = self
            .dialog("Save the room as")
            .add_save_extension("Rooms", "ron")
            .default_save_extension("Rooms")
            .default_file_name(&self.room.file_name());
        dialog.save_file();
        self.files.dialog = Some((dialog, Choosing::SaveAs(then)));
    }

    pub(crate) fn choose_export(&mut self) {
        let name = Path::new(&self.room.file_name()).with_extension("zip");
        let mut dialog = (self.dialog("Export the room as a mod, named after its file"))
            .add_save_extension("Mods", "zip")
            .default_save_extension("Mods")
            .default_file_name(&name.to_string_lossy());
        dialog.save_file();
        self.files.dialog = Some((dialog, Choosing::Export));
    }

    pub(crate) fn choose_report(&mut self) {
        let name = Path::new(&self.room.file_name()).with_extension("html");
        let mut dialog = (self.dialog("Save the playtest's report"))
            .add_save_extension("Pages", "html")
            .default_save_extension("Pages")
            .default_file_name(&name.to_string_lossy());
        dialog.save_file();
        self.files.dialog = Some((dialog, Choosing::Report));
    }

    /// `path` with this `ending`. The dialog has asked about replacing the name as typed, and no other.
    fn ending_in(&mut self, path: PathBuf, ending: &str) -> Option<PathBuf> {
        let file = path.with_added_extension(ending);
        if path
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(ending))
        {
            return Some(path);
        } else if file.exists() {
            let problem = Problem::error(format!("`{}` is there already", file.display()));
            self.fail(
                "Nothing is written",
                [&problem.help("choose it by its whole name to replace it")],
            );
            return None;
        }
        Some(file)
    }

    pub(crate) fn show_file_dialog(&mut self, context: &Context) {
        let Some((mut dialog, choosing)) = self.files.dialog.take() else {
            return;
        };
        dialog.update(context);
        match (dialog.take_picked(), choosing) {
            (Some(path), Choosing::Export) => {
                _ = self
                    .ending_in(path, "zip")
                    .inspect(|file| self.export(file))
            }
            (Some(path), Choosing::Report) => {
                _ = self
                    .ending_in(path, "html")
                    .inspect(|file| self.write_report(file))
            }
            (Some(path), Choosing::Open) => self.leave(Leaving::Open(path)),
            (Some(path), Choosing::SaveAs(then)) => {
                // The dialog has asked about replacing the name as typed, and no other.
                let named = path.with_added_extension("ron");
                if path.exists()
                    || path
                        .extension()
                        .is_some_and(|end| end.eq_ignore_ascii_case("ron"))
                {
                    self.save_in(&path, then);
                } else if named.exists() {
                    self.prompt = Some(Prompt::Replace(named, then));
                } else {
                    self.save_in(&named, then);
                }
            }
            (None, choosing) if *dialog.state() == DialogState::Open => {
                self.files.dialog = Some((dialog, choosing))
            }
            (None, _) => {}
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
        if !self.files.has_offered && self.now < LEFTOVER_SECONDS && self.offer_leftovers() {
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

    pub(crate) fn keep_unsaved_work(&mut self) {
        let Some(keeper) = &self.files.keeper else {
            return;
        };
        let (document, (kept, when)) = (self.room.bench.document(), self.files.kept);
        if !self.room.is_unsaved() || self.files.has_quit {
            self.files.kept.0.take().inspect(|_| keeper.clear());
        } else if kept != Some(document.revision()) && self.now - when >= KEEPING_SECONDS {
            keeper.keep(document.contents(), self.room.path());
            self.files.kept = (Some(document.revision()), self.now);
        }
        if let Some(problem) = keeper.failure() {
            self.tell(&problem);
        }
    }

    /// Asks about the newest work that another editor left, and says whether there was any.
    pub(crate) fn offer_leftovers(&mut self) -> bool {
        self.files.leftovers.clear();
        self.files
            .leftovers
            .extend(self.home.iter().flat_map(Leftover::find_all));
        let is_any = !self.files.leftovers.is_empty();
        if is_any {
            (self.prompt, self.files.has_offered) = (Some(Prompt::Recover), true);
        }
        is_any
    }

    fn recover(&mut self) {
        let Some(leftover) = self.files.leftovers.last() else {
            return;
        };
        let recovered = OpenRoom::recover(leftover, self.bench().stock().clone());
        if recovered.is_ok() {
            self.retire_leftover();
        }
        self.enter(recovered);
        // The rest wait to be asked for, as only one room can be open.
        self.files.leftovers.clear();
    }

    /// Puts the newest leftover in the backups, and says whether it could.
    pub(crate) fn retire_leftover(&mut self) -> bool {
        let retired = self
            .files
            .leftovers
            .pop()
            .zip(self.home.as_ref())
            .map(|(leftover, home)| leftover.retire(home));
        if let Some(Err(error)) = &retired {
            self.tell(&Problem::warning(format!(
                "can't clear away the unsaved work: {error}"
            )));
        }
        matches!(retired, Some(Ok(())))
    }
}

/// An editor that ends unasked, as on Ctrl-C or a panic, leaves its very latest work.
impl Drop for Editor {
    fn drop(&mut self) {
        self.files.kept.1 = f64::MIN;
        self.keep_unsaved_work();
    }
}
