//! Choosing one version of each mod so that all their terms hold, or saying why none will do.
//!
//! To the solver, a mod's versions are numbers: 0 for being left out, and then its offers in the
//! order they are preferred. So an optional dependency and a conflict are both dependencies that
//! allow 0, and the least number that is allowed is always the one to try.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::ops::Bound::Included;

use content::{ModId, Problem, nearest};
use pubgrub::{
    Dependencies, DependencyProvider, DerivationTree, External, PackageResolutionStatistics,
    PubGrubError, Ranges,
};
use semver::{Version, VersionReq};

use crate::install::fetching::candidate::{Candidate, VersionInfo};

/// No mod has an empty id, so this one stands for the user, who needs the mods that must be there.
fn user() -> ModId {
    ModId::default()
}

#[derive(Default)]
pub(crate) struct DependencyGraph {
    /// Best first.
    pub offers: BTreeMap<ModId, Vec<Candidate>>,
    pub required: BTreeMap<ModId, VersionReq>,
    /// The required mods that the user has just named. The rest are in use already.
    pub asked: BTreeSet<ModId>,
    /// For installed mods: a higher version that is not among the offers, as it is from elsewhere.
    pub passed_over: BTreeMap<ModId, Candidate>,
}

fn allows(range: &VersionReq, version: &Version) -> bool {
    content::Range(range.clone()).allows(version)
}

impl DependencyGraph {
    pub fn solve(&self) -> Result<Vec<Candidate>, Problem> {
        match pubgrub::resolve(self, user(), 1usize) {
            Ok(picks) => {
                let picks: BTreeMap<_, _> = picks.iter().collect();
                Ok(picks
                    .into_iter()
                    .filter_map(|(id, pick)| self.of(id).get(pick.checked_sub(1)?).cloned())
                    .collect())
            }
            Err(PubGrubError::NoSolution(tree)) => Err(self.explain(&tree)),
            Err(other) => Err(Problem::error(format!(
                "the mods' versions can't be worked out: {other}"
            ))),
        }
    }

    fn of(&self, id: &ModId) -> &[Candidate] {
        self.offers.get(id).map_or(&[], Vec::as_slice)
    }

    fn those(&self, id: &ModId, fit: impl Fn(&Version) -> bool) -> Ranges<usize> {
        let fitting = self
            .of(id)
            .iter()
            .zip(1..)
            .filter(|(offer, _)| fit(&offer.terms.version));
        fitting
            .map(|(_, pick): (_, usize)| (Included(pick), Included(pick)))
            .collect()
    }

    fn explain(&self, tree: &DerivationTree<ModId, Ranges<usize>, String>) -> Problem {
        let (mut sentences, mut mentioned) = (BTreeSet::new(), BTreeSet::new());
        let (mut waiting, mut seen) = (vec![tree], BTreeSet::new());
        while let Some(tree) = waiting.pop() {
            match tree {
                DerivationTree::Derived(step)
                    if step.shared_id.is_none_or(|id| seen.insert(id)) =>
                {
                    waiting.extend([&*step.cause1, &*step.cause2])
                }
                DerivationTree::External(External::FromDependencyOf(id, picks, other, _)) => {
                    let offers = self
                        .of(id)
                        .iter()
                        .zip(1usize..)
                        .filter(|(_, pick)| picks.contains(pick));
                    sentences.extend(offers.flat_map(|(offer, _)| demands(&offer.terms, other)));
                    let asked = self
                        .required
                        .get(other)
                        .filter(|range| *id == user() && **range != VersionReq::STAR);
                    sentences.extend(asked.map(|range| format!("`{other}` {range} was asked for")));
                    if *id != user() || asked.is_some() || self.of(other).is_empty() {
                        mentioned.insert(other);
                    }
                }
                _ => {}
            }
        }
        let mut help = "change them together, disable one, or get versions that agree".to_owned();
        let facts = mentioned.into_iter().map(|id| {
            let versions: BTreeSet<_> = self
                .of(id)
                .iter()
                .map(|offer| &offer.terms.version)
                .collect();
            let versions: Vec<_> = versions.into_iter().map(Version::to_string).collect();
            if versions.is_empty() {
                let others = self
                    .offers
                    .keys()
                    .filter(|other| !self.of(other).is_empty());
                let meant = nearest(id.as_ref(), &others.collect::<Vec<_>>())
                    .map(|meant| format!("did you mean `{meant}`?"));
                help = meant
                    .unwrap_or("give its zip or folder too, or add an index that has it; `nightfalls mod search` lists the mods in your indexes".into());
                return format!(
                    "`{id}` is missing: no working copy is installed, and no index has it"
                );
            }
            let state = if self.required.contains_key(id) && !self.asked.contains(id) {
                "is in use, and "
            } else {
                ""
            };
            format!("`{id}` {state}is available only as {}", versions.join(" or "))
        });
        let sentences: Vec<_> = sentences.into_iter().chain(facts).collect();
        Problem::error(format!("{}.", sentences.join(". "))).help(help)
    }
}

/// What `terms` say about `other`, in words.
fn demands(terms: &VersionInfo, other: &ModId) -> Vec<String> {
    let kinds = [
        (&terms.depends, "needs"),
        (&terms.optional, "works only with"),
        (&terms.conflicts, "conflicts with"),
    ];
    let sentences = kinds.into_iter().filter_map(|(ranges, verb)| {
        let range = ranges.get(other)?;
        let range = if *range == VersionReq::STAR {
            String::new()
        } else {
            format!(" {range}")
        };
        Some(format!(
            "`{}` {} {verb} `{other}`{range}",
            terms.id, terms.version
        ))
    });
    sentences.collect()
}

impl DependencyProvider for DependencyGraph {
    type P = ModId;
    type V = usize;
    type VS = Ranges<usize>;
    type Priority = (bool, bool, std::cmp::Reverse<ModId>);
    type M = String;
    type Err = Infallible;

    /// What was asked for gets its way first. A mod that can be left out is decided last,
    /// when all that might need it have spoken.
    fn prioritize(
        &self,
        id: &ModId,
        range: &Ranges<usize>,
        _: &PackageResolutionStatistics,
    ) -> Self::Priority {
        (
            self.asked.contains(id),
            !range.contains(&0),
            std::cmp::Reverse(id.clone()),
        )
    }

    fn choose_version(
        &self,
        id: &ModId,
        range: &Ranges<usize>,
    ) -> Result<Option<usize>, Infallible> {
        let last = if *id == user() { 1 } else { self.of(id).len() };
        Ok((0..=last).find(|pick| range.contains(pick)))
    }

    fn get_dependencies(
        &self,
        id: &ModId,
        pick: &usize,
    ) -> Result<Dependencies<ModId, Ranges<usize>, String>, Infallible> {
        let mut all = BTreeMap::new();
        let mut add = |other: &ModId, picks: Ranges<usize>| {
            let known = all.entry(other.clone()).or_insert_with(Ranges::full);
            *known = known.intersection(&picks);
        };
        let terms = pick
            .checked_sub(1)
            .and_then(|place| self.of(id).get(place))
            .map(|offer| &offer.terms);
        let needed = terms
            .map(|terms| &terms.depends)
            .or((*id == user()).then_some(&self.required));
        for (other, range) in needed.into_iter().flatten() {
            add(other, self.those(other, |version| allows(range, version)));
        }
        for (ranges, is_wanted) in terms
            .iter()
            .flat_map(|terms| [(&terms.optional, true), (&terms.conflicts, false)])
        {
            for (other, range) in ranges {
                let fitting = self.those(other, |version| allows(range, version) == is_wanted);
                add(other, fitting.union(&Ranges::singleton(0usize)));
            }
        }
        // What a mod says of itself is for the check of cycles to refuse.
        all.remove(id);
        Ok(Dependencies::Available(all.into_iter().collect()))
    }
}
