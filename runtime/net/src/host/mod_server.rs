//! Sending the room's mods to the guests who ask for them, a little in each broadcast.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use content::{FileBytes, ModId, PICTURE_FILE, Package};
use playthrough::Setup;

use crate::protocol::mod_files::{Chunk, ChunkId, ListedFile, MOST_WANTED};
use crate::protocol::packets::encode;

/// Bytes in one broadcast, for all guests together: while none of them plays, and while any does.
pub(super) const IDLE_BUDGET: usize = 32 << 10;
pub(super) const PLAYING_BUDGET: usize = 8 << 10;
/// Between two broadcasts, so that listing a large mod never stalls the game.
const HASHED_BYTES: usize = 2 << 20;
/// How long a chunk is taken to be on its way.
const IN_FLIGHT: Duration = Duration::from_secs(1);

/// One mod's files, with as many of their hashes as have been worked out.
struct FileList {
    package: Arc<Package>,
    files: Vec<(String, FileBytes)>,
    listed: Vec<ListedFile>,
    /// Of the next file.
    hasher: blake3::Hasher,
    /// `listed`, once it is complete.
    encoded: Option<Vec<u8>>,
}

impl FileList {
    fn of(package: &Arc<Package>) -> Self {
        let is_for_play = |path: &str| path != PICTURE_FILE && !path.ends_with(".replay");
        let files = package
            .files
            .files
            .iter()
            .filter(|(path, _)| is_for_play(path));
        let files = files
            .map(|(path, bytes)| (path.clone(), bytes.clone()))
            .collect();
        Self {
            package: package.clone(),
            files,
            listed: Vec::new(),
            hasher: blake3::Hasher::new(),
            encoded: None,
        }
    }

    fn hash_some(&mut self, budget: &mut usize) {
        while self.encoded.is_none() && *budget > 0 {
            let Some((path, bytes)) = self.files.get(self.listed.len()) else {
                return self.encoded = Some(encode(&self.listed));
            };
            let rest = &bytes[self.hasher.count() as usize..];
            let count = rest.len().min(*budget);
            self.hasher.update(&rest[..count]);
            // Opening a file costs something too.
            *budget = budget.saturating_sub(count.max(16 << 10));
            if count == rest.len() {
                let hash = std::mem::take(&mut self.hasher).finalize().into();
                self.listed.push(ListedFile {
                    path: path.clone(),
                    size: bytes.len(),
                    hash,
                });
            }
        }
    }
}

/// What one guest has asked for in this epoch.
#[derive(Default)]
pub(super) struct Requests {
    wanted: Vec<ChunkId>,
    sent: BTreeMap<ChunkId, Duration>,
}

impl Requests {
    pub fn ask_for(&mut self, mut wanted: Vec<ChunkId>) {
        wanted.truncate(MOST_WANTED);
        self.wanted = wanted;
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }
}

#[derive(Default)]
pub(super) struct ModServer {
    /// Of each mod that a guest has asked for.
    lists: BTreeMap<ModId, FileList>,
}

impl ModServer {
    /// Forgets the lists of mods that have been loaded again, and says whether there were any.
    pub fn follow(&mut self, setup: &Setup) -> bool {
        let count = self.lists.len();
        self.lists.retain(|id, list| {
            setup
                .package(id)
                .is_some_and(|now| Arc::ptr_eq(now, &list.package))
        });
        self.lists.len() < count
    }

    /// Call it once for each broadcast.
    pub fn hash_some(&mut self) {
        let mut budget = HASHED_BYTES;
        self.lists
            .values_mut()
            .for_each(|list| list.hash_some(&mut budget));
    }

    /// Only the room's own mods can be asked for.
    fn chunk(&mut self, id: ChunkId, setup: &Setup) -> Option<Chunk> {
        let package = setup.package(&setup.origin.mods.get(id.package)?.id)?;
        let list = self
            .lists
            .entry(package.manifest.id.clone())
            .or_insert_with(|| FileList::of(package));
        match id.file {
            None => Chunk::of(id, list.encoded.as_ref()?),
            Some(file) => Chunk::of(id, &list.files.get(file)?.1),
        }
    }

    /// As many as fit in `budget`, and at least one if any is due.
    pub fn serve(
        &mut self,
        requests: &mut Requests,
        setup: &Setup,
        budget: usize,
        now: Duration,
    ) -> Vec<Chunk> {
        const HEADER_BYTES: usize = 24;
        requests.sent.retain(|_, then| now < *then + IN_FLIGHT);
        let (mut chunks, mut size) = (Vec::new(), 0);
        for id in &requests.wanted {
            if !requests.sent.contains_key(id)
                && let Some(chunk) = self.chunk(*id, setup)
            {
                size += chunk.deflated.len() + HEADER_BYTES;
                if size > budget && !chunks.is_empty() {
                    break;
                }
                requests.sent.insert(*id, now);
                chunks.push(chunk);
            }
        }
        chunks
    }
}
