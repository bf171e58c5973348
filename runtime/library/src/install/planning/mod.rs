//! From what the user wants to a plan: solved, fetched, checked and compiled, with nothing written.

mod pinning;
pub(crate) mod preview;
pub(crate) mod solving;
pub(crate) mod updating;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use content::{Manifest, ModId, Package, Problem, Problems};
use semver::{Version, VersionReq};

use super::fetching::candidate::Candidate;
use super::fetching::download::is_url;
use super::fetching::provenance::{Provenance, index_address};
use super::installed_mods::{Entry, InstalledMods, Release};
use super::installer::{Installer, Stage};
use super::store;
use crate::library::Library;
use crate::signing::key::{AuthorKey, Signer};
use crate::sources::embedded;
use solving::DependencyGraph;

pub struct Plan {
    /// In load order.
    pub changes: Vec<Change>,
    /// A warning for each property that one of those and another mod both patch.
    pub clashes: Vec<Problem>,
    /// The library as it will be once the plan is applied.
    pub library: Library,
    /// The mods that were asked for, whether or not they change.
    pub asked: Vec<ModId>,
    pub(super) ledger: InstalledMods,
    /// The installed mods that the plan was worked out from.
    pub(super) from: InstalledMods,
}

/// A mod that will be in use, and isn't now.
pub struct Change {
    pub package: Arc<Package>,
    /// The version that it takes the place of.
    pub from: Option<Version>,
    /// Whether it is installed already, but disabled.
    pub is_enabling: bool,
    pub source: Provenance,
    /// The key that signed it.
    pub key: Option<AuthorKey>,
    /// Set if it takes the place of a mod from another source, which may be someone else's.
    pub replaces: Option<Replaced>,
}

pub struct Replaced {
    pub source: Provenance,
    /// `None` if its files are damaged.
    pub authors: Option<Vec<String>>,
}

pub(super) enum Want {
    Exactly(Candidate),
    /// The newest in this range, from the indexes. The user has named it, so it may change source.
    Named(VersionReq),
    /// The newest from its own source; with what is there now, if that is a URL or a path.
    Update(Option<Candidate>),
}

pub(super) type Wants = BTreeMap<ModId, Want>;

impl Installer<'_> {
    /// Each of `sources` is a URL, a zip, a folder, or an id with an optional `@range`.
    pub fn plan_install(&self, sources: &[String], problems: &mut Problems) -> Option<Plan> {
        self.plan(
            self.ledger.clone(),
            self.wants(sources, problems)?,
            problems,
        )
    }

    /// A temporary profile: the built-in mods, and these with what they depend on. They are checked as for an install,
    /// but are held in memory alone.
    pub fn borrow(&self, sources: &[String], problems: &mut Problems) -> Option<Library> {
        let mut empty = self.ledger.clone();
        empty.profiles.values_mut().for_each(BTreeMap::clear);
        Some(
            self.plan(empty, self.wants(sources, problems)?, problems)?
                .library,
        )
    }

    fn wants(&self, sources: &[String], problems: &mut Problems) -> Option<Wants> {
        let mut wants = Wants::new();
        problems.unless_errors(|problems| {
            for source in sources {
                if let Some((id, want)) = self.want(source, problems)
                    && wants.insert(id.clone(), want).is_some()
                {
                    problems.push(
                        Problem::error(format!("the mod `{id}` is given twice"))
                            .help("give one version of it"),
                    );
                }
            }
            Some(())
        })?;
        Some(wants)
    }

    fn want(&self, source: &str, problems: &mut Problems) -> Option<(ModId, Want)> {
        let (name, range) = source.split_once('@').unwrap_or((source, "*"));
        let path = Path::new(source);
        // A folder that merely has an indexed mod's name doesn't hide that mod.
        let is_here = path.join(content::MANIFEST_FILE).exists() || path.is_file();
        let id = name
            .to_lowercase()
            .parse::<ModId>()
            .ok()
            .filter(|_| !is_here && !is_url(source));
        if let Some(id) = id.filter(|id| !path.exists() || self.is_offered(id, problems)) {
            // As in other installers, and unlike in a manifest, a whole version means just that one.
            let range = range.trim_start_matches(['v', 'V']);
            let range = if range.parse::<Version>().is_ok() {
                format!("={range}")
            } else {
                range.into()
            };
            let range = problems.note(content::Range::try_from(range).map_err(Problem::error))?;
            return Some((id, Want::Named(range.0)));
        }
        let offer = Candidate::at(source, &self.helpers, problems)?;
        Some((offer.terms.id.clone(), Want::Exactly(offer)))
    }

    fn is_offered(&self, id: &ModId, problems: &mut Problems) -> bool {
        self.offered(problems)
            .iter()
            .any(|offer| offer.terms.id == *id)
    }

    /// Mods that were updated together may only be able to go back together.
    pub fn plan_rollback(&self, ids: &[String], problems: &mut Problems) -> Option<Plan> {
        let wants = ids.iter().map(|typed| {
            let (id, entry) = self.entry(typed)?;
            let none = || {
                Problem::error(format!(
                    "the mod `{id}` has no earlier version to go back to"
                ))
            };
            Ok((
                id.clone(),
                Want::Exactly(self.stored(id, entry.before.as_ref().ok_or_else(none)?)?),
            ))
        });
        self.plan(
            self.ledger.clone(),
            problems.note(wants.collect())?,
            problems,
        )
    }

    /// What they need is enabled or installed with them.
    pub fn plan_enable(&self, ids: &[String], problems: &mut Problems) -> Option<Plan> {
        let wants = ids.iter().map(|typed| {
            let (id, entry) = self.entry(typed)?;
            Ok((id.clone(), Want::Exactly(self.stored(id, &entry.now)?)))
        });
        self.plan(
            self.ledger.clone(),
            problems.note(wants.collect())?,
            problems,
        )
    }

    pub(super) fn stored(&self, id: &ModId, release: &Release) -> Result<Candidate, Problem> {
        let package = store::open(self.home, id, release).map_err(|reason| {
            Problem::error(format!(
                "`{id}` {} can't be used: {}",
                release.version, reason.message
            ))
            .help("install it again")
        });
        Ok(Candidate::of(package?, release.source.clone())
            .signed_by(release.key.clone().map(Signer::from)))
    }

    /// For the profile that is in use in `ledger`.
    pub(super) fn plan(
        &self,
        mut ledger: InstalledMods,
        wants: Wants,
        problems: &mut Problems,
    ) -> Option<Plan> {
        let refuse = |problem: Problem| {
            problem.help("change the `id` in its `mod.ron`, or load it with `--mod`")
        };
        for id in wants.keys().filter(|id| embedded::came_with(id).is_none()) {
            problems.note(self.built_in.check_installable(id).map_err(refuse))?;
        }
        // A mod that can't run now mustn't stand in the way of others.
        let mut running = self.built_in.clone();
        running.add_profile(self.home, ledger.profile());
        let mut library = running.clone();
        let broken = running.vet(self.helpers.code);
        // The indexes are left alone unless they are needed, as they may be slow or out of reach.
        let is_all_at_hand = wants.values().all(|want| matches!(want, Want::Exactly(_)));
        let at_hand = is_all_at_hand.then(|| self.puzzle(&ledger, &running, &wants, &[]).solve());
        let picks = at_hand.filter(Result::is_ok).unwrap_or_else(|| {
            self.bind_unrecorded(&mut ledger, problems);
            let puzzle = self.puzzle(&ledger, &running, &wants, self.offered(problems));
            let picks = puzzle.solve();
            for (id, offer) in &puzzle.passed_over {
                if picks.is_err() || wants.contains_key(id) {
                    problems.push(passed_over(offer, &ledger.profile()[id]));
                }
            }
            picks
        });

        let mut changes = BTreeMap::new();
        for offer in problems.note(picks)? {
            let (id, package) = (&offer.terms.id, offer.package(&self.helpers, problems)?);
            if running
                .package(id)
                .is_some_and(|known| Arc::ptr_eq(known, &package))
            {
                continue;
            }
            if !ledger.profile().contains_key(id) {
                let checked = self.built_in.check_may_keep_id(&package.manifest);
                problems.note(checked.map_err(refuse))?;
            }
            let (old, hash) = (
                ledger.profile_mut().remove(id),
                store::hash_of(&package.files),
            );
            let now = Release {
                version: offer.terms.version.clone(),
                key: problems.note(pinning::key_for(&offer, &hash, old.as_ref()))?,
                hash,
                source: offer.source.clone(),
            };
            let is_same = old.as_ref().is_some_and(|old| old.now.hash == now.hash);
            let replaces = (old.as_ref().map(|old| &old.now))
                .filter(|old| !old.source.is_same_as(&now.source))
                .map(|old| Replaced {
                    source: old.source.clone(),
                    authors: (store::open(self.home, id, old).ok())
                        .map(|package| package.manifest.authors.clone()),
                });
            if !is_same || replaces.is_some() || library.package(id).is_none() {
                let (from, is_enabling) = (
                    old.as_ref().map(|old| old.now.version.clone()),
                    is_same && old.as_ref().is_some_and(|old| !old.enabled),
                );
                changes.insert(
                    id.clone(),
                    Change {
                        package: package.clone(),
                        from,
                        is_enabling,
                        source: now.source.clone(),
                        key: now.key.clone(),
                        replaces,
                    },
                );
                library.put_installed(package);
            }
            let before = old.and_then(|old| if is_same { old.before } else { Some(old.now) });
            ledger.profile_mut().insert(
                id.clone(),
                Entry {
                    enabled: true,
                    now,
                    before,
                },
            );
        }

        problems.unless_errors(|problems| {
            self.check(
                &library,
                |id| changes.contains_key(id),
                |id| broken.contains_key(id),
                problems,
            );
            Some(())
        })?;
        let lost = library.vet(self.helpers.code);
        if let Some((id, reason)) = lost
            .into_iter()
            .find(|(id, _)| !broken.contains_key(id) || wants.contains_key(id))
        {
            problems.push(reason);
            return problems.note(Err(could_not_run(&id)));
        }
        let changes: Vec<_> = library
            .all()
            .iter()
            .filter_map(|package| changes.remove(&package.manifest.id))
            .collect();
        Some(Plan {
            clashes: preview::clashes(&library, &changes),
            changes,
            library,
            ledger,
            from: self.ledger.clone(),
            asked: wants.into_keys().collect(),
        })
    }

    /// Each mod that `is_new`, and each that depends on one of those, unless it `was_broken` anyway.
    fn check(
        &self,
        library: &Library,
        is_new: impl Fn(&ModId) -> bool,
        was_broken: impl Fn(&ModId) -> bool,
        problems: &mut Problems,
    ) {
        let (mut alone, mut touched) = (library.clone(), std::collections::BTreeSet::new());
        alone.quieten();
        for package in library.all() {
            let Manifest { id, depends, .. } = &package.manifest;
            if is_new(id) || !was_broken(id) && depends.keys().any(|other| touched.contains(other))
            {
                touched.insert(id.clone());
                (self.helpers.progress.tell)(Stage::Checking(id));
                let check = |problems: &mut Problems| {
                    (self.helpers.check)(&package, &alone, problems);
                    Some(())
                };
                if problems.unless_errors(check).is_none() {
                    problems.push(could_not_run(id));
                }
            }
        }
    }

    fn puzzle(
        &self,
        ledger: &InstalledMods,
        running: &Library,
        wants: &Wants,
        offered: &[Candidate],
    ) -> DependencyGraph {
        let mut puzzle = DependencyGraph::default();
        for offer in offered {
            puzzle
                .offers
                .entry(offer.terms.id.clone())
                .or_default()
                .push(offer.clone());
        }
        // Of equals, the first index's stays first.
        let newest_first = |offers: &mut Vec<Candidate>| offers.sort_by_cached_key(Candidate::age);
        puzzle.offers.values_mut().for_each(newest_first);
        for (id, entry) in ledger.profile() {
            let (now, want) = (&entry.now, wants.get(id));
            let offers = puzzle.offers.entry(id.clone()).or_default();
            // Nothing goes back to an older version unless that is asked for.
            if !matches!(want, Some(Want::Named(range)) if *range != VersionReq::STAR) {
                offers.retain(|offer| offer.terms.version >= now.version);
            }
            let source = match want {
                Some(Want::Named(range)) => self.source_for(now, range, offers),
                _ => now.source.clone(),
            };
            // A mod that the user has named stays on offer, so that they are told why it is refused.
            let is_anothers = |offer: &Candidate| {
                !matches!(want, Some(Want::Named(_))) && entry.check_pin(offer).is_err()
            };
            let others = offers.extract_if(.., |offer| {
                !offer.source.is_same_as(&source) || is_anothers(offer)
            });
            let others: Vec<_> = others.collect();
            let newest = offers
                .first()
                .map_or(&now.version, |own| &own.terms.version);
            if let Some(other) = others
                .into_iter()
                .find(|other| other.terms.version > *newest)
            {
                puzzle.passed_over.insert(id.clone(), other);
            }
            if source.is_same_as(&now.source) {
                let kept = running
                    .package(id)
                    .map(|package| Candidate::of(package.clone(), now.source.clone()));
                offers.splice(..0, kept.or_else(|| self.stored(id, now).ok()));
            }
        }
        for (id, package) in &self.built_in.packages {
            let is_replaced = wants.contains_key(id) || running.installed.contains(id);
            if is_replaced && embedded::came_with(id).is_some() {
                continue;
            }
            puzzle.offers.insert(
                id.clone(),
                vec![Candidate::of(package.clone(), Provenance::Examples)],
            );
        }
        puzzle.required = running
            .packages
            .keys()
            .map(|id| (id.clone(), VersionReq::STAR))
            .collect();
        for (id, want) in wants {
            let offers = puzzle.offers.entry(id.clone()).or_default();
            let range = match want {
                Want::Exactly(offer) => {
                    *offers = vec![offer.clone()];
                    VersionReq::STAR
                }
                Want::Named(range) => {
                    newest_first(offers);
                    range.clone()
                }
                Want::Update(fresh) => {
                    offers.splice(..0, fresh.clone());
                    newest_first(offers);
                    VersionReq::STAR
                }
            };
            puzzle.required.insert(id.clone(), range);
            puzzle.asked.insert(id.clone());
        }
        puzzle
    }

    /// Where to get a mod that is installed as `now`, and that the user has named again: from an
    /// index that they named with it, or else from its own, or else from the one with the best of
    /// `offers`, which are in order of preference.
    fn source_for(&self, now: &Release, range: &VersionReq, offers: &[Candidate]) -> Provenance {
        let range = content::Range(range.clone());
        let fitting = offers
            .iter()
            .filter(|offer| range.allows(&offer.terms.version));
        let named = self.extra_indexes.iter();
        let mut preferred = named
            .map(|place| Provenance::Index(index_address(place)))
            .chain([now.source.clone()]);
        preferred
            .find(|source| fitting.clone().any(|offer| offer.source.is_same_as(source)))
            .or_else(|| fitting.clone().next().map(|best| best.source.clone()))
            .unwrap_or_else(|| now.source.clone())
    }
}

/// Tells of a higher version that another source or author has under an installed mod's id.
fn passed_over(offer: &Candidate, entry: &Entry) -> Problem {
    if let Err(problem) = entry.check_pin(offer) {
        return problem.into_warning();
    }
    let installed = &entry.now;
    let (id, version) = (&offer.terms.id, &offer.terms.version);
    Problem::warning(format!(
        "`{id}` {version} in {} is skipped, since your `{id}` is from {}",
        offer.source, installed.source
    ))
    .help(format!(
        "it may be someone else's mod; to see whose, run `nightfalls mod install {id}@{version} --dry-run`"
    ))
}

fn could_not_run(id: &ModId) -> Problem {
    Problem::error(format!(
        "`{id}` couldn't run after this change, so nothing was changed"
    ))
}
