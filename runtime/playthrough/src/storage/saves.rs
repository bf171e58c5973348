//! One room's saves. Each is a new file, so none is ever written over, and only an old one that
//! can still be read is ever removed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use content::{Problem, Problems};
use library::{Home, Library, SavedRooms};

use super::numbered::{Numbered, slug};

use super::save::Save;

/// How many saves of each kind are kept for each run.
const KEPT: usize = 2;
/// Older runs than this lose their autosaves.
const RUNS_KEPT: usize = 10;
const MOST_OFFERS: usize = 8;
const ENDING: &str = ".save";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SaveKind {
    Manual,
    Auto,
}

impl SaveKind {
    fn word(self) -> &'static str {
        match self {
            Self::Manual => "manual",
            Self::Auto => "auto",
        }
    }
}

/// A save that can be continued.
#[derive(Clone, Debug)]
pub struct SaveFile {
    pub save: Save,
    pub sort: SaveKind,
    pub path: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Saves {
    folder: Numbered,
    /// The room's whole path, or `mod:room`.
    room: String,
    rooms: SavedRooms,
}

impl Saves {
    /// `room` is a file, or `mod:room`. Files of one name in two folders don't share saves.
    pub fn of(home: &Home, room: &Path) -> Self {
        let whole = Library::whole_name(room);
        let hash = blake3::hash(whole.to_string_lossy().as_bytes()).to_hex();
        let stem = slug(&whole.file_stem().unwrap_or_default().to_string_lossy());
        let folder = home.data.join("saves");
        Self {
            folder: Numbered(folder.join(format!("{stem}-{}", &hash[..8]))),
            room: whole.to_string_lossy().into(),
            rooms: SavedRooms::of(home),
        }
    }

    /// Newest first: the sort that each one's name gives, and its path.
    fn list(&self) -> impl Iterator<Item = (SaveKind, PathBuf)> {
        self.folder
            .list()
            .into_iter()
            .filter_map(|(_, name, path)| {
                let (word, _) = name.strip_suffix(ENDING)?.split_once('-')?;
                let sort = [SaveKind::Manual, SaveKind::Auto]
                    .into_iter()
                    .find(|sort| sort.word() == word)?;
                Some((sort, path))
            })
    }

    /// Newest first, each that can be read. Any other is a warning.
    fn all(&self, problems: &mut Problems) -> Vec<SaveFile> {
        let read = self.list().filter_map(|(sort, path)| {
            let mut save = problems.as_warnings(|problems| problems.note(Save::open(&path)))?;
            save.room.clone_from(&self.room);
            Some(SaveFile { save, sort, path })
        });
        read.collect()
    }

    /// Newest first: each run's newest of each sort, and its furthest. Older autosaves give way, so
    /// that they never crowd out what the player saved.
    pub fn offers(&self, problems: &mut Problems) -> Vec<SaveFile> {
        let all = self.all(problems);
        let is_offered = standings(&all)
            .into_iter()
            .map(|(newer, is_furthest)| newer == 0 || is_furthest);
        let mut offers: Vec<_> = all
            .into_iter()
            .zip(is_offered)
            .filter_map(|(offer, is_offered)| is_offered.then_some(offer))
            .collect();
        while offers.len() > MOST_OFFERS {
            let autosaves = offers
                .iter()
                .filter(|offer| offer.sort == SaveKind::Auto)
                .count();
            let spare = if autosaves > MOST_OFFERS / 2 {
                SaveKind::Auto
            } else {
                SaveKind::Manual
            };
            offers.remove(
                offers
                    .iter()
                    .rposition(|offer| offer.sort == spare)
                    .unwrap_or(MOST_OFFERS),
            );
        }
        offers
    }

    /// It opens none of them.
    pub fn newest_file(&self) -> Option<PathBuf> {
        Some(self.list().next()?.1)
    }

    pub fn add(&self, save: &Save, sort: SaveKind) -> Result<PathBuf, Problem> {
        let name = format!("{}-{:x}{ENDING}", sort.word(), save.seed());
        let next = self
            .folder
            .next(&name)
            .map(|mut paths| paths.find(|path| !path.exists()).unwrap_or_default());
        let path = next.map_err(|error| {
            Problem::error(format!(
                "can't save in `{}`: {error}",
                self.folder.0.display()
            ))
        })?;
        let mut save = save.clone();
        // Without a token it still goes on from this folder, which matters more.
        _ = save.register(&self.rooms);
        save.write(&path)?;
        self.prune();
        Ok(path)
    }

    fn prune(&self) {
        let (all, mut runs) = (self.all(&mut Problems::ignored()), BTreeSet::new());
        for (SaveFile { save, sort, path }, (newer, is_furthest)) in all.iter().zip(standings(&all))
        {
            if runs.len() < RUNS_KEPT {
                runs.insert(save.seed());
            }
            if newer >= KEPT && !is_furthest
                || *sort == SaveKind::Auto && !runs.contains(&save.seed())
            {
                // A file that can't be removed costs only disk space.
                _ = std::fs::remove_file(path);
            }
        }
    }

    pub(super) fn holds(&self, path: &Path) -> bool {
        path.parent() == Some(&self.folder.0)
    }
}

/// For each of `all`: how many of its run and sort are newer, and whether it is its run's furthest.
/// That isn't the newest once an earlier save has been loaded.
fn standings(all: &[SaveFile]) -> Vec<(usize, bool)> {
    let mut furthest = BTreeMap::new();
    for (place, SaveFile { save, .. }) in all.iter().enumerate() {
        let best = furthest.entry(save.seed()).or_insert((save.tick(), place));
        if save.tick() > best.0 {
            *best = (save.tick(), place);
        }
    }
    let mut counts = BTreeMap::new();
    let each = all
        .iter()
        .enumerate()
        .map(|(place, SaveFile { save, sort, .. })| {
            let count = counts.entry((save.seed(), *sort)).or_insert(0);
            *count += 1;
            (*count - 1, furthest[&save.seed()].1 == place)
        });
    each.collect()
}
