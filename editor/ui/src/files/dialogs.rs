//! Asking for a file's name, and acting on the answer.

use std::path::{Path, PathBuf};

use content::Problem;
use egui::Context;
use egui_file_dialog::{DialogState, FileDialog};

use super::RoomChange;
use crate::editor::Editor;
use crate::prompts::Prompt;

pub enum Choosing {
    Open,
    SaveAs(Option<RoomChange>),
    Export,
    Report,
}

impl Editor {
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

    /// `sort` is what such files are called.
    fn choose_to_write(
        &mut self,
        title: &str,
        (sort, ending): (&str, &str),
        name: &Path,
        choosing: Choosing,
    ) {
        let mut dialog = (self.dialog(title))
            .add_save_extension(sort, ending)
            .default_save_extension(sort)
            .default_file_name(&name.to_string_lossy());
        dialog.save_file();
        self.files.dialog = Some((dialog, choosing));
    }

    pub(crate) fn choose_save_as(&mut self, then: Option<RoomChange>) {
        let name = PathBuf::from(self.room.file_name());
        self.choose_to_write(
            "Save the room as",
            ("Rooms", "ron"),
            &name,
            Choosing::SaveAs(then),
        );
    }

    pub(crate) fn choose_export(&mut self) {
        let name = Path::new(&self.room.file_name()).with_extension("zip");
        let title = "Export the room as a mod, named after its file";
        self.choose_to_write(title, ("Mods", "zip"), &name, Choosing::Export);
    }

    pub(crate) fn choose_report(&mut self) {
        let name = Path::new(&self.room.file_name()).with_extension("html");
        let title = "Save the playtest's report";
        self.choose_to_write(title, ("Pages", "html"), &name, Choosing::Report);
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
                if let Some(file) = self.ending_in(path, "zip") {
                    self.export(&file);
                }
            }
            (Some(path), Choosing::Report) => {
                if let Some(file) = self.ending_in(path, "html") {
                    self.write_report(&file);
                }
            }
            (Some(path), Choosing::Open) => self.leave(RoomChange::Open(path)),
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
}
