//! What recipes have built, on disk: a folder for each of each mod's folders, and a file for each key.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use content::{ModId, Problem, limits, read_file, write_file};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A hash of all that goes into one build.
pub(crate) type Key = blake3::Hash;

pub(crate) fn key<'a>(own: &[u8], sources: impl IntoIterator<Item = &'a Key>) -> Key {
    let mut hasher = blake3::Hasher::new();
    hasher.update(env!("FORGE_EDITION").as_bytes());
    hasher.update(blake3::hash(own).as_bytes());
    for source in sources {
        _ = hasher.update(source.as_bytes());
    }
    hasher.finalize()
}

/// A mod, and the folder of its own that some recipes are in.
pub(crate) type CacheFolder<'a> = (&'a ModId, &'static str);

/// The default keeps nothing. Clones share a count of builds.
#[derive(Clone, Debug, Default)]
pub struct Forge {
    folder: Option<PathBuf>,
    builds: Arc<AtomicUsize>,
}

impl Forge {
    /// What it builds is kept within `cache`. If that can't be written, things are just built anew.
    pub fn new(cache: Option<PathBuf>) -> Self {
        Self {
            folder: cache.map(|cache| cache.join("forge")),
            builds: Arc::default(),
        }
    }

    /// How many times it has found nothing kept, and so built.
    pub fn builds(&self) -> usize {
        self.builds.load(Ordering::Relaxed)
    }

    fn folder_of(&self, (owner, folder): CacheFolder) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(owner.as_ref()).join(folder))
    }

    /// What is kept under `key`, or else what `build` gives. A damaged file is built again.
    pub(crate) fn kept<T: Serialize + DeserializeOwned>(
        &self,
        owner: CacheFolder,
        key: &Key,
        build: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.kept_as(owner, key, key, build)
    }

    /// The same, in the file `slot`, where it takes the place of what was kept under any other key.
    pub(crate) fn kept_as<T: Serialize + DeserializeOwned>(
        &self,
        owner: CacheFolder,
        slot: &Key,
        key: &Key,
        build: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let file = (self.folder_of(owner)).map(|folder| folder.join(slot.to_hex().as_str()));
        let checksum = |bytes: &[u8]| blake3::keyed_hash(key.as_bytes(), bytes);
        let found = file.as_ref().and_then(|file| {
            let bytes = read_file(file, limits::MOD_BYTES).ok()?;
            let (sum, rest) = bytes.split_first_chunk()?;
            (checksum(rest) == *sum).then(|| postcard::from_bytes(rest).ok())?
        });
        found.map(Ok).unwrap_or_else(|| {
            self.builds.fetch_add(1, Ordering::Relaxed);
            let built = build()?;
            if let Some(file) = file
                && let Ok(bytes) = postcard::to_stdvec(&built)
            {
                _ = std::fs::create_dir_all(file.with_file_name(""));
                _ = write_file(&file, &[checksum(&bytes).as_bytes(), &bytes[..]].concat());
            }
            Ok(built)
        })
    }

    /// Removes all that is kept for `owner` but `keys`.
    pub(crate) fn sweep(&self, owner: CacheFolder, keys: impl Iterator<Item = Key>) {
        let wanted: BTreeSet<_> = keys.map(|key| key.to_hex()).collect();
        let files = self
            .folder_of(owner)
            .and_then(|folder| folder.read_dir().ok());
        for file in files.into_iter().flatten().flatten() {
            // Any other name is that of a file which another process is still writing.
            let key = Key::from_hex(file.file_name().as_encoded_bytes());
            if key.is_ok_and(|key| !wanted.contains(&key.to_hex())) {
                _ = std::fs::remove_file(file.path());
            }
        }
    }
}
