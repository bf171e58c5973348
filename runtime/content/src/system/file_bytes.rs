//! The bytes of one of a mod's files, which needn't be read until they are used.

use std::fmt;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::system::disk::read_file;

/// Clones share the bytes.
#[derive(Clone)]
pub struct FileBytes(Inner);

#[derive(Clone)]
enum Inner {
    InMemory(Arc<[u8]>),
    OnDisk(Arc<OnDisk>),
}

struct OnDisk {
    path: PathBuf,
    size: u64,
    bytes: OnceLock<Arc<[u8]>>,
}

impl FileBytes {
    /// A file that has gone or grown by the time it is used is empty, and so is refused as damaged.
    pub fn on_disk(path: PathBuf, size: u64) -> Self {
        let bytes = OnceLock::new();
        Self(Inner::OnDisk(OnDisk { path, size, bytes }.into()))
    }

    pub fn shared(&self) -> &Arc<[u8]> {
        match &self.0 {
            Inner::InMemory(bytes) => bytes,
            Inner::OnDisk(file) => {
                let OnDisk { path, size, bytes } = &**file;
                bytes.get_or_init(|| read_file(path, *size).unwrap_or_default().into())
            }
        }
    }
}

impl<T: Into<Arc<[u8]>>> From<T> for FileBytes {
    fn from(bytes: T) -> Self {
        Self(Inner::InMemory(bytes.into()))
    }
}

impl Deref for FileBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.shared()
    }
}

impl AsRef<[u8]> for FileBytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for FileBytes {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.shared(), other.shared()) || **self == **other
    }
}

impl fmt::Debug for FileBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FileBytes")
    }
}
