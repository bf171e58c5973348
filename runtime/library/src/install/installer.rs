//! Makes changes to what is installed. It holds a lock, so that two installers never interleave.

use std::cell::OnceCell;
use std::fs::{File, TryLockError};
use std::sync::Arc;
use std::time::Duration;

use content::{Choice, ModId, Package, Problem, Problems, did_you_mean};

use super::fetching::candidate::{Candidate, Found};
use super::fetching::index;
use super::fetching::provenance::{Provenance, index_address};
use super::installed_mods::{Entry, InstalledMods};
use super::planning::Plan;
use super::store;
use crate::library::Library;
use crate::library::vetting::CodeCheck;
use crate::user::home::Home;
use crate::user::settings_file::unwritable;

/// What the caller lends.
pub struct InstallHooks<'a> {
    pub code: CodeCheck<'a>,
    /// Notes all that is wrong with a mod, which is among the library's.
    pub check: &'a dyn Fn(&Arc<Package>, &Library, &mut Problems),
    pub progress: InstallProgress<'a>,
}

/// How slow work is followed, and when it is given up.
pub struct InstallProgress<'a> {
    pub tell: &'a dyn Fn(Stage),
    /// Asked all the while that it waits for a server or for another install.
    pub is_cancelled: &'a dyn Fn() -> bool,
    /// How long a server may stay silent.
    pub patience: Duration,
}

impl InstallProgress<'_> {
    pub(super) const BETWEEN_CHECKS: Duration = Duration::from_millis(50);
}

impl Default for InstallProgress<'_> {
    fn default() -> Self {
        Self {
            tell: &|_| (),
            is_cancelled: &|| false,
            patience: Duration::from_secs(15),
        }
    }
}

/// What is about to be done, or for a download is under way.
#[derive(Debug)]
pub enum Stage<'a> {
    /// For another install to finish.
    Waiting,
    /// Bytes.
    Downloading {
        place: &'a str,
        done: u64,
        length: Option<u64>,
    },
    Checking(&'a ModId),
    Staging(&'a ModId),
    Shelving(&'a ModId),
    Switching,
    Sweeping,
}

pub struct Installer<'a> {
    pub(super) home: &'a Home,
    pub(super) helpers: InstallHooks<'a>,
    pub(super) ledger: InstalledMods,
    pub(super) built_in: Library,
    /// Indexes that are searched by this installer, but not remembered.
    pub extra_indexes: Vec<String>,
    offered: OnceCell<Vec<Candidate>>,
    _lock: File,
}

impl<'a> Installer<'a> {
    pub fn open(
        home: &'a Home,
        helpers: InstallHooks<'a>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let path = home.mods().join("lock");
        let locked = std::fs::create_dir_all(home.mods())
            .and_then(|()| File::create(&path))
            .and_then(|lock| Ok(wait_for(&lock, &helpers.progress)?.then_some(lock)));
        let lock = problems.note(locked.map_err(|error| unwritable(&path, error)))?;
        let cancelled = || Problem::error("waiting for another install was cancelled");
        Some(Self {
            _lock: problems.note(lock.ok_or_else(cancelled))?,
            ledger: InstalledMods::read(home, problems)?,
            built_in: Library::built_in(problems),
            home,
            helpers,
            extra_indexes: Vec::new(),
            offered: OnceCell::new(),
        })
    }

    /// However it ends, a kill included, either all of `plan` is in use or none of it.
    pub fn apply(&mut self, plan: Plan) -> Result<(), Problem> {
        if plan.from != self.ledger {
            return Err(
                Problem::error("what is installed has changed since this was planned")
                    .help("try again"),
            );
        }
        for change in &plan.changes {
            let id = &change.package.manifest.id;
            let release = &plan.ledger.profile()[id].now;
            if store::open(self.home, id, release).is_err() {
                (self.helpers.progress.tell)(Stage::Staging(id));
                let staging = store::stage(self.home, &change.package)?;
                (self.helpers.progress.tell)(Stage::Shelving(id));
                store::shelve(&staging, &store::folder_of(self.home, id, release))?;
            }
        }
        self.switch_to(plan.ledger)
    }

    pub(super) fn switch_to(&mut self, ledger: InstalledMods) -> Result<(), Problem> {
        (self.helpers.progress.tell)(Stage::Switching);
        ledger.write(self.home)?;
        (self.helpers.progress.tell)(Stage::Sweeping);
        store::sweep(self.home, &self.ledger, &ledger);
        self.ledger = ledger;
        Ok(())
    }

    /// The installed mod that someone has typed the id of.
    pub(super) fn entry(&self, typed: &str) -> Result<(&ModId, &Entry), Problem> {
        let (id, profile) = (
            typed.trim().to_lowercase().parse().ok(),
            self.ledger.profile(),
        );
        id.as_ref()
            .and_then(|id| profile.get_key_value(id))
            .ok_or_else(
                || match id.is_some_and(|id| self.built_in.package(&id).is_some()) {
                    true => {
                        Problem::error(format!("the mod `{typed}` is built in, and always there"))
                    }
                    false => Problem::error(format!("the mod `{typed}` is not installed"))
                        .help(did_you_mean(typed, profile.keys())),
                },
            )
    }

    pub fn remove(&mut self, ids: &[String]) -> Result<(), Problem> {
        let mut ledger = self.ledger.clone();
        for id in self.unneeded(ids, "removed")? {
            ledger.profile_mut().remove(&id);
        }
        self.switch_to(ledger)
    }

    pub fn disable(&mut self, ids: &[String]) -> Result<(), Problem> {
        let mut ledger = self.ledger.clone();
        for id in self.unneeded(ids, "disabled")? {
            ledger
                .profile_mut()
                .entry(id)
                .and_modify(|entry| entry.enabled = false);
        }
        self.switch_to(ledger)
    }

    /// The `typed` mods, unless an enabled mod that isn't among them needs one.
    fn unneeded(&self, typed: &[String], done: &str) -> Result<Vec<ModId>, Problem> {
        let ids = typed
            .iter()
            .map(|typed| Ok(self.entry(typed)?.0.clone()))
            .collect::<Result<Vec<_>, Problem>>()?;
        let mut others = Library::default();
        others.add_profile(self.home, self.ledger.profile());
        others.add_own(self.home, &mut Problems::ignored());
        for id in &ids {
            let needers = others.packages.iter().filter(|(other, package)| {
                !ids.contains(other) && package.manifest.depends.contains_key(id)
            });
            let needers: Vec<_> = needers.map(|(other, _)| format!("`{other}`")).collect();
            if !needers.is_empty() {
                let problem = Problem::error(format!(
                    "`{id}` can't be {done}, as it is needed by {}",
                    needers.join(", ")
                ));
                return Err(
                    problem.help("name those too, or disable them first; `mine` is your own kinds")
                );
            }
        }
        Ok(ids)
    }

    /// All that the indexes list, the user's before the examples. One that can't be read is a warning.
    pub(super) fn offered(&self, problems: &mut Problems) -> &[Candidate] {
        self.offered.get_or_init(|| {
            let places = self.extra_indexes.iter().chain(&self.ledger.indexes);
            let read = |problems: &mut Problems| {
                places
                    .filter_map(|place| problems.note(index::read(place, &self.helpers)))
                    .flatten()
                    .collect::<Vec<_>>()
            };
            problems
                .as_warnings(read)
                .into_iter()
                .chain(index::embedded())
                .collect()
        })
    }

    /// The newest version of each mod in the indexes whose id, name, description, authors or tags have all of
    /// `words`. For an installed mod, that is the newest in its own index, if that has any.
    pub fn search(&self, words: &[String], problems: &mut Problems) -> Vec<Found> {
        let mut offers: Vec<_> = self.offered(problems).iter().collect();
        offers
            .sort_by_cached_key(|offer| (&offer.terms.id, self.is_a_stranger(offer), offer.age()));
        offers.dedup_by_key(|offer| &offer.terms.id);
        let found = offers.into_iter().map(|offer| Found {
            terms: offer.terms.clone(),
            blurb: offer.blurb(),
            key: offer.signer.as_ref().map(|signer| signer.key.clone()),
            source: offer.source.clone(),
            is_a_stranger: self.is_a_stranger(offer),
            files: offer.files.clone(),
        });
        found
            .filter(|found| {
                words
                    .iter()
                    .all(|word| found.searched_text().contains(&word.to_lowercase()))
            })
            .collect()
    }

    /// The version of a mod that would be installed from the index at `place`.
    pub fn newest_in(&self, place: &str, id: &ModId) -> Result<semver::Version, Problem> {
        let offers = index::read(place, &self.helpers)?;
        let newest = offers
            .iter()
            .filter(|offer| offer.terms.id == *id)
            .min_by_key(|offer| offer.age());
        let unknown = || {
            Problem::error(format!("that index has no mod `{id}`")).help(did_you_mean(
                id.as_ref(),
                offers.iter().map(|offer| &offer.terms.id),
            ))
        };
        newest
            .map(|offer| offer.terms.version.clone())
            .ok_or_else(unknown)
    }

    /// Whether a mod with its id is installed, and isn't known to be from the same place and author.
    fn is_a_stranger(&self, offer: &Candidate) -> bool {
        let entry = self.ledger.profile().get(&offer.terms.id);
        entry.is_some_and(|entry| {
            !entry.now.source.is_same_as(&offer.source) || entry.check_pin(offer).is_err()
        })
    }

    /// Where the mod with this id comes from, if one is installed or an index lists one.
    pub fn holder_of(&self, id: &ModId, problems: &mut Problems) -> Option<Provenance> {
        if let Some((_, release)) = self.ledger.releases().find(|(other, _)| *other == id) {
            return Some(release.source.clone());
        }
        let mut offers = self.offered(problems).iter();
        Some(offers.find(|offer| offer.terms.id == *id)?.source.clone())
    }

    /// Keeps a setting for the profile in use.
    pub fn choose(&mut self, choice: &Choice) -> Result<(), Problem> {
        let mut library = self.built_in.clone();
        library.add_profile(self.home, self.ledger.profile());
        library.choose(choice.clone())?;
        let mut ledger = self.ledger.clone();
        let settings = ledger.settings.entry(ledger.active.clone()).or_default();
        settings.insert(choice.setting(), choice.typed());
        self.switch_to(ledger)
    }

    pub fn built_in(&self) -> &Library {
        &self.built_in
    }

    pub fn indexes(&self) -> &[String] {
        &self.ledger.indexes
    }

    /// Unless it can't be read now. Gives how many versions it lists.
    pub fn add_index(&mut self, place: &str, problems: &mut Problems) -> Option<usize> {
        let count = problems.note(index::read(place, &self.helpers))?.len();
        let (place, mut ledger) = (index_address(place), self.ledger.clone());
        // Before the newcomer can lay claim to them.
        self.bind_unrecorded(&mut ledger, problems);
        ledger.indexes.retain(|known| *known != place);
        ledger.indexes.push(place);
        problems.note(self.switch_to(ledger))?;
        Some(count)
    }

    pub fn remove_index(&mut self, place: &str) -> Result<(), Problem> {
        let mut ledger = self.ledger.clone();
        ledger
            .indexes
            .retain(|known| *known != index_address(place));
        if ledger.indexes.len() == self.ledger.indexes.len() {
            return Err(
                Problem::error(format!("`{place}` is not among your indexes"))
                    .help(did_you_mean(place, &ledger.indexes)),
            );
        }
        self.switch_to(ledger)
    }
}

/// Takes the lock, unless the wait is cancelled.
fn wait_for(lock: &File, progress: &InstallProgress) -> std::io::Result<bool> {
    let mut has_told = false;
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if (progress.is_cancelled)() => return Ok(false),
            Err(TryLockError::WouldBlock) => {}
        }
        if !std::mem::replace(&mut has_told, true) {
            (progress.tell)(Stage::Waiting);
        }
        std::thread::sleep(InstallProgress::BETWEEN_CHECKS);
    }
}
