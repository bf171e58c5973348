//! The mods that a user has, and how each stands.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{ModId, Package, Problem, Problems, text};
use semver::Version;
use serde::Serialize;

use super::fetching::provenance::Provenance;
use super::installed_mods::InstalledMods;
use super::store;
use crate::library::Library;
use crate::library::vetting::CodeCheck;
use crate::signing::key::AuthorKey;
use crate::user::home::Home;

/// One entry of `mod list --json`. Programs rely on these names: add, never change.
#[derive(Debug, Serialize)]
pub struct Listed {
    pub id: ModId,
    pub version: Version,
    pub enabled: bool,
    pub name: String,
    pub built_in: bool,
    /// Why it is left out, though it is enabled.
    pub problem: Option<String>,
    /// The version that a rollback goes to.
    pub before: Option<Version>,
    /// The key that signed it.
    pub key: Option<AuthorKey>,
    /// `None` if it is built in.
    #[serde(skip)]
    pub source: Option<Provenance>,
    /// `None` if it is damaged.
    #[serde(skip)]
    pub package: Option<Arc<Package>>,
}

impl Listed {
    /// In a word or two; none for one that is simply in use.
    pub fn state(&self) -> &'static str {
        match self.problem {
            Some(_) => text!("left out"),
            None if self.built_in => text!("built in"),
            None if self.enabled => "",
            None => text!("disabled"),
        }
    }
}

/// The built-in mods and those of the profile in use, in load order. Damaged ones come last.
pub fn listed(home: &Home, code: CodeCheck, problems: &mut Problems) -> Option<Vec<Listed>> {
    let ledger = InstalledMods::read(home, problems)?;
    let (profile, mut running) = (ledger.profile(), Library::built_in(problems));
    let mut reasons: BTreeMap<ModId, Problem> =
        running.add_profile(home, profile).into_iter().collect();
    let mut every = running.clone();
    reasons.extend(running.vet(code));
    let disabled = profile.iter().filter(|(_, entry)| !entry.enabled);
    for package in disabled.filter_map(|(id, entry)| store::open(home, id, &entry.now).ok()) {
        every.put_installed(package);
    }

    let whole = every.all();
    let whole = whole.iter().map(|package| {
        (
            &package.manifest.id,
            &package.manifest.version,
            package.manifest.name.as_str(),
        )
    });
    let damaged = profile.iter().filter(|(id, _)| every.package(id).is_none());
    let all = whole.chain(damaged.map(|(id, entry)| (id, &entry.now.version, "")));
    let listed = all.map(|(id, version, name)| Listed {
        id: id.clone(),
        version: version.clone(),
        enabled: profile.get(id).is_none_or(|entry| entry.enabled),
        name: name.into(),
        before: profile
            .get(id)
            .and_then(|entry| Some(entry.before.as_ref()?.version.clone())),
        key: profile.get(id).and_then(|entry| entry.now.key.clone()),
        source: profile.get(id).map(|entry| entry.now.source.clone()),
        package: every.package(id).cloned(),
        built_in: !profile.contains_key(id),
        problem: reasons.get(id).map(|reason| reason.message.clone()),
    });
    Some(listed.collect())
}

/// Which indexes on the web a user has, and which of them their mods are from.
pub struct InstalledFrom(InstalledMods);

impl InstalledFrom {
    pub fn read(home: &Home) -> Option<Self> {
        InstalledMods::read(home, &mut Problems::ignored()).map(Self)
    }

    pub fn first_url(&self) -> Option<&str> {
        self.0
            .indexes
            .iter()
            .map(String::as_str)
            .find(|place| super::fetching::download::is_url(place))
    }

    pub fn url_of(&self, id: &ModId) -> Option<&str> {
        self.0.profile().get(id)?.now.source.index_url()
    }
}
