//! `installed.ron`: the profiles, the exact mods of each, and the user's indexes.

use std::collections::BTreeMap;

use content::ValueError;
use content::{ModId, Problem, Problems};
use semver::Version;
use serde::{Deserialize, Serialize};

use super::fetching::provenance::Provenance;
use crate::signing::key::AuthorKey;
use crate::user::home::Home;
use crate::user::settings_file::read_ron;
use crate::user::settings_file::write_ron;

const FORMAT: u32 = 1;
const FIRST_PROFILE: &str = "default";

pub(crate) type Chosen = BTreeMap<String, String>;
pub(crate) type Profile = BTreeMap<ModId, Entry>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct InstalledMods {
    format: u32,
    /// The name of the profile in use.
    pub active: String,
    pub profiles: BTreeMap<String, Profile>,
    /// By profile, the value of each `mod:setting` that was chosen, as it was typed.
    #[serde(default)]
    pub settings: BTreeMap<String, Chosen>,
    /// URLs and paths, in the order they were added.
    pub indexes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub enabled: bool,
    pub now: Release,
    /// What a rollback goes to.
    #[serde(default)]
    pub before: Option<Release>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Release {
    pub version: Version,
    pub hash: Hash,
    #[serde(default)]
    pub source: Provenance,
    /// The key that signed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<AuthorKey>,
}

/// SHA-256, in lower-case hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Hash(pub String);

impl TryFrom<String> for Hash {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_valid = text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_valid
            .then(|| Self(text.to_lowercase()))
            .ok_or_else(|| ValueError::new("this is not a SHA-256", "write 64 hexadecimal digits"))
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hash.0
    }
}

impl Hash {
    pub fn of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut hasher = <sha2::Sha256 as sha2::Digest>::new();
        for part in parts {
            sha2::Digest::update(&mut hasher, part);
        }
        Self(
            sha2::Digest::finalize(hasher)
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
        )
    }
}

/// Its name, which is fit to be a file's.
pub fn profile_in_use(home: &Home) -> String {
    let name = InstalledMods::read(home, &mut Problems::ignored()).map(|ledger| ledger.active);
    name.filter(|name| name.parse::<ModId>().is_ok())
        .unwrap_or_else(|| FIRST_PROFILE.into())
}

impl InstalledMods {
    /// An empty one, for a user who has installed nothing.
    pub fn read(home: &Home, problems: &mut Problems) -> Option<Self> {
        let file = home.ledger();
        let mut ledger = match file.exists() {
            true => read_ron(&file, FORMAT, problems).or_else(|| {
                let problem =
                    Problem::error("the list of installed mods can't be read, so none is used");
                problems.note(Err(problem.help(format!(
                    "mend `{}`, or move it away to begin afresh; the mods' folders are beside it",
                    file.display()
                ))))
            })?,
            false => Self {
                format: FORMAT,
                active: FIRST_PROFILE.into(),
                profiles: BTreeMap::new(),
                indexes: Vec::new(),
                settings: BTreeMap::new(),
            },
        };
        ledger.profiles.entry(ledger.active.clone()).or_default();
        Some(ledger)
    }

    pub fn write(&self, home: &Home) -> Result<(), Problem> {
        write_ron(&home.ledger(), self)
    }

    /// A copy with this profile in use, if it has it.
    pub fn using(&self, name: &str) -> Result<Self, Problem> {
        if !self.profiles.contains_key(name) {
            let help = content::did_you_mean(name, self.profiles.keys());
            return Err(Problem::error(format!("there is no profile `{name}`")).help(help));
        }
        Ok(Self {
            active: name.into(),
            ..self.clone()
        })
    }

    pub fn profile(&self) -> &Profile {
        &self.profiles[&self.active]
    }

    pub fn chosen(&self) -> Chosen {
        self.settings.get(&self.active).cloned().unwrap_or_default()
    }

    pub fn profile_mut(&mut self) -> &mut Profile {
        self.profiles.entry(self.active.clone()).or_default()
    }

    /// Each that any profile uses, or could roll back to.
    pub fn releases(&self) -> impl Iterator<Item = (&ModId, &Release)> {
        let entries = self.profiles.values().flatten();
        entries.flat_map(|(id, entry)| {
            [&entry.now]
                .into_iter()
                .chain(&entry.before)
                .map(move |release| (id, release))
        })
    }
}
