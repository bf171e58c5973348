//! Bringing a profile's mods and settings into a library.

use std::sync::Arc;

use content::{ModId, Package, Problem, Problems};

use super::installed_mods::{InstalledMods, Profile};
use super::store::open;
use crate::library::Library;
use crate::library::vetting;
use crate::user::home::Home;

impl Library {
    /// Adds the enabled mods of `profile`, or of the one in use. Whatever is wrong with them is a
    /// warning. Once every other mod has been added too, [`Library::vet`] them.
    pub fn add_installed(&mut self, home: &Home, profile: Option<&str>, problems: &mut Problems) {
        let ledger = problems.as_warnings(|problems| InstalledMods::read(home, problems));
        let ledger = ledger.and_then(|ledger| match profile {
            Some(name) => problems.note(ledger.using(name)),
            None => Some(ledger),
        });
        if let Some(ledger) = ledger {
            for (id, reason) in self.add_profile(home, ledger.profile()) {
                problems.push(vetting::left_out(&id, &reason));
            }
            // One that its mod no longer takes is kept, in case of a rollback.
            let choices = ledger
                .chosen()
                .into_iter()
                .map(|(setting, value)| format!("{setting}={value}").parse::<content::Choice>());
            for choice in choices.flatten() {
                let owner = choice.owner.clone();
                if self.package(&owner).is_some()
                    && let Err(problem) = self.choose(choice)
                {
                    let message = format!(
                        "a setting that you chose for `{owner}` is ignored: {}",
                        problem.message
                    );
                    problems.push(
                        Problem::warning(message).help("choose again with `nightfalls mod set`"),
                    );
                }
            }
        }
    }

    /// Gives those that are damaged.
    pub(super) fn add_profile(&mut self, home: &Home, profile: &Profile) -> Vec<(ModId, Problem)> {
        let mut damaged = Vec::new();
        for (id, entry) in profile.iter().filter(|(_, entry)| entry.enabled) {
            match open(home, id, &entry.now) {
                Ok(package) => self.put_installed(package),
                Err(reason) => damaged.push((id.clone(), reason)),
            }
        }
        damaged
    }

    pub(super) fn put_installed(&mut self, package: Arc<Package>) {
        self.installed.insert(package.manifest.id.clone());
        self.packages.insert(package.manifest.id.clone(), package);
    }
}
