//! Taking out the installed mods that can't run, and only those, so that the game always starts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::{Catalogue, Layout, ModId, Package, Problem, Problems, Room};

use super::Library;
use super::load_order;

/// Whether a mod's code can run. It is the caller's, since only the sandbox can tell.
pub type CodeCheck<'a> = &'a dyn Fn(&Package) -> Result<(), Problem>;

impl Library {
    /// Takes out each installed mod that can't run, and gives the reason for each.
    pub fn vet(&mut self, code: CodeCheck) -> BTreeMap<ModId, Problem> {
        let mut reasons = BTreeMap::new();
        if self.installed.is_empty() {
            return reasons;
        }
        // Unless it fails anyway, which is then no installed mod's doing.
        let room = self
            .first_room()
            .filter(|room| self.conflict(&[], Some(room)).is_none());
        // Each with what it needs; and only if that leaves a fault, each with all before it, which
        // costs the square of their number.
        for is_in_company in [false, true] {
            let suspects = self.suspects();
            let everywhere: Vec<_> = suspects
                .iter()
                .filter(|p| p.runs_everywhere())
                .cloned()
                .collect();
            if self
                .conflict(&suspects, None)
                .or_else(|| self.conflict(&everywhere, room.as_ref()))
                .is_none()
                && suspects.iter().all(|package| code(package).is_ok())
            {
                break;
            }
            let mut company = Vec::new();
            for package in suspects {
                let (manifest, is_everywhere) = (&package.manifest, package.runs_everywhere());
                company.push(package.clone());
                let lost = manifest.depends.keys().find(|id| reasons.contains_key(*id));
                let reason = (lost
                    .map(|id| Problem::error(format!("it needs `{id}`, which is left out"))))
                .or_else(|| self.conflict(&company, room.as_ref().filter(|_| is_everywhere)))
                .or_else(|| code(&package).err());
                if !(is_in_company && is_everywhere && reason.is_none()) {
                    company.pop();
                }
                if let Some(reason) = reason {
                    self.packages.remove(&manifest.id);
                    self.installed.remove(&manifest.id);
                    reasons.insert(manifest.id.clone(), reason);
                }
            }
        }
        reasons
    }

    /// In load order.
    fn suspects(&self) -> Vec<Arc<Package>> {
        let mut all = self.all();
        all.retain(|package| self.installed.contains(&package.manifest.id));
        all
    }

    /// The one that the game opens with: the first of the built-in mods'.
    fn first_room(&self) -> Option<Room> {
        let package = self.opener.as_ref()?;
        package.room(package.room_names().next()?, &mut Problems::ignored())
    }

    /// The first reason that `wanted` can't run together, or can't in `room`.
    fn conflict(&self, wanted: &[Arc<Package>], room: Option<&Room>) -> Option<Problem> {
        let mut problems = Problems::default();
        let listed = room
            .iter()
            .flat_map(|room| room.mods.keys())
            .filter_map(|id| self.package(id));
        let active =
            load_order::complete(self, listed.chain(wanted).cloned().collect(), &mut problems);
        let catalogue = Catalogue::merge(&active, &mut problems);
        if let Some(room) = room {
            Layout::of(room, &catalogue, &mut problems);
        }
        self.check_patched_rooms(wanted, &mut problems);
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
        "update the mod, reinstall it or its dependencies, or run `nightfalls mod remove {id}`"
    );
    let place = reason
        .position()
        .map(|(file, line, _)| format!(", at {file}:{line}"));
    let message = format!(
        "the mod `{id}` is left out: {}{}",
        reason.message,
        place.unwrap_or_default()
    );
    Problem::warning(message).help(help)
}
