//! A mod that is open in the editor: its files that are being edited, and the steps that add, rename and delete files.

mod casting;
mod creating;
mod importing;
mod items;
mod loading;
mod plan;
mod prefabs;
mod renaming;
mod room_map;
mod text_file;
mod verifying;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use content::{MANIFEST_FILE, Problem, limits, read_file};
use library::Home;

pub use casting::{Casting, Part, foes_to_copy, usual_player};
pub use items::{Item, Sort};
pub use loading::{Loaded, Loader};
pub use plan::FilePlan;
pub use room_map::{MappedRoom, room_map};
pub use text_file::TextFile;
pub use verifying::{TestReport, Verifier};

use crate::modding::{file_problem, write};
use crate::storage::Backups;

pub struct Project {
    folder: PathBuf,
    home: Option<Home>,
    /// By their paths within the mod. They stay open, with their histories, until the mod is closed.
    files: BTreeMap<String, TextFile>,
    steps: Vec<FileStep>,
    done: usize,
}

/// Changes to whole files, which are on the disk as soon as they are made.
struct FileStep {
    name: String,
    /// Each path, with what it held before and after. `None` is no file.
    changes: Vec<(String, [Option<Vec<u8>>; 2])>,
}

impl Project {
    /// `folder` may also be the mod's manifest.
    pub fn open(folder: &Path, home: Option<&Home>) -> Result<Self, Problem> {
        let whole = dunce::canonicalize(folder).map_err(|error| file_problem(folder, error))?;
        let whole = whole
            .parent()
            .filter(|_| whole.ends_with(MANIFEST_FILE))
            .unwrap_or(&whole);
        if !whole.join(MANIFEST_FILE).is_file() {
            let problem = Problem::error(format!(
                "`{}` is not a mod: it has no `{MANIFEST_FILE}`",
                folder.display()
            ));
            return Err(problem.help("choose a mod's folder, or begin one with File, New mod"));
        }
        Ok(Self {
            folder: whole.into(),
            home: home.cloned(),
            files: BTreeMap::new(),
            steps: Vec::new(),
            done: 0,
        })
    }

    /// The folder of the mod that `file` is in, if it is in one.
    pub fn folder_of(file: &Path) -> Option<&Path> {
        file.ancestors()
            .skip(1)
            .find(|folder| folder.join(MANIFEST_FILE).is_file())
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Its path within the mod, if `file` is in the mod's folder.
    pub fn path_of(&self, file: &Path) -> Option<String> {
        file.starts_with(&self.folder)
            .then(|| library::path_within(&self.folder, file))
    }

    /// The file, line and column that a problem marks, if that is in this mod.
    pub fn place_of(&self, problem: &Problem) -> Option<(String, usize, usize)> {
        let (file, line, column) = problem.position()?;
        Some((self.path_of(Path::new(file))?, line, column))
    }

    /// Opens it, unless it is open.
    pub fn open_file(&mut self, path: &str) -> Result<&mut TextFile, Problem> {
        use std::collections::btree_map::Entry;
        Ok(match self.files.entry(path.into()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(slot) => {
                slot.insert(TextFile::open(&self.folder.join(path), self.home.as_ref())?)
            }
        })
    }

    pub fn file(&self, path: &str) -> Option<&TextFile> {
        self.files.get(path)
    }

    pub fn files_mut(&mut self) -> impl Iterator<Item = (&String, &mut TextFile)> {
        self.files.iter_mut()
    }

    pub fn unsaved(&self) -> impl Iterator<Item = (&String, &TextFile)> {
        self.files.iter().filter(|(_, file)| file.is_unsaved())
    }

    /// Rises with each edit of an open file.
    pub fn revision(&self) -> u64 {
        self.files.values().map(TextFile::revision).sum()
    }

    /// Makes all of a plan's changes or none, as one step, and says whether there were any. The files that it changes must have been saved.
    pub fn carry_out(&mut self, name: &str, plan: FilePlan) -> Result<bool, Problem> {
        let changes = plan
            .into_changes()
            .map(|(path, after)| Ok((path.clone(), [self.on_disk(&path)?, after])));
        let mut changes = changes.collect::<Result<Vec<_>, Problem>>()?;
        changes.retain(|(_, [before, after])| before != after);
        if changes.is_empty() {
            return Ok(false);
        }
        let step = FileStep {
            name: name.into(),
            changes,
        };
        self.write_side(&step, 1)?;
        self.steps.truncate(self.done);
        self.steps.push(step);
        self.done += 1;
        Ok(true)
    }

    /// Writes the API's types, for an editor outside this one.
    pub fn write_script_types(&self) -> Result<(), Problem> {
        crate::modding::sdk::write_types_into(&self.folder)
    }

    /// The names of the steps that would be undone and redone.
    pub fn next_steps(&self) -> [Option<&str>; 2] {
        [self.done.checked_sub(1), Some(self.done)]
            .map(|step| Some(self.steps.get(step?)?.name.as_str()))
    }

    pub fn undo(&mut self) -> Result<(), Problem> {
        self.done
            .checked_sub(1)
            .map_or(Ok(()), |step| self.go_over(step, 0))
    }

    pub fn redo(&mut self) -> Result<(), Problem> {
        self.go_over(self.done, 1)
    }

    fn go_over(&mut self, step: usize, side: usize) -> Result<(), Problem> {
        let steps = std::mem::take(&mut self.steps);
        let result = steps.get(step).map_or(Ok(()), |found| {
            self.write_side(found, side)
                .map(|()| self.done = step + side)
        });
        self.steps = steps;
        result
    }

    fn on_disk(&self, path: &str) -> Result<Option<Vec<u8>>, Problem> {
        let file = self.folder.join(path);
        file.exists()
            .then(|| read_file(&file, limits::MOD_BYTES))
            .transpose()
    }

    /// Puts the files as they are before a step, at `side` 0, or after it. They must be as they are on its other side.
    fn write_side(&mut self, step: &FileStep, side: usize) -> Result<(), Problem> {
        for (path, sides) in &step.changes {
            if self.on_disk(path)? != sides[1 - side]
                || self.file(path).is_some_and(TextFile::is_unsaved)
            {
                let problem = Problem::error(format!(
                    "`{path}` has newer changes, and those would be lost"
                ));
                return Err(problem.help("undo those changes first, and save"));
            }
        }
        // Nothing goes until all that takes its place is there, so a kill loses nothing.
        let mut order = Vec::from_iter(&step.changes);
        order.sort_by_key(|(_, sides)| sides[side].is_none());
        for (count, (path, sides)) in order.iter().enumerate() {
            if let Err(problem) = self.put(path, sides[1 - side].as_deref(), sides[side].as_deref())
            {
                for (path, sides) in &order[..count] {
                    _ = self.put(path, None, sides[1 - side].as_deref());
                }
                return Err(problem.help("nothing is changed"));
            }
        }
        for (path, sides) in &step.changes {
            match (&sides[side], self.files.get_mut(path)) {
                (Some(bytes), Some(file)) => file.reload(&step.name, bytes)?,
                _ => _ = self.files.remove(path),
            }
        }
        Ok(())
    }

    fn put(&self, path: &str, old: Option<&[u8]>, new: Option<&[u8]>) -> Result<(), Problem> {
        let file = self.folder.join(path);
        if let Some((old, home)) = old.zip(self.home.as_ref()) {
            let kept = Backups::of(&file, home).add(old);
            kept.map_err(|error| {
                Problem::error(format!("can't keep a backup of `{path}`: {error}"))
            })?;
        }
        if let Some(bytes) = new {
            return write(&file, bytes);
        }
        std::fs::remove_file(&file).map_err(|error| file_problem(&file, error))?;
        // Only folders that are empty can be removed so.
        _ = file
            .ancestors()
            .skip(1)
            .take_while(|folder| *folder != self.folder)
            .try_for_each(std::fs::remove_dir);
        Ok(())
    }
}
