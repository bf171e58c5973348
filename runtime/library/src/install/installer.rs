//! One sitting of changes to what is installed. It holds a lock, so that two never interleave.

use std::cell::OnceCell;
use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use content::{Choice, ModId, Package, Problem, Problems, did_you_mean};

use super::fetch::is_url;
use super::ledger::{Entry, Ledger};
use super::offer::{Found, Offer, Terms};
use super::planning::Plan;
use super::{index, store, unwritable};
use crate::home::Home;
use crate::shelf::Library;
use crate::vetting::CodeCheck;

/// How long a server may stay silent, as a rule.
pub const PATIENCE: Duration = Duration::from_secs(15);

/// What the caller lends.
pub struct Helpers<'a> {
    pub code: CodeCheck<'a>,
    /// Notes all that is wrong with a mod, which is among the library's.
    pub check: &'a dyn Fn(&Arc<Package>, &Library, &mut Problems),
    pub tell: &'a dyn Fn(Stage),
    /// How long a server may stay silent.
    pub patience: Duration,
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
    pub(super) helpers: Helpers<'a>,
    pub(super) ledger: Ledger,
    pub(super) built_in: Library,
    /// For this sitting alone.
    pub extra_indexes: Vec<String>,
    offered: OnceCell<Vec<Offer>>,
    _lock: File,
}

impl<'a> Installer<'a> {
    pub fn open(home: &'a Home, helpers: Helpers<'a>, problems: &mut Problems) -> Option<Self> {
        let path = home.mods().join("lock");
        let locked = std::fs::create_dir_all(home.mods())
            .and_then(|()| File::create(&path))
            .and_then(|lock| {
                if lock.try_lock().is_err() {
                    (helpers.tell)(Stage::Waiting);
                    lock.lock()?;
                }
                Ok(lock)
            });
        Some(Self {
            _lock: problems.note(locked.map_err(|error| unwritable(&path, error)))?,
            ledger: Ledger::read(home, problems)?,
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
                Problem::error("what is installed has changed since this was worked out")
                    .help("try again"),
            );
        }
        for change in &plan.changes {
            let id = &change.package.manifest.id;
            let release = &plan.ledger.profile()[id].now;
            if store::open(self.home, id, release).is_err() {
                (self.helpers.tell)(Stage::Staging(id));
                let staging = store::stage(self.home, &change.package)?;
                (self.helpers.tell)(Stage::Shelving(id));
                store::shelve(&staging, &store::folder_of(self.home, id, release))?;
            }
        }
        self.switch_to(plan.ledger)
    }

    pub(super) fn switch_to(&mut self, ledger: Ledger) -> Result<(), Problem> {
        (self.helpers.tell)(Stage::Switching);
        ledger.write(self.home)?;
        (self.helpers.tell)(Stage::Sweeping);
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
        others.add_own(self.home, &mut Problems::default());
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
    pub(super) fn offered(&self, problems: &mut Problems) -> &[Offer] {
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

    /// The newest version of each mod in the indexes whose id, name or description has all of `words`.
    pub fn search(&self, words: &[String], problems: &mut Problems) -> Vec<Found> {
        let mut offers: Vec<_> = self.offered(problems).iter().collect();
        offers.sort_by_key(|offer| (&offer.terms.id, offer.age()));
        offers.dedup_by_key(|offer| &offer.terms.id);
        offers.retain(|offer| {
            let Terms {
                id,
                name,
                description,
                ..
            } = &offer.terms;
            let text = format!("{id} {name} {description}").to_lowercase();
            words.iter().all(|word| text.contains(&word.to_lowercase()))
        });
        offers
            .into_iter()
            .map(|offer| Found {
                terms: offer.terms.clone(),
                files: offer.files.clone(),
            })
            .collect()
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

    pub fn indexes(&self) -> &[String] {
        &self.ledger.indexes
    }

    /// Unless it can't be read now. Gives how many versions it lists.
    pub fn add_index(&mut self, place: &str) -> Result<usize, Problem> {
        let (count, place) = (index::read(place, &self.helpers)?.len(), whole(place));
        let mut ledger = self.ledger.clone();
        ledger.indexes.retain(|known| *known != place);
        ledger.indexes.push(place);
        self.switch_to(ledger).map(|()| count)
    }

    pub fn remove_index(&mut self, place: &str) -> Result<(), Problem> {
        let mut ledger = self.ledger.clone();
        ledger.indexes.retain(|known| *known != whole(place));
        if ledger.indexes.len() == self.ledger.indexes.len() {
            return Err(
                Problem::error(format!("`{place}` is not among your indexes"))
                    .help(did_you_mean(place, &ledger.indexes)),
            );
        }
        self.switch_to(ledger)
    }
}

/// So that it means the same from any folder.
fn whole(place: &str) -> String {
    let path = std::path::absolute(place).ok().filter(|_| !is_url(place));
    let whole = path.map_or(place.into(), |path| path.to_string_lossy().into_owned());
    let folder = whole
        .strip_suffix(index::INDEX_FILE)
        .filter(|folder| folder.ends_with(['/', '\\']));
    folder
        .unwrap_or(&whole)
        .trim_end_matches(['/', '\\'])
        .into()
}
