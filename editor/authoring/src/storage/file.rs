//! A file that is being edited: reading it, saving it whole or not at all, and noticing others' changes to it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use content::{FileLock, Problem, limits, read_file, write_file};
use library::Home;

use super::Backups;

pub struct TrackedFile {
    path: PathBuf,
    /// Of what it held when it was last read, saved or let be; `None` if it wasn't there.
    known: Option<blake3::Hash>,
    stamp: Option<(SystemTime, u64)>,
}

/// What a file holds now, compared with what is known of it.
#[derive(Debug, PartialEq, Eq)]
pub enum OnDisk {
    Same,
    Changed(Vec<u8>),
    Gone,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let facts = path.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

impl TrackedFile {
    /// A file of which nothing is known yet.
    pub fn unread(path: &Path) -> Self {
        // A link is followed, or saving would replace the link and leave the room.
        let whole = dunce::canonicalize(path).or_else(|_| std::path::absolute(path));
        let path = whole.unwrap_or_else(|_| path.into());
        Self {
            stamp: stamp(&path),
            known: None,
            path,
        }
    }

    /// A file that is to be saved later, whether or not it is there or can be read.
    pub fn at(path: &Path) -> Self {
        Self::open(path).map_or_else(|_| Self::unread(path), |(file, _)| file)
    }

    pub fn open(path: &Path) -> Result<(Self, Vec<u8>), Problem> {
        let mut file = Self::unread(path);
        let bytes = read_file(path, limits::TEXT_BYTES)?;
        file.known = Some(blake3::hash(&bytes));
        Ok((file, bytes))
    }

    /// Keeps other editors and commands from saving at `path` until the lock is dropped. Hold it from
    /// reading the file to saving it. `None` where nothing can be written, which a save then says.
    pub fn lock(path: &Path) -> Option<FileLock> {
        FileLock::on(path).ok()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is worth a [`TrackedFile::look`]. This reads nothing.
    pub fn may_have_changed(&self) -> bool {
        stamp(&self.path) != self.stamp
    }

    /// Each change is told of until it is [`TrackedFile::accept`]ed.
    pub fn look(&mut self) -> Result<OnDisk, Problem> {
        self.stamp = stamp(&self.path);
        if !self.path.is_file() {
            return Ok(self.known.map_or(OnDisk::Same, |_| OnDisk::Gone));
        }
        let bytes = read_file(&self.path, limits::TEXT_BYTES)?;
        let is_same = self.known == Some(blake3::hash(&bytes));
        Ok(if is_same {
            OnDisk::Same
        } else {
            OnDisk::Changed(bytes)
        })
    }

    /// Takes note that it holds `bytes`, or is gone.
    pub fn accept(&mut self, bytes: Option<&[u8]>) {
        self.known = bytes.map(blake3::hash);
    }

    /// If this fails the file is as it was. What it held goes to the backups first; a failure
    /// of that alone is returned as a warning, since the new work matters more.
    pub fn save(&mut self, bytes: &[u8], home: Option<&Home>) -> Result<Option<Problem>, Problem> {
        let shown = self.path.display().to_string();
        let refuse = |reason: &dyn std::fmt::Display| {
            Problem::error(format!("can't save `{shown}`: {reason}")).help("the file is as it was")
        };
        if bytes.len() as u64 > limits::TEXT_BYTES {
            return Err(refuse(&format!(
                "such a file can be at most {} MiB",
                limits::TEXT_BYTES >> 20
            )));
        }
        // Replacing a file asks only its folder's leave.
        if self
            .path
            .metadata()
            .is_ok_and(|facts| facts.permissions().readonly())
        {
            return Err(refuse(&"it is read-only"));
        }
        let backed_up = match (std::fs::read(&self.path), home) {
            (Ok(old), Some(home)) if old != bytes => Backups::of(&self.path, home).add(&old),
            _ => io::Result::Ok(()),
        };
        write_file(&self.path, bytes).map_err(|error| refuse(&error))?;
        (self.known, self.stamp) = (Some(blake3::hash(bytes)), stamp(&self.path));
        Ok(backed_up.err().map(|error| {
            Problem::warning(format!(
                "`{shown}` is saved, but its backup failed: {error}"
            ))
        }))
    }
}
