//! One room's saves. Each is a new file, so none is ever written over, and only an old one that
//! can still be read is ever removed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use content::{Problem, Problems};
use library::{Home, Library};

use super::numbered::{Numbered, slug};
use crate::resuming::Changes;
use crate::save::Save;

/// Of each sort, for each run.
const KEPT: usize = 2;
/// Older runs than this lose their autosaves.
const RUNS_KEPT: usize = 10;
const ENDING: &str = ".save";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Manual,
    Auto,
}

impl Sort {
    fn word(self) -> &'static str {
        match self {
            Self::Manual => "manual",
            Self::Auto => "auto",
        }
    }
}

/// A save that can be continued.
#[derive(Clone, Debug)]
pub struct Offer {
    pub save: Save,
    pub sort: Sort,
    pub path: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Saves(Numbered);

impl Saves {
    /// `room` is a file, or `mod:room`. Files of one name in two folders don't share saves.
    pub fn of(home: &Home, room: &Path) -> Self {
        let whole = Library::whole_name(room);
        let hash = blake3::hash(whole.as_os_str().as_encoded_bytes()).to_hex();
        let stem = slug(&whole.file_stem().unwrap_or_default().to_string_lossy());
        Self(Numbered(
            home.data
                .join("saves")
                .join(format!("{stem}-{}", &hash[..8])),
        ))
    }

    /// Newest first: the sort and run that each one's name gives, and its path.
    fn list(&self) -> impl Iterator<Item = (Sort, String, PathBuf)> {
        self.0.list().into_iter().filter_map(|(_, name, path)| {
            let (word, run) = name.strip_suffix(ENDING)?.split_once('-')?;
            let sort = [Sort::Manual, Sort::Auto]
                .into_iter()
                .find(|sort| sort.word() == word)?;
            Some((sort, run.into(), path))
        })
    }

    /// Newest first: the newest that can be read of each sort, for each run. Each newer one is a warning.
    pub fn offers(&self, problems: &mut Problems) -> Vec<Offer> {
        let mut found = BTreeSet::new();
        let offers = self.list().filter_map(|(sort, run, path)| {
            let slot = Some((sort, run)).filter(|slot| !found.contains(slot))?;
            let save = problems.as_warnings(|problems| problems.note(Save::open(&path)))?;
            found.insert(slot);
            Some(Offer { save, sort, path })
        });
        offers.take(2 * RUNS_KEPT).collect()
    }

    pub fn add(&self, save: &Save, sort: Sort) -> Result<PathBuf, Problem> {
        let name = format!("{}-{:x}{ENDING}", sort.word(), save.seed());
        let next = self
            .0
            .next(&name)
            .map(|mut paths| paths.find(|path| !path.exists()).unwrap_or_default());
        let path = next.map_err(|error| {
            Problem::error(format!("can't save in `{}`: {error}", self.0.0.display()))
        })?;
        save.write(&path)?;
        self.prune();
        Ok(path)
    }

    fn prune(&self) {
        let (mut counts, mut runs) = (BTreeMap::new(), BTreeSet::new());
        for (sort, run, path) in self.list().filter(|(.., path)| Save::open(path).is_ok()) {
            if runs.len() < RUNS_KEPT {
                runs.insert(run.clone());
            }
            let is_stale = sort == Sort::Auto && !runs.contains(&run);
            let count = counts.entry((sort, run)).or_insert(0);
            *count += 1;
            if *count > KEPT || is_stale {
                // One that stays costs only its room.
                _ = std::fs::remove_file(path);
            }
        }
    }

    /// If going on from `offer` has left anything out, keeps a copy of it that is never removed,
    /// and says so among the `changes`.
    pub fn preserve(&self, offer: &Offer, changes: &mut Changes) {
        if changes.left_out.is_empty() || offer.path.parent() != Some(&self.0.0) {
            return;
        }
        // What is left out goes from save to save, so one copy does for all with the same losses.
        let losses = blake3::hash(changes.left_out.concat().as_bytes()).to_hex();
        let copy = self.0.0.join(format!(
            "kept-{:x}-{}{ENDING}",
            offer.save.seed(),
            &losses[..8]
        ));
        let kept = if copy.exists() {
            Ok(())
        } else {
            offer.save.write(&copy)
        };
        changes.others.push(match kept {
            Ok(()) => format!("the save from before that is kept as `{}`", copy.display()),
            Err(problem) => problem.message,
        });
    }
}
