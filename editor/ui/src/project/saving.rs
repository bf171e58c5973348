//! Saving the project's files, following others' changes to them, undoing, and recovering.

use authoring::{DiskChange, Item, OpenRoom, Project, Sort};
use content::{PREFABS_FILE, Problem, Source};

use super::Jump;
use super::prompts::ModPrompt;
use crate::editor::{Editor, Focus};
use crate::files::recovery::KEEPING_SECONDS;
use crate::prompts::Prompt;

impl Editor {
    /// The paths of the project's files that have unsaved edits, less the room in the viewport.
    pub(crate) fn unsaved_files(&self) -> Vec<String> {
        let each = self.open_mod.iter().flat_map(|open| open.project.unsaved());
        each.map(|(path, _)| path.clone()).collect()
    }

    /// Says whether all of them are saved. If one isn't, the user has been asked or told.
    pub(crate) fn save_files(&mut self) -> bool {
        let paths = self.unsaved_files();
        for path in &paths {
            let Some(open) = &mut self.open_mod else {
                break;
            };
            open.is_outdated = true;
            match open.project.open_file(path).and_then(|file| file.save()) {
                Ok(Ok(warning)) => warning
                    .iter()
                    .for_each(|warning| self.show_problem(warning)),
                Ok(Err(bytes)) => {
                    self.prompt = Some(Prompt::Mod(ModPrompt::Conflict(path.clone(), bytes)));
                    return false;
                }
                Err(problem) => {
                    self.fail("The file is not saved", [&problem]);
                    return false;
                }
            }
        }
        if !paths.is_empty() {
            self.show_notice(format!("Saved {}", paths.join(", ")));
            self.follow_save(&paths);
        }
        true
    }

    /// Does what follows from a save of these files of the project.
    pub(crate) fn follow_save(&mut self, paths: &[String]) {
        self.open_mod
            .iter_mut()
            .for_each(|open| open.is_outdated = true);
        self.load_mod_now();
        let named = self.carry_out(
            "Depend on the mods that are named",
            |plan, loaded| match loaded.package {
                Some(_) => plan.depend_on_what_is_named(paths, loaded),
                None => Ok(()),
            },
        );
        let mut with_prefabs = paths
            .iter()
            .filter(|path| *path == PREFABS_FILE || Item::at(path).sort == Sort::Room);
        let spread = self.carry_out("Update the mod's prefabs", |plan, loaded| {
            with_prefabs.try_for_each(|path| plan.spread_prefabs(path, loaded))
        });
        if let Err(problem) = named.and(spread) {
            self.show_problem(&problem);
        }
    }

    /// Gives the room that has just been opened the project's prefabs as they are now.
    pub(crate) fn update_prefabs(&mut self) {
        let Some(loaded) = self
            .open_mod
            .as_ref()
            .filter(|_| self.room_in_mod().is_some())
            .map(|open| open.loaded.clone())
        else {
            return;
        };
        let mut used = loaded.prefabs();
        used.retain(|(name, _)| self.bench().document().room().prefabs.contains_key(*name));
        self.edit("Update the mod's prefabs", |draft| {
            used.into_iter()
                .try_for_each(|(name, parts)| draft.take_prefab(name, parts))
        });
        self.room.bench.commit();
    }

    pub(crate) fn watch_mod_files(&mut self) {
        let Some(open) = &mut self.open_mod else {
            return;
        };
        let mut changes = open
            .project
            .files_mut()
            .map(|(path, file)| (path.clone(), file.look_outside()));
        let change = changes.find(|(_, change)| !matches!(change, DiskChange::Nothing));
        drop(changes);
        match change {
            Some((path, DiskChange::Reloaded)) => {
                self.show_notice(format!("{path} changed on disk, and is reloaded"))
            }
            Some((path, DiskChange::Conflict(bytes))) => {
                self.prompt = Some(Prompt::Mod(ModPrompt::Conflict(path, bytes)))
            }
            Some((_, DiskChange::Lost(problem))) => self.show_problem(&problem),
            _ => {}
        }
    }

    /// With `is_wanted` false, the user has let the work go.
    pub(crate) fn keep_unsaved_files(&mut self, is_wanted: bool) {
        let Some(open) = self
            .open_mod
            .as_mut()
            .filter(|open| !is_wanted || self.now - open.kept >= KEEPING_SECONDS)
        else {
            return;
        };
        open.kept = self.now;
        let failures = Vec::from_iter(
            open.project
                .files_mut()
                .filter_map(|(_, file)| file.keep_unsaved_work(is_wanted)),
        );
        failures
            .iter()
            .for_each(|problem| self.show_problem(problem));
    }

    /// Opens the mod that the newest leftover is of, with all the unsaved work that was left in it. `None` if it is no mod's.
    pub(crate) fn recover_mod(&mut self) -> Option<Result<(), Problem>> {
        let folder = Project::folder_of(self.recovery.leftovers.last()?.path.as_ref()?)?.to_owned();
        let mut leftovers = std::mem::take(&mut self.recovery.leftovers);
        leftovers.retain(|leftover| {
            leftover
                .path
                .as_ref()
                .is_some_and(|path| path.starts_with(&folder))
        });
        let mut recover = || {
            self.open_mod(&folder)?;
            let mut has_a_room = false;
            // Only one room can be open, so any other is left to be asked for.
            for leftover in leftovers.drain(..).rev() {
                let is_a_room = Source::fragment(&leftover.text)
                    .is_ok_and(|source| source.top().get("objects").is_some());
                if is_a_room && std::mem::replace(&mut has_a_room, true) {
                    continue;
                } else if is_a_room {
                    let room = OpenRoom::recover(&leftover, self.bench().available_mods().clone())
                        .map_err(|problems| problems.first())?;
                    self.enter(Ok(room));
                } else if let Some((open, file)) =
                    self.open_mod.as_mut().zip(leftover.path.as_ref())
                {
                    let path = open.project.path_of(file).unwrap_or_default();
                    if !file.exists() {
                        let mut plan = open.project.plan();
                        plan.put(&path, "");
                        open.project.carry_out("Recover unsaved work", plan)?;
                    }
                    let text = open.project.open_file(&path)?;
                    if text.is_unsaved() {
                        continue;
                    }
                    text.replace("Recover unsaved work", leftover.text.clone())?;
                    self.show_item(Item::at(&path), None);
                }
                self.recovery.leftovers.push(leftover);
                self.retire_leftover();
            }
            Ok(())
        };
        Some(recover())
    }

    /// The names of the steps that Undo and Redo would go over, in whatever was last worked in.
    pub(crate) fn next_steps(&self) -> [Option<&str>; 2] {
        let history = self.bench().document().history();
        match (self.focus, &self.open_mod) {
            (Focus::File, Some(open)) if let Some(file) = open.shown_file() => file.next_steps(),
            (Focus::File | Focus::Mod, Some(open)) => open.project.next_steps(),
            _ if self.play_mode.is_some() => [None; 2],
            _ => [history.done().checked_sub(1), Some(history.done())]
                .map(|step| history.name(step?)),
        }
    }

    pub(crate) fn undo_or_redo(&mut self, is_undo: bool) {
        match (self.focus, &mut self.open_mod) {
            (Focus::File, Some(open)) if open.shown_file().is_some() => {
                let offset = open
                    .shown_file_mut()
                    .and_then(|file| if is_undo { file.undo() } else { file.redo() });
                open.jump = offset.map(Jump::Offset);
            }
            (Focus::File | Focus::Mod, Some(_)) => self.go_over_file_step(is_undo),
            _ if is_undo => self.room.bench.undo(),
            _ => self.room.bench.redo(),
        }
    }
}
