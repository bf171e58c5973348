//! The folders that hold installed versions, each named for what is in it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use content::{ModFiles, ModId, Package, Problem, Problems, write_file};
use walkdir::WalkDir;

use super::installed_mods::{Hash, InstalledMods, Release};
use super::seal::{self, Sealable};
use crate::sources::folder;
use crate::user::home::Home;
use crate::user::settings_file::unwritable;

/// Of the names and bytes of all that the game reads, so it is the same from any zip or folder.
pub(super) fn hash_of(files: &ModFiles) -> Hash {
    let heads: Vec<_> = files
        .files
        .iter()
        .map(|(name, bytes)| format!("{name}\n{}\n", bytes.len()))
        .collect();
    Hash::of(
        heads
            .iter()
            .zip(files.files.values())
            .flat_map(|(head, bytes)| [head.as_bytes(), bytes]),
    )
}

pub(super) fn folder_of(home: &Home, id: &ModId, release: &Release) -> PathBuf {
    home.mods().join(format!("{id}-{}", &release.hash.0[..16]))
}

/// An installed version, or the reason that it is damaged.
pub(super) fn open(home: &Home, id: &ModId, release: &Release) -> Result<Arc<Package>, Problem> {
    let (path, mut problems) = (folder_of(home, id, release), Problems::default());
    let sealable = Sealable::at(home, &path);
    let sealed = sealable.files();
    let is_sealed = sealed.is_some();
    let read = || folder::read(&path, &mut problems).filter(|files| hash_of(files) == release.hash);
    let files = sealed.or_else(read);
    let files = files.ok_or_else(|| {
        Problem::error(format!(
            "its files in `{}` are damaged, changed or gone",
            path.display()
        ))
    })?;
    let package = problems.unless_errors(|problems| Package::read(files, problems));
    let package = package.ok_or_else(|| problems.first())?;
    if !is_sealed {
        sealable.seal(&package);
    }
    Ok(package.into())
}

/// Writes `package` where only this process looks. The caller holds the lock.
pub(super) fn stage(home: &Home, package: &Package) -> Result<PathBuf, Problem> {
    let staging = home.mods().join("staging");
    let write = || -> io::Result<()> {
        remove(&staging)?;
        package.files.files.iter().try_for_each(|(name, bytes)| {
            let path = staging.join(name);
            std::fs::create_dir_all(path.with_file_name(""))?;
            write_file(&path, bytes)
        })
    };
    write().map_err(|error| unwritable(&staging, error))?;
    Ok(staging)
}

/// A copy that is there has been damaged or edited. It is set aside, as it may hold someone's work.
pub(super) fn shelve(staging: &Path, folder: &Path) -> Result<(), Problem> {
    let mut asides = (1..).map(|number| folder.with_extension(format!("changed-{number}")));
    let aside = asides
        .find(|aside| !aside.exists())
        .filter(|_| folder.exists());
    aside
        .map_or(Ok(()), |aside| std::fs::rename(folder, aside))
        .and_then(|()| std::fs::rename(staging, folder))
        .map_err(|error| unwritable(folder, error))
}

/// Removes the versions that `old` had and `new` hasn't, unless they have been edited, and leaves any file
/// that someone has put beside theirs. One that stays costs only its room.
pub(super) fn sweep(home: &Home, old: &InstalledMods, new: &InstalledMods) {
    let kept: std::collections::BTreeSet<_> = new
        .releases()
        .map(|(id, release)| folder_of(home, id, release))
        .collect();
    for (id, release) in old.releases() {
        let folder = folder_of(home, id, release);
        if !kept.contains(&folder)
            && let Ok(package) = open(home, id, release)
        {
            for name in package.files.files.keys() {
                _ = std::fs::remove_file(folder.join(name));
            }
            _ = std::fs::remove_file(seal::path_for(home, &folder));
            for entry in WalkDir::new(folder)
                .contents_first(true)
                .into_iter()
                .flatten()
            {
                _ = std::fs::remove_dir(entry.path());
            }
        }
    }
}

fn remove(folder: &Path) -> io::Result<()> {
    if folder.exists() {
        std::fs::remove_dir_all(folder)
    } else {
        Ok(())
    }
}
