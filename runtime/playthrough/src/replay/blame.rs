//! The fewest mods with which a recorded fault still comes.

use std::collections::BTreeSet;

use content::{ModId, Problems, Room};
use library::Library;
use rayon::prelude::*;
use sandbox::Sandbox;
use serde::Serialize;
use sim::Fault;

use super::rerun::rerun;
use crate::journal::Journal;
use crate::progress::Progress;
use crate::run::Playthrough;
use crate::setup::Setup;

/// Seconds of standing still after the journal's end, since with fewer mods a fault may come later.
const GRACE: f32 = 5.0;
/// Reruns that are spent on showing that no smaller set faults.
const MOST_PROOFS: usize = 256;

#[derive(Debug, PartialEq, Serialize)]
pub struct Blame {
    pub fault: Fault,
    /// In load order: the stopped mod, and those that provoke it. Empty if it doesn't fault again.
    pub mods: Vec<ModId>,
    /// The others that had to be there: what `mods` depend on, and what the room's start does.
    pub needs: Vec<ModId>,
    /// Whether every smaller set was tried. If not, it is only that none of `mods` can be spared.
    pub is_smallest: bool,
}

struct Bisection<'a> {
    journal: &'a Journal,
    fault: &'a Fault,
    room: Room,
    /// In every rerun.
    fixed: BTreeSet<ModId>,
    library: &'a Library,
    sandbox: &'a Sandbox,
    progress: &'a Progress,
}

/// `fault` is one of `journal`'s, and `setup` is from its origin.
pub fn blame(
    journal: &Journal,
    fault: &Fault,
    setup: &Setup,
    library: &Library,
    sandbox: &Sandbox,
    progress: &Progress,
) -> Option<Blame> {
    let starts = setup
        .layout
        .placements
        .iter()
        .filter(|placed| placed.kind.start.is_some());
    let hosts = starts
        .chain(setup.layout.starts())
        .flat_map(|placed| placed.kind.lineage.iter().cloned());
    let mut inquiry = Bisection {
        journal,
        fault,
        room: journal.origin().room(&mut Problems::ignored())?,
        fixed: hosts.chain([fault.culprit.clone()]).collect(),
        library,
        sandbox,
        progress,
    };
    inquiry.fixed = inquiry.loaded_with(&[]).into_iter().collect();
    let all = setup.origin.mods.iter().map(|stamp| &stamp.id);
    let suspects: Vec<_> = all.filter(|id| !inquiry.fixed.contains(*id)).collect();
    let mut blame = Blame {
        fault: fault.clone(),
        mods: Vec::new(),
        needs: Vec::new(),
        is_smallest: true,
    };
    if inquiry.faults_with(&suspects) {
        let needed = inquiry.minimise(suspects.clone());
        let guilty;
        (guilty, blame.is_smallest) = inquiry.smallest(&suspects, needed);
        let company = inquiry.loaded_with(&guilty).into_iter();
        (blame.mods, blame.needs) =
            company.partition(|id| *id == fault.culprit || guilty.contains(&id));
    }
    Some(blame)
}

type Suspects<'a> = Vec<&'a ModId>;

impl Bisection<'_> {
    /// In load order, all that run when `suspects` do.
    fn loaded_with(&self, suspects: &[&ModId]) -> Vec<ModId> {
        let ids = self.fixed.iter().chain(suspects.iter().copied());
        let packages = self.library.just(ids, &mut Problems::ignored());
        packages
            .iter()
            .map(|package| package.manifest.id.clone())
            .collect()
    }

    /// What the room has of the other mods' kinds is left out.
    fn faults_with(&self, suspects: &[&ModId]) -> bool {
        let ids = self.fixed.iter().chain(suspects.iter().copied());
        let origin = self.journal.origin();
        let Some(setup) = origin.setup_in(
            &self.room,
            ids,
            self.library,
            self.sandbox,
            &mut Problems::ignored(),
        ) else {
            return false;
        };
        self.progress.expect(1);
        let mut playthrough = Playthrough::open(&setup, self.journal);
        let until = self.journal.ends().after(GRACE);
        let goes_on = |playthrough: &mut Playthrough| {
            let world = playthrough.world();
            world.run_tick() < until
                && !world.has_stopped(&self.fault.culprit)
                && !self.progress.is_cancelled()
        };
        rerun(self.journal, &mut playthrough, goes_on);
        while goes_on(&mut playthrough) {
            playthrough.step(&[]);
        }
        self.progress.advance();
        let mut faults = playthrough.world().mods.faults.iter();
        faults.any(|fault| {
            fault.culprit == self.fault.culprit && gist(&fault.cause) == gist(&self.fault.cause)
        })
    }

    /// Drops them by halves, then by quarters and so on, until none of the rest can be spared.
    fn minimise<'a>(&self, mut kept: Suspects<'a>) -> Suspects<'a> {
        let mut size = kept.len();
        while !kept.is_empty() {
            let starts: Vec<_> = (0..kept.len()).step_by(size).collect();
            let without =
                |start: &usize| [&kept[..*start], &kept[(start + size).min(kept.len())..]].concat();
            match starts
                .par_iter()
                .map(without)
                .find_first(|rest| self.faults_with(rest))
            {
                Some(rest) => kept = rest,
                None if size == 1 => break,
                None => size = size.div_ceil(2),
            }
        }
        kept
    }

    /// `known`, unless fewer of the `suspects` fault too; and whether all such sets were tried.
    fn smallest<'a>(&self, suspects: &[&'a ModId], known: Suspects<'a>) -> (Suspects<'a>, bool) {
        let (mut sets, mut tried) = (vec![Vec::<usize>::new()], 0);
        for _ in 1..known.len() {
            let grown = sets.iter().flat_map(|set| {
                (set.last().map_or(0, |last| last + 1)..suspects.len())
                    .map(|next| [set, &[next][..]].concat())
            });
            sets = grown.take(MOST_PROOFS + 1).collect();
            tried += sets.len();
            if tried > MOST_PROOFS {
                return (known, false);
            }
            let named = sets
                .par_iter()
                .map(|set| set.iter().map(|index| suspects[*index]).collect::<Vec<_>>());
            if let Some(smaller) = named.find_first(|set| self.faults_with(set)) {
                return (smaller, true);
            }
        }
        (known, true)
    }
}

/// What two causes share if they are one fault: a panic's place, or else all but the numbers.
fn gist(cause: &str) -> String {
    match cause.split_once(": ") {
        Some((place, _)) if place.starts_with("panicked at ") => place.into(),
        _ => cause
            .split(';')
            .next()
            .unwrap_or(cause)
            .replace(|c: char| c.is_ascii_digit() || c == '.' || c == '-', ""),
    }
}
