//! Building all of one folder's recipes, any of which can be made of others.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Asset, Problems, ValueRef, did_you_mean};

/// Recipes that are each made of the next.
const MOST_DEPTH: usize = 8;

/// Which of a mod's models and clips to build.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    Recipes,
    Everything,
}

/// What came of one file.
#[derive(Debug)]
pub struct Outcome<T> {
    /// `None` if it can't be built.
    pub made: Option<Arc<T>>,
    /// Errors say why not. Warnings are what its lints found.
    pub problems: Problems,
}

impl<T> Outcome<T> {
    pub(crate) fn of(build: impl FnOnce(&mut Problems) -> Option<T>) -> Self {
        let mut problems = Problems::default();
        Self {
            made: problems.unless_errors(build).map(Arc::new),
            problems,
        }
    }
}

pub(crate) struct Batch<'a, T> {
    /// What one of them is called in a message.
    what: &'static str,
    files: &'a BTreeMap<String, Asset>,
    pub done: BTreeMap<String, Outcome<T>>,
    /// Each is waiting for the next.
    begun: Vec<String>,
    /// How many recipes deep each goes.
    depths: BTreeMap<String, usize>,
}

impl<'a, T> Batch<'a, T> {
    pub fn new(what: &'static str, files: &'a BTreeMap<String, Asset>) -> Self {
        Self {
            what,
            files,
            done: BTreeMap::new(),
            begun: Vec::new(),
            depths: BTreeMap::new(),
        }
    }
}

pub(crate) trait RecipeBuilder<'a> {
    type Made;

    fn batch(&mut self) -> &mut Batch<'a, Self::Made>;

    fn build(&mut self, name: &str, file: &Asset, problems: &mut Problems) -> Option<Self::Made>;

    fn build_each(&mut self, is_wanted: impl Fn(&Asset) -> bool) {
        for (name, _) in self
            .batch()
            .files
            .iter()
            .filter(|(_, file)| is_wanted(file))
        {
            _ = self.get(name);
        }
    }

    fn get(&mut self, name: &str) -> Option<Arc<Self::Made>> {
        if !self.batch().done.contains_key(name) {
            let files = self.batch().files;
            self.batch().begun.push(name.into());
            let outcome = Outcome::of(|problems| self.build(name, &files[name], problems));
            self.batch().begun.pop();
            self.batch().done.insert(name.into(), outcome);
        }
        self.batch().done[name].made.clone()
    }

    /// The one that the recipe being built names within `spot`.
    fn need(
        &mut self,
        name: &str,
        spot: ValueRef,
        problems: &mut Problems,
    ) -> Option<Arc<Self::Made>> {
        let (spot, batch) = (spot.string(name), self.batch());
        let too_deep = || {
            spot.error(format!(
                "more than {MOST_DEPTH} recipes are nested in one another"
            ))
            .help("merge some of them")
        };
        let problem = if !batch.files.contains_key(name) {
            spot.error(format!("this mod has no {} `{name}`", batch.what))
                .help(did_you_mean(name, batch.files.keys()))
        } else if let Some(first) = batch.begun.iter().position(|begun| begun == name) {
            let circle = batch.begun[first..].join("`, which is made of `");
            spot.error(format!(
                "these go round in a circle: `{circle}`, which is made of `{name}`"
            ))
            .help("remove one of those references")
        } else if batch.begun.len() >= MOST_DEPTH {
            too_deep()
        } else if let Some(made) = self.get(name) {
            let batch = self.batch();
            let depth = batch.depths.get(name).unwrap_or(&1) + 1;
            let own = batch.depths.entry(batch.begun.last()?.clone()).or_default();
            *own = depth.max(*own);
            if depth <= MOST_DEPTH {
                return Some(made);
            }
            too_deep()
        } else {
            spot.error(format!("this is made of `{name}`, which can't be built"))
                .help("mend that first")
        };
        problems.note(Err(problem))
    }
}
