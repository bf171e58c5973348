//! What each mod keeps from run to run. Whoever runs the world fills it, and writes its changes to disk.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::ModId;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{ModError, ensure};

/// For each mod.
const MOST_KEYS: usize = 1_000;
/// Of its keys and their values together.
const MOST_BYTES: usize = 64 << 10;

type Store = BTreeMap<String, ByteBuf>;

/// Each mod's values, by key. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stores(BTreeMap<ModId, Arc<Store>>);

/// New values for each mod's keys. `None` removes one.
pub type StorageChanges = BTreeMap<(ModId, String), Option<ByteBuf>>;

impl Stores {
    pub fn get(&self, owner: &ModId, key: &str) -> Option<&ByteBuf> {
        self.0.get(owner)?.get(key)
    }

    /// Gives the value that was there.
    pub fn set(&mut self, owner: &ModId, key: &str, value: Option<ByteBuf>) -> Option<ByteBuf> {
        if self.get(owner, key) == value.as_ref() {
            return value;
        }
        let store = Arc::make_mut(self.0.entry(owner.clone()).or_default());
        let old = match value {
            Some(value) => store.insert(key.into(), value),
            None => store.remove(key),
        };
        if store.is_empty() {
            self.0.remove(owner);
        }
        old
    }

    pub fn apply(&mut self, changes: &StorageChanges) {
        for ((owner, key), value) in changes {
            self.set(owner, key, value.clone());
        }
    }

    /// Each mod, with each of its keys and that key's value.
    pub fn iter(&self) -> impl Iterator<Item = (&ModId, &String, &ByteBuf)> {
        (self.0.iter())
            .flat_map(|(owner, store)| store.iter().map(move |(key, value)| (owner, key, value)))
    }
}

#[derive(Clone, Default)]
pub struct Storage {
    pub values: Stores,
    /// Those that this run has set. A save holds these and no others.
    pub(crate) written: Stores,
    /// Since they were last taken.
    pub(crate) changes: StorageChanges,
}

/// What one call has set, over what its mod had.
pub(crate) struct PendingStore {
    changes: BTreeMap<String, Option<ByteBuf>>,
    keys: usize,
    bytes: usize,
}

impl PendingStore {
    pub fn over(stores: &Stores, owner: &ModId) -> Self {
        let entries = stores
            .0
            .get(owner)
            .into_iter()
            .flat_map(|store| store.iter());
        Self {
            changes: BTreeMap::new(),
            keys: entries.clone().count(),
            bytes: entries.map(|(key, value)| key.len() + value.len()).sum(),
        }
    }

    /// `None` if this call hasn't set it.
    pub fn get(&self, key: &str) -> Option<Option<&ByteBuf>> {
        self.changes.get(key).map(Option::as_ref)
    }

    /// `before` is the key's value as the call began.
    pub fn set(
        &mut self,
        key: String,
        value: Option<ByteBuf>,
        before: Option<&ByteBuf>,
    ) -> Result<(), ModError> {
        let size = |value: Option<&ByteBuf>| value.map_or(0, |value| key.len() + value.len());
        let old = self.get(&key).unwrap_or(before);
        let keys = self.keys + usize::from(value.is_some()) - usize::from(old.is_some());
        let bytes = self.bytes + size(value.as_ref()) - size(old);
        // A store that is too large, as a file can be, can still be made smaller.
        ensure(
            keys <= MOST_KEYS.max(self.keys) && bytes <= MOST_BYTES.max(self.bytes),
            || {
                format!(
                    "stored more than {MOST_KEYS} keys, or more than {} KiB",
                    MOST_BYTES >> 10
                )
            },
        )?;
        (self.keys, self.bytes) = (keys, bytes);
        self.changes.insert(key, value);
        Ok(())
    }

    pub fn commit(self, owner: &ModId, storage: &mut Storage) {
        for (key, value) in self.changes {
            storage.written.set(owner, &key, value.clone());
            if storage.values.set(owner, &key, value.clone()) != value {
                storage.changes.insert((owner.clone(), key), value);
            }
        }
    }
}
