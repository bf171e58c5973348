//! Taking turns with other processes at reading a file, changing it and writing it back.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::disk::followed;

/// The file itself is replaced by each write, so the lock is on a hidden file beside it, which
/// is there only while the lock is held.
pub struct FileLock {
    path: PathBuf,
    _held: Handle,
}

impl FileLock {
    /// Waits until no one else holds the lock for `file`, which need not exist.
    pub fn on(file: &Path) -> io::Result<Self> {
        let file = followed(file);
        let name = blake3::hash(file.file_name().unwrap_or_default().as_encoded_bytes());
        let path = file.with_file_name(format!(".nightfalls-{}.lock", &name.to_hex()[..16]));
        loop {
            let lock = File::create(&path)?;
            lock.lock()?;
            let held = Handle::from_file(lock)?;
            // Whoever held it last has removed it, and someone else may have made it again.
            if Handle::from_path(&path).is_ok_and(|there| there == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // If it stays, the next holder removes it.
        _ = std::fs::remove_file(&self.path);
    }
}
