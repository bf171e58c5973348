//! A note in the cache that a large installed mod was whole when all of it was last read. While its files'
//! sizes and times stay the same, its art is read only when it is used, so a kit costs a start next to nothing.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use content::{FileBytes, ModFiles, Package, Summary, limits, read_file, write_file};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::sources::folder::path_within;
use crate::user::home::Home;

/// Bytes. A mod with less art is checked whole at each start.
const LEAST_ART: usize = 1 << 20;

/// A file's path within the mod, its size, and when it was last changed.
type Stamp = (String, u64, SystemTime);

#[derive(Serialize, Deserialize)]
struct Seal {
    /// Another release may read other files.
    release: String,
    stamps: Vec<Stamp>,
    summary: Summary,
}

/// The folder of one installed version, as it is now.
pub(super) struct Sealable<'a> {
    folder: &'a Path,
    seal: PathBuf,
    stamps: Option<Vec<Stamp>>,
}

pub(super) fn path_for(home: &Home, folder: &Path) -> PathBuf {
    home.cache
        .join("installed")
        .join(folder.file_name().unwrap_or_default())
}

impl<'a> Sealable<'a> {
    pub fn at(home: &Home, folder: &'a Path) -> Self {
        let entries = WalkDir::new(folder).into_iter().flatten();
        let stamps = entries
            .filter(|entry| !entry.file_type().is_dir())
            .map(|entry| {
                let about = entry.metadata().ok()?;
                Some((
                    path_within(folder, entry.path()),
                    about.len(),
                    about.modified().ok()?,
                ))
            });
        let mut stamps: Option<Vec<_>> = stamps.collect();
        if let Some(stamps) = &mut stamps {
            stamps.sort_unstable();
        }
        Self {
            folder,
            seal: path_for(home, folder),
            stamps,
        }
    }

    /// Its files, if it is as it was when it was sealed.
    pub fn files(&self) -> Option<ModFiles> {
        let seal: Seal =
            serde_json::from_slice(&read_file(&self.seal, limits::TEXT_BYTES).ok()?).ok()?;
        if seal.release != env!("CARGO_PKG_VERSION") || Some(&seal.stamps) != self.stamps.as_ref() {
            return None;
        }
        let mut files = ModFiles::from(self.folder.display().to_string());
        files.summary = seal.summary;
        for (name, size, _) in seal.stamps {
            let path = self.folder.join(&name);
            // Anything else is wanted for as long as the mod runs, even if it is updated meanwhile.
            let bytes = match ModFiles::is_art(&name) {
                true => FileBytes::on_disk(path, size),
                false => read_file(&path, size).ok()?.into(),
            };
            files.files.insert(name, bytes);
        }
        Some(files)
    }

    /// `package` has been read from it since it was looked at, and has the hash that it should.
    pub fn seal(self, package: &Package) -> Option<()> {
        let (stamps, files) = (self.stamps?, &package.files);
        let art = files
            .files
            .iter()
            .filter(|(name, _)| ModFiles::is_art(name));
        let has_no_others = stamps.iter().map(|(name, ..)| name).eq(files.files.keys());
        if art.map(|(_, bytes)| bytes.len()).sum::<usize>() < LEAST_ART || !has_no_others {
            return None;
        }
        let seal = Seal {
            release: env!("CARGO_PKG_VERSION").into(),
            stamps,
            summary: files.summary.clone(),
        };
        std::fs::create_dir_all(self.seal.parent()?).ok()?;
        write_file(&self.seal, &serde_json::to_vec(&seal).ok()?).ok()
    }
}
