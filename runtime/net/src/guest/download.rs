//! Getting the host's mods: their lists of files, the player's yes, and then the files that aren't here already.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::{FileBytes, ModId, brief, limits, size_in_words, text};
use playthrough::{Mismatch, Origin};

use super::invitation::{Lacking, ReceivedMod};
use crate::error::NetError;
use crate::protocol::mod_files::{
    Chunk, ChunkId, FileHash, LIST_BYTES, ListedFile, MOST_WANTED, Partial,
};

/// Of all the mods that one room can bring along.
const MOST_BYTES: usize = limits::MOD_BYTES as usize;
const MOST_MODS: usize = 64;
/// An edit to a mod that the guest is playing with comes unasked, up to this size.
const EDIT_BYTES: usize = 16 << 20;

/// How far a guest is with the host's mods.
#[derive(Clone, Debug, PartialEq)]
pub enum DownloadState {
    Listing,
    /// A line for each mod, with its size. It waits for [`Guest::answer`](super::Guest::answer).
    Offered(Vec<String>),
    Fetching {
        percent: usize,
    },
}

struct WantedMod {
    mismatch: Mismatch,
    /// Among the room's mods.
    place: usize,
    /// `None` until its first chunk has given its size.
    list: Option<Partial>,
    files: Option<Vec<ListedFile>>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Listing,
    Offered,
    /// With a chunk's address for each file that is still to come, and how many bytes those were at first.
    Fetching(BTreeMap<FileHash, (ChunkId, usize)>, usize),
}

/// What has come is kept from one epoch to the next, by hash, so an edit or a journey doesn't begin it again.
#[derive(Default)]
pub(super) struct Download {
    stage: Stage,
    wanted: Vec<WantedMod>,
    whole: BTreeMap<FileHash, FileBytes>,
    partial: BTreeMap<FileHash, Partial>,
    /// The latest copy of each mod, with the hash of its list.
    received: BTreeMap<ModId, (blake3::Hash, Arc<ReceivedMod>)>,
    /// The mods that the player has said yes to, or has played with here.
    agreed: BTreeSet<ModId>,
}

fn refusal(reason: &str) -> NetError {
    NetError::Room(format!("the host's mods {reason}"))
}

impl Download {
    pub fn stop(&mut self) {
        (self.stage, self.wanted) = (Stage::Idle, Vec::new());
    }

    pub fn note_played(&mut self, origin: &Origin) {
        self.agreed
            .extend(origin.mods.iter().map(|stamp| stamp.id.clone()));
    }

    pub fn begin(
        &mut self,
        Lacking {
            mismatches,
            own_files,
        }: Lacking,
        origin: &Origin,
    ) -> Result<(), NetError> {
        if mismatches.len() > MOST_MODS {
            return Err(NetError::Mods(mismatches));
        }
        let wanted = mismatches.into_iter().filter_map(|mismatch| {
            let place = origin
                .mods
                .iter()
                .position(|stamp| *stamp == mismatch.wanted)?;
            Some(WantedMod {
                mismatch,
                place,
                list: None,
                files: None,
            })
        });
        (self.stage, self.wanted) = (Stage::Listing, wanted.collect());
        self.whole.extend(own_files);
        self.whole
            .insert(blake3::hash(&[]).into(), Vec::new().into());
        Ok(())
    }

    fn files(&self) -> impl Iterator<Item = &ListedFile> {
        self.wanted
            .iter()
            .flat_map(|wanted| wanted.files.iter().flatten())
    }

    fn missing_bytes<'a>(&self, files: impl IntoIterator<Item = &'a ListedFile>) -> usize {
        files
            .into_iter()
            .filter(|file| !self.whole.contains_key(&file.hash))
            .map(|file| file.size)
            .sum()
    }

    pub fn state(&self) -> Option<DownloadState> {
        let line = |wanted: &WantedMod| {
            let (stamp, size) = (
                &wanted.mismatch.wanted,
                self.missing_bytes(wanted.files.iter().flatten()),
            );
            let name =
                content::message::verbatim(&format!("{} {}", stamp.id, brief(&stamp.version, 32)));
            text!("$name ($size)", name, size = size_in_words(size as u64))
        };
        Some(match &self.stage {
            Stage::Idle => return None,
            Stage::Listing => DownloadState::Listing,
            Stage::Offered => DownloadState::Offered(self.wanted.iter().map(line).collect()),
            Stage::Fetching(left, all) => {
                let left: usize = left
                    .iter()
                    .map(|(hash, (_, size))| {
                        size.saturating_sub(self.partial.get(hash).map_or(0, |file| file.received))
                    })
                    .sum();
                DownloadState::Fetching {
                    percent: (all - left) * 100 / all.max(&1),
                }
            }
        })
    }

    pub fn answer(&mut self, agrees: bool) -> Result<(), NetError> {
        match self.stage {
            Stage::Offered if agrees => self.fetch(),
            Stage::Offered => {
                return Err(NetError::Mods(
                    self.wanted
                        .iter()
                        .map(|wanted| wanted.mismatch.clone())
                        .collect(),
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn fetch(&mut self) {
        let mut left = BTreeMap::new();
        for wanted in &self.wanted {
            self.agreed.insert(wanted.mismatch.wanted.id.clone());
            let files = wanted.files.iter().flatten().enumerate();
            for (place, file) in files.filter(|(_, file)| !self.whole.contains_key(&file.hash)) {
                left.insert(
                    file.hash,
                    (
                        ChunkId {
                            package: wanted.place,
                            file: Some(place),
                            chunk: 0,
                        },
                        file.size,
                    ),
                );
            }
        }
        self.partial.retain(|hash, file| {
            left.get(hash)
                .is_some_and(|(_, size)| *size == file.bytes.len())
        });
        let all = left.values().map(|(_, size)| size).sum();
        self.stage = Stage::Fetching(left, all);
    }

    pub fn wanted_chunks(&self) -> Vec<ChunkId> {
        let of = |id: ChunkId, partial: Option<&Partial>, size: usize| {
            match partial {
                Some(partial) => Vec::from_iter(partial.missing().take(MOST_WANTED)),
                None => Vec::from_iter(
                    (0..size.div_ceil(crate::protocol::mod_files::CHUNK_BYTES)).take(MOST_WANTED),
                ),
            }
            .into_iter()
            .map(move |chunk| ChunkId { chunk, ..id })
        };
        match &self.stage {
            Stage::Listing => {
                let each = self.wanted.iter().map(|wanted| {
                    of(
                        ChunkId {
                            package: wanted.place,
                            file: None,
                            chunk: 0,
                        },
                        wanted.list.as_ref(),
                        1,
                    )
                });
                each.flatten().take(MOST_WANTED).collect()
            }
            Stage::Fetching(left, _) => left
                .iter()
                .flat_map(|(hash, (id, size))| of(*id, self.partial.get(hash), *size))
                .take(MOST_WANTED)
                .collect(),
            Stage::Idle | Stage::Offered => Vec::new(),
        }
    }

    pub fn take(&mut self, chunk: &Chunk) -> Result<(), NetError> {
        let Some(wanted) = self
            .wanted
            .iter_mut()
            .find(|wanted| wanted.place == chunk.id.package)
        else {
            return Ok(());
        };
        match (&mut self.stage, chunk.id.file) {
            (Stage::Listing, None) if chunk.whole_bytes > LIST_BYTES => {
                return Err(refusal("have too many files"));
            }
            (Stage::Listing, None) if wanted.files.is_none() => {
                let list = wanted
                    .list
                    .get_or_insert_with(|| Partial::of_size(chunk.whole_bytes));
                list.take(chunk);
                if list.is_whole() {
                    wanted.files = Some(
                        postcard::from_bytes(&list.bytes).map_err(|_| refusal("came damaged"))?,
                    );
                    return self.offer_if_listed();
                }
            }
            (Stage::Fetching(left, _), Some(file)) => {
                let listed = wanted.files.as_ref().and_then(|files| files.get(file));
                let Some((hash, size)) =
                    listed.and_then(|file| Some((file.hash, left.get(&file.hash)?.1)))
                else {
                    return Ok(());
                };
                let mut partial = self
                    .partial
                    .remove(&hash)
                    .unwrap_or_else(|| Partial::of_size(size));
                partial.take(chunk);
                if !partial.is_whole() {
                    self.partial.insert(hash, partial);
                } else if blake3::hash(&partial.bytes) == hash {
                    left.remove(&hash);
                    self.whole.insert(hash, partial.bytes.into());
                } else {
                    return Err(refusal("don't match their hashes"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn offer_if_listed(&mut self) -> Result<(), NetError> {
        if self.wanted.iter().any(|wanted| wanted.files.is_none()) {
            return Ok(());
        }
        // The empty file is always at hand, so no other hash can have a size of 0.
        let is_false = |file: &ListedFile| {
            self.whole
                .get(&file.hash)
                .map_or(file.size == 0, |bytes| bytes.len() != file.size)
        };
        if self
            .files()
            .fold(0, |sum: usize, file| sum.saturating_add(file.size))
            > MOST_BYTES
        {
            return Err(refusal(&format!(
                "come to more than the {} MiB that can be sent",
                MOST_BYTES >> 20
            )));
        } else if self.files().any(is_false) {
            return Err(refusal("don't match their hashes"));
        }
        if self.whole.values().map(|bytes| bytes.len()).sum::<usize>() > MOST_BYTES {
            let needed = BTreeSet::from_iter(self.files().map(|file| file.hash));
            self.whole.retain(|hash, _| needed.contains(hash));
            self.received.clear();
        }
        let is_known = self
            .wanted
            .iter()
            .all(|wanted| self.agreed.contains(&wanted.mismatch.wanted.id));
        match is_known && self.missing_bytes(self.files()) <= EDIT_BYTES {
            true => self.fetch(),
            false => self.stage = Stage::Offered,
        }
        Ok(())
    }

    /// The mods, once, when all their files have come.
    pub fn finish(&mut self) -> Option<Vec<Arc<ReceivedMod>>> {
        if !matches!(&self.stage, Stage::Fetching(left, _) if left.is_empty()) {
            return None;
        }
        self.stage = Stage::Idle;
        let mods = self.wanted.drain(..).map(
            |WantedMod {
                 mismatch,
                 list,
                 files,
                 ..
             }| {
                let (id, hash) = (mismatch.wanted.id, blake3::hash(&list?.bytes));
                if self
                    .received
                    .get(&id)
                    .is_none_or(|(known, _)| *known != hash)
                {
                    let files = files?
                        .into_iter()
                        .filter_map(|file| Some((file.path, self.whole.get(&file.hash)?.clone())));
                    let sent = ReceivedMod {
                        name: format!("the host's {id}"),
                        files: files.collect(),
                        package: Default::default(),
                    };
                    self.received.insert(id.clone(), (hash, sent.into()));
                }
                Some(self.received[&id].1.clone())
            },
        );
        mods.collect()
    }
}
