//! Updating mods, each only from the source that it came from.

use std::path::Path;

use content::{ModId, Problem, Problems};

use super::{Plan, Want, Wants};
use crate::install::fetching::candidate::Candidate;
use crate::install::fetching::download::is_url;
use crate::install::fetching::provenance::{Provenance, index_address};
use crate::install::installed_mods::{Entry, InstalledMods, Release};
use crate::install::installer::Installer;
use crate::install::store;

impl Installer<'_> {
    /// Plans updates of the mods in `ids`, or if that is empty, of every enabled mod.
    pub fn plan_update(&self, ids: &[String], problems: &mut Problems) -> Option<Plan> {
        let named = ids.iter().map(|typed| Ok(self.entry(typed)?.0));
        let named: Vec<_> = problems.note(named.collect())?;
        let mut ledger = self.ledger.clone();
        self.bind_unrecorded(&mut ledger, problems);
        let mut wants = Wants::new();
        for (id, entry) in ledger.profile() {
            if named.contains(&id) && !entry.enabled {
                let problem = Problem::error(format!("the mod `{id}` is disabled"));
                return problems.note(Err(problem.help("enable it first")));
            }
            let is_wanted = named.contains(&id) || named.is_empty() && entry.enabled;
            if !is_wanted {
                continue;
            }
            let look = |problems: &mut Problems| self.look_for_update(id, entry, problems);
            // One mod's source being out of reach doesn't hold up the others.
            let want = if named.len() == 1 {
                problems.unless_errors(|problems| Some(look(problems)))?
            } else {
                problems.as_warnings(look)
            };
            wants.extend(want.map(|want| (id.clone(), want)));
        }
        self.plan(ledger, wants, problems)
    }

    /// `None` if its source has nothing to say of it.
    fn look_for_update(&self, id: &ModId, entry: &Entry, problems: &mut Problems) -> Option<Want> {
        let now = &entry.now;
        let stuck = |reason: String, help: String| {
            Problem::warning(format!("`{id}` can't be updated: {reason}")).help(help)
        };
        match &now.source {
            // A zip that was thrown away once it was installed is no news.
            Provenance::Address(path) if !is_url(path) && !Path::new(path).exists() => None,
            Provenance::Address(address) => {
                let fresh = Candidate::at(address, &self.helpers, problems)?;
                let is_update = fresh.terms.id == *id && fresh.terms.version >= now.version;
                if is_update {
                    problems.note(entry.check_pin(&fresh))?;
                }
                is_update.then_some(Want::Update(Some(fresh)))
            }
            Provenance::Unrecorded => {
                problems.push(stuck(
                    "its index wasn't recorded, and no index of yours has the same files".into(),
                    format!("to choose a source for it, run `nightfalls mod install {id}`"),
                ));
                None
            }
            Provenance::Index(_) if !self.is_in_use(&now.source) => {
                problems.push(stuck(
                    format!("it is from {}, which isn't among your indexes", now.source),
                    "add it with `nightfalls mod indexes add`, or give it with `--index`".into(),
                ));
                None
            }
            Provenance::Index(_) | Provenance::Examples => {
                let mut offers = self.offered(problems).iter();
                (offers.any(|offer| offer.terms.id == *id)).then_some(Want::Update(None))
            }
        }
    }

    fn is_in_use(&self, index: &Provenance) -> bool {
        let mut places = self.extra_indexes.iter().chain(&self.ledger.indexes);
        places.any(|place| Provenance::Index(index_address(place)).is_same_as(index))
    }

    /// Gives each release whose index wasn't recorded the first index that lists its very files. Indexes
    /// that were given only for this command come last, as the least likely to be where it came from.
    pub(crate) fn bind_unrecorded(&self, ledger: &mut InstalledMods, problems: &mut Problems) {
        for (id, entry) in ledger.profiles.values_mut().flatten() {
            for release in [&mut entry.now].into_iter().chain(&mut entry.before) {
                if release.source != Provenance::Unrecorded {
                    continue;
                }
                let mut offers: Vec<_> = self.listings_of(id, release, problems).collect();
                offers.sort_by_key(|offer| match &offer.source {
                    Provenance::Index(place) => !self.ledger.indexes.contains(place),
                    _ => false,
                });
                let is_it = |offer: &&Candidate| {
                    let package = problems.as_warnings(|own| offer.package(&self.helpers, own));
                    package.is_some_and(|package| store::hash_of(&package.files) == release.hash)
                };
                if let Some(offer) = offers.into_iter().find(is_it) {
                    release.source = offer.source.clone();
                }
            }
        }
    }

    /// What the indexes list under this id and version. Their files may be others.
    pub(crate) fn listings_of<'a>(
        &'a self,
        id: &ModId,
        release: &Release,
        problems: &mut Problems,
    ) -> impl Iterator<Item = &'a Candidate> + use<'a> {
        let (id, version) = (id.clone(), release.version.clone());
        (self.offered(problems).iter())
            .filter(move |offer| offer.terms.id == id && offer.terms.version == version)
    }
}
