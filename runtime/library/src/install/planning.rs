//! From what the user wants to a plan: solved, fetched, checked and compiled, with nothing written.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use content::{Manifest, ModId, Package, Problem, Problems};
use semver::{Version, VersionReq};

use super::fetch::is_url;
use super::installer::{Installer, Stage};
use super::ledger::{Entry, Ledger, Release};
use super::offer::Offer;
use super::solving::Puzzle;
use super::store;
use crate::home::OWN_MOD;
use crate::shelf::Library;

pub struct Plan {
    /// In load order.
    pub changes: Vec<Change>,
    /// A warning for each property that one of those and another mod both patch.
    pub clashes: Vec<Problem>,
    /// As it will be.
    pub library: Library,
    /// The mods that were asked for, whether or not they change.
    pub asked: Vec<ModId>,
    pub(super) ledger: Ledger,
    /// The ledger that it was worked out from.
    pub(super) from: Ledger,
}

/// A mod that will be in use, and isn't now.
pub struct Change {
    pub package: Arc<Package>,
    /// The version that it takes the place of.
    pub from: Option<Version>,
    /// Whether it is installed already, but disabled.
    pub is_enabling: bool,
    /// The URL or path that it comes from; `None` for an index.
    pub source: Option<String>,
}

pub(super) enum Want {
    Exactly(Offer),
    /// With what its own source has now, if it has one.
    Newest(VersionReq, Option<Offer>),
}

pub(super) type Wants = BTreeMap<ModId, Want>;

impl Installer<'_> {
    /// Each of `sources` is a URL, a zip, a folder, or an id with an optional `@range`.
    pub fn plan_install(&self, sources: &[String], problems: &mut Problems) -> Option<Plan> {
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
        self.plan(self.ledger.clone(), wants, problems)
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
            return Some((id, Want::Newest(range.0, None)));
        }
        let offer = Offer::at(source, &self.helpers, problems)?;
        Some((offer.terms.id.clone(), Want::Exactly(offer)))
    }

    fn is_offered(&self, id: &ModId, problems: &mut Problems) -> bool {
        self.offered(problems)
            .iter()
            .any(|offer| offer.terms.id == *id)
    }

    /// Of these mods, or with none of every enabled one.
    pub fn plan_update(&self, ids: &[String], problems: &mut Problems) -> Option<Plan> {
        let named = ids
            .iter()
            .map(|typed| self.entry(typed))
            .collect::<Result<Vec<_>, _>>();
        let every = self
            .ledger
            .profile()
            .iter()
            .filter(|(_, entry)| entry.enabled && ids.is_empty());
        let mut wants = Wants::new();
        for (id, entry) in problems.note(named)?.into_iter().chain(every) {
            if !entry.enabled {
                return problems
                    .note(Err(Problem::error(format!("the mod `{id}` is disabled"))
                        .help("enable it first")));
            }
            // A zip that was thrown away once it was installed is no news.
            let source = entry
                .now
                .source
                .as_ref()
                .filter(|source| is_url(source) || Path::new(source).exists());
            let read = |problems: &mut Problems| Offer::at(source?, &self.helpers, problems);
            // One mod's source being out of reach doesn't hold up the others.
            let fresh = if ids.len() == 1 {
                problems.unless_errors(|problems| Some(read(problems)))?
            } else {
                problems.as_warnings(read)
            };
            let fresh = fresh
                .filter(|offer| offer.terms.id == *id && offer.terms.version >= entry.now.version);
            let is_offered = self.is_offered(id, problems);
            if fresh.is_some() || is_offered {
                wants.insert(id.clone(), Want::Newest(VersionReq::STAR, fresh));
            }
        }
        self.plan(self.ledger.clone(), wants, problems)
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

    pub(super) fn stored(&self, id: &ModId, release: &Release) -> Result<Offer, Problem> {
        let package = store::open(self.home, id, release).map_err(|reason| {
            Problem::error(format!(
                "`{id}` {} can't be used: {}",
                release.version, reason.message
            ))
            .help("install it again")
        });
        Ok(Offer::of(package?, release.source.clone()))
    }

    /// For the profile that is in use in `ledger`.
    pub(super) fn plan(
        &self,
        mut ledger: Ledger,
        wants: Wants,
        problems: &mut Problems,
    ) -> Option<Plan> {
        if let Some(id) = wants
            .keys()
            .find(|id| self.built_in.package(id).is_some() || id.as_ref() == OWN_MOD)
        {
            let problem = Problem::error(format!(
                "the id `{id}` is the game's own, so no mod can be installed under it"
            ));
            return problems.note(Err(
                problem.help("give it another in its `mod.ron`, or play with it by `--mod`")
            ));
        }
        // A mod that can't run now mustn't stand in the way of others.
        let mut running = self.built_in.clone();
        running.add_profile(self.home, ledger.profile());
        let mut library = running.clone();
        let broken = running.vet(self.helpers.code);
        // The indexes are left alone unless they are needed, as they may be slow or out of reach.
        let is_all_at_hand = wants.values().all(|want| matches!(want, Want::Exactly(_)));
        let solve = |offered| self.puzzle(&ledger, &running, &wants, offered).solve();
        let at_hand = is_all_at_hand.then(|| solve(&[]).ok()).flatten();
        let picks = at_hand.map_or_else(|| solve(self.offered(problems)), Ok);

        let mut changes = BTreeMap::new();
        for offer in problems.note(picks)? {
            let (id, package) = (&offer.terms.id, offer.package(&self.helpers, problems)?);
            if running
                .package(id)
                .is_some_and(|known| Arc::ptr_eq(known, &package))
            {
                continue;
            }
            let now = Release {
                version: offer.terms.version.clone(),
                hash: store::hash_of(&package.files),
                source: offer.source,
            };
            let old = ledger.profile_mut().remove(id);
            let is_same = old.as_ref().is_some_and(|old| old.now.hash == now.hash);
            if !is_same || library.package(id).is_none() {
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
            clashes: super::preview::clashes(&library, &changes),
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
                (self.helpers.tell)(Stage::Checking(id));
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
        ledger: &Ledger,
        running: &Library,
        wants: &Wants,
        offered: &[Offer],
    ) -> Puzzle {
        let mut puzzle = Puzzle::default();
        for offer in offered {
            puzzle
                .offers
                .entry(offer.terms.id.clone())
                .or_default()
                .push(offer.clone());
        }
        // Of equals, the first index's stays first.
        let newest_first = |offers: &mut Vec<Offer>| offers.sort_by_cached_key(Offer::age);
        puzzle.offers.values_mut().for_each(newest_first);
        for (id, entry) in ledger.profile() {
            let offers = puzzle.offers.entry(id.clone()).or_default();
            // Nothing goes back to an older version unless that is asked for.
            if !matches!(wants.get(id), Some(Want::Newest(range, _)) if *range != VersionReq::STAR)
            {
                offers.retain(|offer| offer.terms.version >= entry.now.version);
            }
            let kept = running
                .package(id)
                .map(|package| Offer::of(package.clone(), entry.now.source.clone()));
            offers.splice(..0, kept.or_else(|| self.stored(id, &entry.now).ok()));
        }
        for (id, package) in &self.built_in.packages {
            puzzle
                .offers
                .insert(id.clone(), vec![Offer::of(package.clone(), None)]);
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
                Want::Newest(range, fresh) => {
                    offers.splice(..0, fresh.clone());
                    newest_first(offers);
                    range.clone()
                }
            };
            puzzle.required.insert(id.clone(), range);
            puzzle.asked.insert(id.clone());
        }
        puzzle
    }
}

fn could_not_run(id: &ModId) -> Problem {
    Problem::error(format!(
        "`{id}` could not run after that, so nothing was changed"
    ))
}
