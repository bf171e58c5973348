//! The last few versions of each file that was saved over or deleted.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use content::write_file;
use library::Home;

/// For each file.
const KEPT: usize = 20;

pub struct Backups {
    folder: PathBuf,
    ending: String,
}

pub struct Backup {
    pub path: PathBuf,
    /// When it was replaced, in UTC.
    pub when: String,
}

impl Backups {
    /// `file` is a full path. Files of one name in two folders don't share backups.
    pub fn of(file: &Path, home: &Home) -> Self {
        let hash = blake3::hash(file.as_os_str().as_encoded_bytes()).to_hex();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let stem: String = stem.chars().take(40).collect();
        let folder = home
            .data
            .join("backups")
            .join(format!("{stem}-{}", &hash[..8]));
        let ending = file
            .extension()
            .map_or("ron".into(), |ending| ending.to_string_lossy().into());
        Self { folder, ending }
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Backup> {
        let mut found: Vec<_> = self.numbered().collect();
        found.sort_by_key(|(number, _)| std::cmp::Reverse(*number));
        found.into_iter().map(|(_, backup)| backup).collect()
    }

    /// They are ordered by number, since clocks can be set back.
    fn numbered(&self) -> impl Iterator<Item = (u64, Backup)> {
        let entries = std::fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten();
        entries.filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let (number, time) = name.split_once("Z.")?.0.split_once('_')?;
            let when = format!("{} UTC", time.replace('T', " ").replace('.', ":"));
            Some((
                number.parse().ok()?,
                Backup {
                    path: entry.path(),
                    when,
                },
            ))
        })
    }

    pub(crate) fn add(&self, bytes: &[u8]) -> io::Result<()> {
        std::fs::create_dir_all(&self.folder)?;
        let number = self.numbered().map(|(number, _)| number).max().unwrap_or(0) + 1;
        // Windows allows no colon in a name.
        let time = humantime::format_rfc3339_seconds(SystemTime::now())
            .to_string()
            .replace(':', ".");
        write_file(
            &self
                .folder
                .join(format!("{number:04}_{time}.{}", self.ending)),
            bytes,
        )?;
        let mut old = self.list().into_iter().skip(KEPT);
        old.try_for_each(|backup| std::fs::remove_file(backup.path))
    }
}
