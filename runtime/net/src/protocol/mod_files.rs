//! How a host's mods cross to a guest who lacks them. The guest asks for chunks until it has them all, so any can be lost.

use std::io::{Read, Write};

use flate2::Compression;
use serde::{Deserialize, Serialize};

pub(crate) const CHUNK_BYTES: usize = 8 << 10;
/// That a guest asks for at once.
pub(crate) const MOST_WANTED: usize = 128;
/// Of one mod's list of files.
pub(crate) const LIST_BYTES: usize = 4 << 20;

/// BLAKE3.
pub(crate) type FileHash = [u8; 32];

/// It means something only within one epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ChunkId {
    /// The mod's place among the room's.
    pub package: usize,
    /// The file's place in that mod's list, or `None` for the list itself.
    pub file: Option<usize>,
    pub chunk: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Chunk {
    pub id: ChunkId,
    /// Of the whole that it is part of.
    pub whole_bytes: usize,
    #[serde(with = "serde_bytes")]
    pub deflated: Vec<u8>,
}

/// One entry in a mod's list of files.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ListedFile {
    pub path: String,
    pub size: usize,
    pub hash: FileHash,
}

impl Chunk {
    /// `None` if `whole` has no such chunk.
    pub fn of(id: ChunkId, whole: &[u8]) -> Option<Self> {
        let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), Compression::fast());
        packer
            .write_all(whole.chunks(CHUNK_BYTES).nth(id.chunk)?)
            .ok()?;
        Some(Self {
            id,
            whole_bytes: whole.len(),
            deflated: packer.finish().ok()?,
        })
    }

    pub fn bytes(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let unpacker = flate2::bufread::DeflateDecoder::new(self.deflated.as_slice());
        unpacker
            .take(CHUNK_BYTES as u64)
            .read_to_end(&mut bytes)
            .ok()
            .map(|_| bytes)
    }
}

/// A file or a list, of which some chunks have come.
pub(crate) struct Partial {
    pub bytes: Vec<u8>,
    has_come: Vec<bool>,
    /// The number of bytes that have.
    pub received: usize,
}

impl Partial {
    pub fn of_size(size: usize) -> Self {
        Self {
            bytes: vec![0; size],
            has_come: vec![false; size.div_ceil(CHUNK_BYTES)],
            received: 0,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.received == self.bytes.len()
    }

    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.has_come.len()).filter(|chunk| !self.has_come[*chunk])
    }

    /// A chunk that doesn't fit is passed over.
    pub fn take(&mut self, chunk: &Chunk) {
        if let Some(has_come @ false) = self.has_come.get_mut(chunk.id.chunk)
            && let Some((place, bytes)) = self
                .bytes
                .chunks_mut(CHUNK_BYTES)
                .nth(chunk.id.chunk)
                .zip(chunk.bytes())
            && place.len() == bytes.len()
        {
            place.copy_from_slice(&bytes);
            (*has_come, self.received) = (true, self.received + bytes.len());
        }
    }
}
