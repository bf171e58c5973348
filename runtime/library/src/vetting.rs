//! Taking out the installed mods that can't run, and only those, so that the game always starts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::{Catalogue, ModId, Package, Problem, Problems};

use crate::load_order;
use crate::shelf::Library;

/// Whether a mod's code can run. It is the caller's, since only the sandbox can tell.
pub type CodeCheck<'a> = &'a dyn Fn(&Package) -> Result<(), Problem>;

impl Library {
    /// Takes out each installed mod that can't run, and gives the reason for each.
    pub fn vet(&mut self, code: CodeCheck) -> BTreeMap<ModId, Problem> {
        let (all, mut reasons) = (self.all(), BTreeMap::new());
        let suspects: Vec<_> = all
            .iter()
            .filter(|p| self.installed.contains(&p.manifest.id))
            .collect();
        // Trying each with those before it costs the square of their number, and is seldom needed.
        let are_all_sound = || {
            self.objection(all.clone()).is_none()
                && suspects.iter().all(|package| code(package).is_ok())
        };
        if suspects.is_empty() || are_all_sound() {
            return reasons;
        }
        let mut everywhere = Vec::new();
        for package in suspects {
            let manifest = &package.manifest;
            let lost = manifest.depends.keys().find(|id| reasons.contains_key(*id));
            let reason = (lost
                .map(|id| Problem::error(format!("it needs `{id}`, which is left out"))))
            .or_else(|| self.objection([&everywhere[..], std::slice::from_ref(package)].concat()))
            .or_else(|| code(package).err());
            match reason {
                Some(reason) => {
                    self.packages.remove(&manifest.id);
                    self.installed.remove(&manifest.id);
                    reasons.insert(manifest.id.clone(), reason);
                }
                None => everywhere.extend(package.runs_everywhere().then(|| package.clone())),
            }
        }
        reasons
    }

    /// The first reason that `wanted` can't run together.
    fn objection(&self, wanted: Vec<Arc<Package>>) -> Option<Problem> {
        let mut problems = Problems::default();
        let active = load_order::complete(self, wanted, &mut problems);
        Catalogue::merge(&active, &mut problems);
        (problems.count(content::Severity::Error) > 0).then(|| problems.first())
    }

    /// Has installed mods run only where they are listed or depended on, so that what a user happens
    /// to have installed can't change a mod's tests.
    pub fn quieten(&mut self) {
        self.quiet = BTreeSet::clone(&self.installed);
    }
}

/// The warning for an installed mod that isn't used, for this `reason`.
pub fn left_out(id: &ModId, reason: &Problem) -> Problem {
    let help = format!(
        "`nightfalls mod install` it or what it needs again, or `mod rollback`, `mod disable` or `mod remove {id}`"
    );
    Problem::warning(format!("the mod `{id}` is left out: {}", reason.message)).help(help)
}
