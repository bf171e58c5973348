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
    NewMod,
    OpenMod,
    Import,
    Pack,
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

    /// One that begins outside the project's folder.
    fn dialog_outside(&self, title: &str) -> FileDialog {
        match self
            .open_mod
            .as_ref()
            .and_then(|open| open.project.folder().parent())
        {
            Some(folder) => self.dialog(title).initial_directory(folder.into()),
            None => self.dialog(title),
        }
    }

    pub(crate) fn choose_for_mod(&mut self, choosing: Choosing) {
        let package = self
            .open_mod
            .as_ref()
            .and_then(|open| open.loaded.package.as_ref());
        let zip = package.map_or("mod.zip".into(), |package| {
            format!("{}-{}.zip", package.manifest.id, package.manifest.version)
        });
        let (title, name, open): (_, _, fn(&mut FileDialog)) = match choosing {
            Choosing::NewMod => ("Name the new mod's folder", "My mod", FileDialog::save_file),
            Choosing::OpenMod => ("Open a mod's folder", "", FileDialog::pick_directory),
            Choosing::Import => (
                "Import files, or a kit's folder",
                "",
                FileDialog::pick_multiple,
            ),
            _ => ("Pack the mod as", &*zip, FileDialog::save_file),
        };
        let mut dialog = self.dialog_outside(title).default_file_name(name);
        open(&mut dialog);
        self.files.dialog = Some((dialog, choosing));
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
                [&problem.help("to replace it, type its name with the extension")],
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
        if let Some(paths) = dialog.take_picked_multiple() {
            return self.import(&paths);
        }
        // When several can be picked, the dialog takes a file's typed path for a folder's.
        let typed = dialog
            .storage_mut()
            .last_visited_dir
            .take()
            .filter(|path| matches!(choosing, Choosing::Import) && path.is_file());
        match (dialog.take_picked().or(typed), choosing) {
            (Some(path), Choosing::NewMod) => self.new_mod(&path),
            (Some(path), Choosing::OpenMod) => self.leave(RoomChange::OpenMod(path)),
            (Some(path), Choosing::Import) => self.import(&[path]),
            (Some(path), Choosing::Pack) => {
                if let Some(file) = self.ending_in(path, "zip") {
                    self.pack_mod(file);
                }
            }
            (Some(path), Choosing::Open) if path.ends_with(content::MANIFEST_FILE) => {
                self.leave(RoomChange::OpenMod(path))
            }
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
