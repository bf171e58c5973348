//! The folders whose code this user has agreed to build. A build runs a crate's `build.rs` and
//! macros outside the sandbox, so no other folder is built unasked.

use std::io;
use std::path::{Path, PathBuf};

use library::Home;

/// A folder with one small file for each trusted folder.
#[derive(Clone)]
pub(super) struct TrustedFolders(PathBuf);

impl TrustedFolders {
    pub fn of(home: &Home) -> Self {
        Self(home.data.join("trusted"))
    }

    pub fn contains(&self, folder: &Path) -> bool {
        self.record_of(folder).is_ok_and(|(file, record)| {
            std::fs::read_to_string(file).is_ok_and(|kept| kept == record)
        })
    }

    pub fn insert(&self, folder: &Path) -> io::Result<()> {
        let (file, record) = self.record_of(folder)?;
        if !self.contains(folder) {
            std::fs::create_dir_all(&self.0)?;
            content::write_file(&file, record.as_bytes())?;
        }
        Ok(())
    }

    /// Its file, and what that holds. The record is of the folder itself and not just of its path,
    /// so a stranger's folder that is later put in its place isn't trusted.
    fn record_of(&self, folder: &Path) -> io::Result<(PathBuf, String)> {
        let (whole, facts) = (dunce::canonicalize(folder)?, folder.metadata()?);
        let created = facts.created().ok();
        let created = created.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        #[cfg(unix)]
        let number = std::os::unix::fs::MetadataExt::ino(&facts);
        #[cfg(not(unix))]
        let number = 0;
        let name = blake3::hash(whole.as_os_str().as_encoded_bytes()).to_hex();
        let record = format!(
            "Night Falls trusted folder 1\n{}\n{number} {}\n",
            whole.display(),
            created.unwrap_or_default().as_nanos()
        );
        Ok((self.0.join(&name[..32]), record))
    }
}
