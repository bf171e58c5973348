//! The files in `.hub`, which are the truth that the index and the website are written from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use content::{Problem, limits};
use library::{AuthorKey, Listing, Signer, unwritable};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

pub(super) fn read<T: DeserializeOwned>(file: &Path) -> Result<T, Problem> {
    let stored =
        serde_json::from_slice::<Versioned<T>>(&content::read_file(file, limits::TEXT_BYTES)?);
    stored
        .ok()
        .filter(|stored| stored.format == FORMAT)
        .map(|stored| stored.value)
        .ok_or_else(|| {
            Problem::error(format!(
                "`{}` is damaged, or is from a later release",
                file.display()
            ))
            .help("bring it back from a backup, or update Night Falls")
        })
}

pub(super) fn write(file: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let json = serde_json::to_vec_pretty(&Versioned {
        format: FORMAT,
        value,
    })
    .map_err(|error| unwritable(file, error))?;
    content::write_file(file, &json).map_err(|error| unwritable(file, error))
}

/// `hub.json`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct HubState {
    pub id: String,
    /// Raised by each change that an operator makes, so that a running hub reads the folder again.
    pub generation: u64,
    pub blocked: BTreeSet<AuthorKey>,
    /// For each retired key, the first successor that the hub heard of.
    pub successors: BTreeMap<AuthorKey, AuthorKey>,
}

impl HubState {
    pub fn admit(&self, signer: &Signer) -> Result<(), Refusal> {
        let mut links = signer.predecessors.iter().zip(signer.lineage());
        if signer.lineage().any(|key| self.blocked.contains(key)) {
            Err(Refusal::Blocked)
        } else if self.successors.contains_key(&signer.key)
            || links.any(|(old, new)| self.successors.get(old).is_some_and(|known| known != new))
        {
            Err(Refusal::Retired)
        } else {
            Ok(())
        }
    }

    /// Notes that its predecessors are retired, and says whether that is news.
    pub fn retire_before(&mut self, signer: &Signer) -> bool {
        let count = self.successors.len();
        let links = signer
            .predecessors
            .iter()
            .cloned()
            .zip(signer.lineage().cloned());
        self.successors.extend(links);
        self.successors.len() > count
    }
}

/// `mods/ID.json`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct StoredMod {
    /// `None` for an unsigned mod that was in the index before the hub was. No upload can add to it.
    pub owner: Option<AuthorKey>,
    pub is_removed: bool,
    /// Oldest first.
    pub versions: Vec<StoredVersion>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredVersion {
    pub listing: Listing,
    pub is_withdrawn: bool,
}

impl StoredMod {
    pub fn is_owned_by(&self, signer: &Signer) -> bool {
        self.owner
            .as_ref()
            .is_some_and(|owner| signer.speaks_for(owner))
    }

    pub fn listed(&self) -> impl Iterator<Item = &Listing> {
        let versions = self
            .versions
            .iter()
            .filter(|version| !version.is_withdrawn && !self.is_removed);
        versions.map(|version| &version.listing)
    }

    pub fn add(&mut self, listing: Listing) {
        self.versions.push(StoredVersion {
            listing,
            is_withdrawn: false,
        });
        self.versions
            .sort_by(|one, other| one.listing.terms.version.cmp(&other.listing.terms.version));
    }
}
