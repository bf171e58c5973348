//! Whole files, read within a limit and written all at once.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::diagnostics::problem::Problem;

/// How the names of our temporary files begin and end. No one else's are named so.
const TEMPORARY: [&str; 2] = [".nightfalls-", ".tmp"];

/// A file's bytes, unless it holds more than `limit`.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let shown = path.display();
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    match read {
        Ok(count) if count as u64 > limit => Err(Problem::error(format!(
            "`{shown}` is larger than the limit of {} MiB",
            limit >> 20
        ))),
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(Problem::error(format!("there is no file `{shown}`")).help("check the path"))
        }
        Err(error) => Err(Problem::error(format!("can't read `{shown}`: {error}"))),
    }
}

/// Rounded up, so that nothing is said to have no size.
pub fn size_in_words(bytes: u64) -> String {
    match bytes.div_ceil(1 << 10) {
        kibibytes @ ..1024 => format!("{kibibytes} KiB"),
        kibibytes => format!("{:.1} MiB", kibibytes as f64 / 1024.0),
    }
}

/// However it fails, `path` holds either all of `bytes` or what it held before. A file that is
/// replaced keeps its permissions.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = followed(path);
    let temporary = temporary_beside(&path, false)?;
    if let Ok(old) = path.metadata() {
        temporary.as_file().set_permissions(old.permissions())?;
        // Only root can give a file away, and only root needs to.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(temporary.as_file(), Some(old.uid()), Some(old.gid()));
        }
    }
    commit(temporary, &path, bytes)
}

/// The same, for a secret: no other user can read it, not even while it is written.
pub fn write_private_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = followed(path);
    commit(temporary_beside(&path, true)?, &path, bytes)
}

/// Keeps other users from reading a file. On Windows, the user's own folders do that already.
pub fn make_private(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    path.metadata().map(drop)
}

/// Whether [`write_file`] could begin there. It changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    temporary_beside(&followed(path), false)?.close()
}

/// Where a link leads, since replacing the link itself would leave that file behind.
pub(crate) fn followed(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// It is locked for as long as it is open, which tells it from one that a killed process left.
fn temporary_beside(path: &Path, is_private: bool) -> io::Result<NamedTempFile> {
    if path.is_dir() || path.file_name().is_none() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = folder_of(path);
    sweep_once(folder);
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    #[cfg(not(unix))]
    let _ = is_private;
    let temporary = tempfile::Builder::new()
        .prefix(TEMPORARY[0])
        .suffix(TEMPORARY[1])
        .make_in(folder, |path| options.open(path))?;
    // Where files can't be locked, nothing is swept either.
    _ = temporary.as_file().lock();
    Ok(temporary)
}

fn commit(mut temporary: NamedTempFile, path: &Path, bytes: &[u8]) -> io::Result<()> {
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?.unlock().ok();
    #[cfg(unix)]
    File::open(folder_of(path))?.sync_all()?;
    Ok(())
}

/// Removes the temporary files that killed processes left in `folder`. It looks at each folder
/// once in a process, so that writing many files there isn't quadratic.
fn sweep_once(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if !swept.insert(folder.into()) {
        return;
    }
    drop(swept);
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(TEMPORARY[0])
            && name.ends_with(TEMPORARY[1])
            && is_abandoned(&entry.path()).unwrap_or(false)
        {
            // A file that can't be removed costs only disk space.
            _ = std::fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(temporary: &Path) -> io::Result<bool> {
    let file = File::open(temporary)?;
    let facts = file.metadata()?;
    // A new one is empty until its writer has locked it.
    let is_old = (facts.modified()?.elapsed()).is_ok_and(|age| age > Duration::from_mins(1));
    Ok((facts.len() > 0 || is_old) && file.try_lock_shared().is_ok())
}
