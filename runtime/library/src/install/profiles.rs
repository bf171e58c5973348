//! Named sets of mods, and the file that carries one to another machine.

use std::collections::BTreeMap;
use std::path::Path;

use content::{ModId, PLAIN_HELP, Problem, Problems};
use serde::{Deserialize, Serialize};

use super::fetching::candidate::Candidate;
use super::fetching::provenance::Provenance;
use super::installed_mods::{Chosen, InstalledMods, Release};
use super::installer::Installer;
use super::planning::{Plan, Want, Wants};
use super::store;
use crate::user::settings_file::read_ron;
use crate::user::settings_file::write_ron;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Exported {
    format: u32,
    name: String,
    mods: BTreeMap<ModId, Release>,
    #[serde(default)]
    settings: Chosen,
}

impl Installer<'_> {
    /// Each one's name, how many mods it has enabled, and whether it is in use.
    pub fn profiles(&self) -> impl Iterator<Item = (&str, usize, bool)> {
        self.ledger.profiles.iter().map(|(name, mods)| {
            (
                name.as_str(),
                mods.values().filter(|entry| entry.enabled).count(),
                *name == self.ledger.active,
            )
        })
    }

    /// Makes a profile and uses it. It is empty, or a `copy` of the one in use.
    pub fn new_profile(&mut self, name: &str, copy: bool) -> Result<(), Problem> {
        let mut ledger = self.with_new_profile(name)?;
        if copy {
            ledger.profile_mut().clone_from(self.ledger.profile());
            ledger.settings.insert(name.into(), self.ledger.chosen());
        }
        self.switch_to(ledger)
    }

    fn with_new_profile(&self, name: &str) -> Result<InstalledMods, Problem> {
        if name.parse::<ModId>().is_err() {
            return Err(
                Problem::error(format!("`{name}` can't be a profile's name")).help(PLAIN_HELP),
            );
        }
        if self
            .ledger
            .profiles
            .get(name)
            .is_some_and(|mods| !mods.is_empty())
            || (self.ledger.settings.get(name)).is_some_and(|chosen| !chosen.is_empty())
        {
            return Err(
                Problem::error(format!("there is already a profile `{name}`"))
                    .help("give another name; for an import, with `--name`"),
            );
        }
        let mut ledger = self.ledger.clone();
        ledger.active = name.into();
        ledger.profile_mut();
        Ok(ledger)
    }

    pub fn use_profile(&mut self, name: &str) -> Result<(), Problem> {
        self.switch_to(self.ledger.using(name)?)
    }

    pub fn delete_profile(&mut self, name: &str) -> Result<(), Problem> {
        let mut ledger = self.ledger.using(name)?;
        ledger.active.clone_from(&self.ledger.active);
        if ledger.active == name {
            return Err(
                Problem::error(format!("the profile `{name}` is in use")).help("use another first")
            );
        }
        ledger.profiles.remove(name);
        ledger.settings.remove(name);
        self.switch_to(ledger)
    }

    /// Writes the enabled mods of the profile in use. Their URLs go with them, and no paths.
    pub fn export_profile(&self, file: &Path) -> Result<(), Problem> {
        if file.exists() && read_ron::<Exported>(file, FORMAT, &mut Problems::ignored()).is_none() {
            let problem = Problem::error(format!(
                "`{}` is there already, and is not a profile",
                file.display()
            ));
            return Err(problem.help("give another name"));
        }
        let enabled = self
            .ledger
            .profile()
            .iter()
            .filter(|(_, entry)| entry.enabled);
        let mods = enabled.map(|(id, entry)| {
            let url = entry.now.source.public_url();
            let source = url.map_or(Provenance::Unrecorded, Provenance::Address);
            (
                id.clone(),
                Release {
                    source,
                    key: None,
                    ..entry.now.clone()
                },
            )
        });
        write_ron(
            file,
            &Exported {
                format: FORMAT,
                name: self.ledger.active.clone(),
                mods: mods.collect(),
                settings: self.ledger.chosen(),
            },
        )
    }

    /// For a new profile, which is then in use, of exactly the mods in `file`.
    pub fn plan_import(
        &self,
        file: &Path,
        name: Option<&str>,
        problems: &mut Problems,
    ) -> Option<Plan> {
        let exported: Exported = read_ron(file, FORMAT, problems)?;
        let mut ledger = problems.note(self.with_new_profile(name.unwrap_or(&exported.name)))?;
        ledger
            .settings
            .insert(ledger.active.clone(), exported.settings.clone());
        let wants: Wants = problems.unless_errors(|problems| {
            let found = exported.mods.iter().filter_map(|(id, release)| {
                Some((id.clone(), Want::Exactly(self.find(id, release, problems)?)))
            });
            Some(found.collect())
        })?;
        self.plan(ledger, wants, problems)
    }

    /// Among what is installed, or in an index, or at its own URL. Its source is the place where it
    /// is found, whatever the profile's file says.
    fn find(&self, id: &ModId, release: &Release, problems: &mut Problems) -> Option<Candidate> {
        let mut installed = self.ledger.releases();
        let installed = installed.find(|(other, own)| *other == id && own.hash == release.hash);
        if let Some(offer) = installed.and_then(|(_, own)| self.stored(id, own).ok()) {
            return Some(offer);
        }
        let (url, mut has_other) = (release.source.public_url(), false);
        let found = problems.as_warnings(|problems| {
            let listed = self.listings_of(id, release, problems).cloned().map(Ok);
            listed.chain(url.map(Err)).find_map(|place| {
                let offer = match place {
                    Ok(offer) => offer,
                    Err(url) => Candidate::at(&url, &self.helpers, problems)?,
                };
                let package = offer.package(&self.helpers, problems)?;
                has_other = true;
                let is_it =
                    package.manifest.id == *id && store::hash_of(&package.files) == release.hash;
                is_it.then(|| Candidate::of(package, offer.source).signed_by(offer.signer))
            })
        });
        let reason = if has_other {
            "the copy on offer has another hash"
        } else {
            "it isn't installed, and no index has it"
        };
        let lack = Problem::error(format!("`{id}` {} can't be had: {reason}", release.version));
        problems.note(found.ok_or_else(|| {
            lack.help("install that exact version from its zip, or add an index that has it")
        }))
    }
}
