//! The changes to the project's files that are on the disk at once: new, import, rename, duplicate and delete.

use std::path::PathBuf;

use authoring::{DiskChange, FilePlan, Item, Loaded, OpenRoom, Sort};
use content::{MANIFEST_FILE, PICTURE_FILE, Problem};
use forge::Picture;

use crate::editor::{Editor, Focus};
use crate::files::RoomChange;
use crate::panels::Panel;

/// Pixels across a mod's picture.
const WIDEST_PICTURE: usize = 1024;

fn no_mod() -> Problem {
    Problem::error("no mod is open").help("choose File, New mod or Open mod")
}

impl Editor {
    /// Saves the project's files, and the room if it is one of them and `with_room`. Then it makes a step that can be undone.
    pub(crate) fn change_files<T>(
        &mut self,
        name: &str,
        with_room: bool,
        make: impl FnOnce(&mut FilePlan, &Loaded) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.save_first(with_room)?;
        self.load_mod_now();
        self.carry_out(name, make)
    }

    pub(crate) fn save_first(&mut self, with_room: bool) -> Result<(), Problem> {
        let must_save_room =
            |editor: &Self| with_room && editor.room_in_mod().is_some() && editor.room.is_unsaved();
        if self.save_files() && must_save_room(self) {
            self.save(None);
        }
        match self.unsaved_files().is_empty() && !must_save_room(self) {
            true => Ok(()),
            false => Err(Problem::error("the unsaved edits must be saved first")),
        }
    }

    pub(super) fn carry_out<T>(
        &mut self,
        name: &str,
        make: impl FnOnce(&mut FilePlan, &Loaded) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let open = self.open_mod.as_mut().ok_or_else(no_mod)?;
        let mut plan = open.project.plan();
        let made = make(&mut plan, &open.loaded)?;
        let notes = std::mem::take(&mut plan.notes);
        if open.project.carry_out(name, plan)? {
            self.follow_files();
            self.show_notice(content::printable(
                &[name.to_owned()]
                    .into_iter()
                    .chain(notes)
                    .collect::<Vec<_>>()
                    .join("; "),
            ));
        }
        Ok(made)
    }

    /// Takes up files that a step has changed.
    fn follow_files(&mut self) {
        self.open_mod
            .iter_mut()
            .for_each(|open| open.is_outdated = true);
        self.load_mod_now();
        if let Some(open) = &mut self.open_mod {
            let is_there = |item: &Item| {
                open.loaded.items.contains(item)
                    || item.sort == Sort::Other && open.project.folder().join(&item.path).exists()
            };
            open.shown = open.shown.take().filter(is_there);
        }
        if self.room_in_mod().is_some()
            && !self.room.is_unsaved()
            && matches!(self.room.look_outside(true), DiskChange::Lost(_))
        {
            self.stop();
            self.enter_first_room();
        }
    }

    pub(crate) fn go_over_file_step(&mut self, is_undo: bool) {
        let result = self.save_first(true).and_then(|()| {
            let project = &mut self.open_mod.as_mut().ok_or_else(no_mod)?.project;
            if is_undo {
                project.undo()
            } else {
                project.redo()
            }
        });
        match result {
            Ok(()) => self.follow_files(),
            Err(problem) => self.show_problem(&problem),
        }
        self.focus = Focus::Mod;
    }

    /// Shows what a step has made, or why it failed.
    pub(crate) fn show_made(&mut self, made: Result<Item, Problem>) {
        match made {
            Ok(item) => self.show_item(item, None),
            Err(problem) => self.show_problem(&problem),
        }
    }

    pub(crate) fn rename_item(&mut self, item: &Item, name: &str) -> Result<(), Problem> {
        let is_the_room = self.room_in_mod().as_ref() == Some(&item.path);
        let (is_shown, camera) = (
            self.open_mod
                .iter()
                .any(|open| open.shown.as_ref() == Some(item)),
            self.viewport.camera,
        );
        let new = self.change_files(
            &format!("Rename {} to {}", item.name, name.trim()),
            true,
            |plan, loaded| plan.rename(item, name, loaded),
        )?;
        if let Some(open) = &mut self.open_mod {
            let file = open.project.folder().join(&new.path);
            if is_shown {
                open.shown = Some(new);
            } else if is_the_room {
                self.enter(OpenRoom::open(&file, self.bench().available_mods().clone()));
                self.viewport.camera = camera;
            }
        }
        self.focus = Focus::Mod;
        Ok(())
    }

    pub(crate) fn duplicate_item(&mut self, item: &Item) {
        let made = self.change_files(&format!("Duplicate {}", item.name), true, |plan, loaded| {
            plan.duplicate(item, loaded)
        });
        self.show_made(made);
    }

    pub(crate) fn delete_item(&mut self, item: &Item) {
        if let Err(problem) =
            self.change_files(&format!("Delete {}", item.name), true, |plan, loaded| {
                plan.delete(item, loaded)
            })
        {
            self.show_problem(&problem);
        }
        self.focus = Focus::Mod;
    }

    pub(crate) fn import(&mut self, sources: &[PathBuf]) {
        let name = match sources {
            [one] => format!("Import {}", one.file_name().unwrap_or_default().display()),
            several => format!("Import {} files", several.len()),
        };
        match self.change_files(&name, false, |plan, loaded| plan.import(sources, loaded)) {
            Ok(items) => {
                self.bring_forward(Panel::Mod);
                items
                    .into_iter()
                    .take(1)
                    .for_each(|item| self.show_item(item, None));
            }
            Err(problem) => self.fail("Nothing is imported", [&problem]),
        }
    }

    /// A mod's folder or a room is opened, and anything else is imported.
    pub(crate) fn take_dropped(&mut self, paths: Vec<PathBuf>) {
        match &paths[..] {
            [] => {}
            _ if self.is_asking() => self.show_problem(&Problem::warning(
                "close the open dialog before you import files",
            )),
            [one] if one.join(MANIFEST_FILE).is_file() || one.ends_with(MANIFEST_FILE) => {
                self.leave(RoomChange::OpenMod(one.clone()))
            }
            [one]
                if one
                    .extension()
                    .is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) =>
            {
                self.leave(RoomChange::Open(one.clone()))
            }
            _ => self.import(&paths),
        }
    }

    pub(crate) fn share_prefab(&mut self) {
        let selected = self
            .bench()
            .selected()
            .iter()
            .find_map(|target| self.bench().document().prefab(target.key));
        if let Some((name, room)) = selected
            .map(|(name, _)| name.to_owned())
            .zip(self.room_in_mod())
            && let Err(problem) =
                self.change_files(&format!("Share the prefab {name}"), true, |plan, loaded| {
                    plan.share_prefab(&room, &name, loaded)
                })
        {
            self.show_problem(&problem);
        }
    }

    /// Whether the window is to draw the viewport with no grid and no work light, and hand that to [`Editor::take_picture`].
    pub fn wants_picture(&self) -> bool {
        self.is_taking_picture
    }

    /// Makes the viewport's picture the project's, cut to 16 by 9.
    pub fn take_picture(&mut self, mut picture: Picture) {
        while picture.width > WIDEST_PICTURE {
            picture = picture.halved();
        }
        let (width, height) = (
            picture.width.min(picture.height * 16 / 9),
            picture.height.min(picture.width * 9 / 16),
        );
        let (left, top) = ((picture.width - width) / 2, (picture.height - height) / 2);
        let pixels = (0..width * height)
            .map(|place| picture.pixel(left + place % width, top + place / width));
        let png = Picture {
            width,
            height,
            bytes: pixels
                .flat_map(|[red, green, blue, _]| [red, green, blue, u8::MAX])
                .collect(),
        }
        .png();
        self.is_taking_picture = false;
        let made = self.change_files("Take the mod's picture", false, |plan, _| {
            plan.put(PICTURE_FILE, png);
            Ok(Item::manifest())
        });
        self.show_made(made);
    }
}
