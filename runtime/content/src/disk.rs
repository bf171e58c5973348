//! Whole files, read within a limit and written all at once.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::problem::Problem;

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

/// However it fails, `path` holds either all of `bytes` or what it held before.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = begin_writing(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Whether [`write_file`] could begin there. It changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    begin_writing(path)?.discard()
}

/// Where a link leads, since replacing the link itself would leave that file behind.
fn begin_writing(path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))
}
