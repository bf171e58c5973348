//! The file that holds mods' lasting storage.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use content::{FileLock, ModId, Problem, Problems};
use library::{Home, profile_in_use, read_ron, unwritable, write_ron};
use serde::{Deserialize, Serialize};
use sim::{StorageChanges, Stores};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    /// Each mod's values, by key.
    mods: BTreeMap<ModId, BTreeMap<String, Base64>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Base64(Vec<u8>);

impl TryFrom<String> for Base64 {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bytes = BASE64_STANDARD.decode(text);
        bytes
            .map(Self)
            .map_err(|error| format!("this value is not base64: {error}"))
    }
}

impl From<Base64> for String {
    fn from(Base64(bytes): Base64) -> Self {
        BASE64_STANDARD.encode(bytes)
    }
}

#[derive(Clone, Debug)]
pub struct StorageFile(PathBuf);

impl StorageFile {
    pub fn at(path: &Path) -> Self {
        Self(path.into())
    }

    /// That of the profile in use.
    pub fn of_profile(home: &Home) -> Self {
        Self(home.storage(&profile_in_use(home)))
    }

    /// One that isn't there, or has nothing in it, is empty.
    pub fn read(&self) -> Result<Stores, Problem> {
        let mut stores = Stores::default();
        let is_empty = self
            .0
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() == 0);
        if is_empty || !self.0.exists() {
            return Ok(stores);
        }
        let mut problems = Problems::default();
        let stored: Stored = read_ron(&self.0, FORMAT, &mut problems).ok_or_else(|| {
            let mut problem = problems.first();
            problem.message = format!(
                "can't read mods' storage, so it is left as it is: {}",
                problem.message
            );
            problem
        })?;
        for (owner, values) in stored.mods {
            for (key, Base64(value)) in values {
                stores.set(&owner, &key, Some(value.into()));
            }
        }
        Ok(stores)
    }

    /// Makes these changes to what it holds now, all or none, since another window may have made others.
    /// A file that can't be read is left as it is.
    pub fn update(&self, changes: &StorageChanges) -> Result<(), Problem> {
        let _turn = std::fs::create_dir_all(self.0.with_file_name(""))
            .and_then(|()| FileLock::on(&self.0))
            .map_err(|error| unwritable(&self.0, error))?;
        let mut stores = self.read()?;
        stores.apply(changes);
        let mut mods = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (owner, key, value) in stores.iter() {
            mods.entry(owner.clone())
                .or_default()
                .insert(key.clone(), Base64(value.to_vec()));
        }
        write_ron(
            &self.0,
            &Stored {
                format: FORMAT,
                mods,
            },
        )
    }
}
