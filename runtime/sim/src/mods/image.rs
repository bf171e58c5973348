//! All of an interpreter's memory, from which a script goes on exactly, waiting tasks and all.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Little of it changes from one moment to the next, so it is kept as its differences from an earlier one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredImage", into = "StoredImage")]
pub struct Image {
    /// Stands for the interpreter and the scripts that it fits.
    pub key: [u8; 32],
    base: Arc<[u8]>,
    /// The memory, exclusive-ored with `base` and compressed. With none, it is `base`.
    changes: Option<Arc<[u8]>>,
}

#[derive(Serialize, Deserialize)]
struct StoredImage {
    #[serde(with = "serde_bytes")]
    key: [u8; 32],
    #[serde(with = "serde_bytes")]
    memory: Vec<u8>,
}

impl Image {
    pub fn whole(key: [u8; 32], memory: &[u8]) -> Self {
        Self {
            key,
            base: memory.into(),
            changes: None,
        }
    }

    /// An image of the same script's `memory`, which shares what it can with this one.
    #[must_use]
    pub fn followed_by(&self, mut memory: Vec<u8>) -> Self {
        exclusive_or(&mut memory, &self.base);
        let changes = zstd::bulk::compress(&memory, 1).expect("any bytes can be compressed");
        Self {
            key: self.key,
            base: self.base.clone(),
            changes: Some(changes.into()),
        }
    }

    pub fn memory(&self) -> Vec<u8> {
        let Some(changes) = &self.changes else {
            return self.base.to_vec();
        };
        let mut memory = zstd::decode_all(&**changes).expect("it was compressed here");
        exclusive_or(&mut memory, &self.base);
        memory
    }

    /// How many bytes it holds that it doesn't share with an `earlier` one.
    pub fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let is_shared = earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier.base, &self.base));
        self.changes.as_ref().map_or(0, |changes| changes.len())
            + if is_shared { 0 } else { self.base.len() }
    }
}

/// As far as both have whole words.
fn exclusive_or(memory: &mut [u8], base: &[u8]) {
    for (word, other) in memory.as_chunks_mut().0.iter_mut().zip(base.as_chunks().0) {
        *word = (u128::from_ne_bytes(*word) ^ u128::from_ne_bytes(*other)).to_ne_bytes();
    }
}

impl From<StoredImage> for Image {
    fn from(stored: StoredImage) -> Self {
        Self::whole(stored.key, &stored.memory)
    }
}

impl From<Image> for StoredImage {
    fn from(image: Image) -> Self {
        Self {
            key: image.key,
            memory: image.memory(),
        }
    }
}
