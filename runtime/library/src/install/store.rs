//! The folders that hold installed versions, each named for what is in it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use content::{ModFiles, ModId, Package, Problem, Problems, write_file};

use super::ledger::{Hash, Ledger, Profile, Release};
use super::unwritable;
use crate::home::Home;
use crate::shelf::Library;
use crate::{folder, vetting};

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
    let files = folder::read(&path, &mut problems).filter(|files| hash_of(files) == release.hash);
    let files = files.ok_or_else(|| {
        Problem::error(format!(
            "its files in `{}` are damaged, changed or gone",
            path.display()
        ))
    })?;
    let package = problems.unless_errors(|problems| Package::read(files, problems));
    package.map(Arc::new).ok_or_else(|| problems.first())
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

/// Removes the versions that `old` had and `new` hasn't, unless they have been edited. One that
/// stays costs only its room.
pub(super) fn sweep(home: &Home, old: &Ledger, new: &Ledger) {
    let kept: std::collections::BTreeSet<_> = new
        .releases()
        .map(|(id, release)| folder_of(home, id, release))
        .collect();
    for (id, release) in old.releases() {
        let folder = folder_of(home, id, release);
        if !kept.contains(&folder) && open(home, id, release).is_ok() {
            _ = remove(&folder);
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

impl Library {
    /// Adds the enabled mods of the profile in use. Whatever is wrong with them is a warning. Once
    /// every other mod has been added too, [`Library::vet`] them.
    pub fn add_installed(&mut self, home: &Home, problems: &mut Problems) {
        self.add_installed_of(home, None, problems);
    }

    /// The same, for the `profile` that is named, if one is.
    pub fn add_installed_of(
        &mut self,
        home: &Home,
        profile: Option<&str>,
        problems: &mut Problems,
    ) {
        let ledger = problems.as_warnings(|problems| Ledger::read(home, problems));
        let ledger = ledger.and_then(|ledger| match profile {
            Some(name) => problems.note(ledger.using(name)),
            None => Some(ledger),
        });
        if let Some(ledger) = ledger {
            for (id, reason) in self.add_profile(home, ledger.profile()) {
                problems.push(vetting::left_out(&id, &reason));
            }
            // One that its mod no longer takes is kept, in case of a rollback.
            let choices = ledger
                .chosen()
                .into_iter()
                .map(|(setting, value)| format!("{setting}={value}").parse::<content::Choice>());
            for choice in choices.flatten() {
                let owner = choice.owner.clone();
                if self.package(&owner).is_some()
                    && let Err(problem) = self.choose(choice)
                {
                    let message = format!(
                        "a setting that you chose for `{owner}` is passed over: {}",
                        problem.message
                    );
                    problems.push(
                        Problem::warning(message).help("choose again with `nightfalls mod set`"),
                    );
                }
            }
        }
    }

    /// Gives those that are damaged.
    pub(super) fn add_profile(&mut self, home: &Home, profile: &Profile) -> Vec<(ModId, Problem)> {
        let mut damaged = Vec::new();
        for (id, entry) in profile.iter().filter(|(_, entry)| entry.enabled) {
            match open(home, id, &entry.now) {
                Ok(package) => self.put_installed(package),
                Err(reason) => damaged.push((id.clone(), reason)),
            }
        }
        damaged
    }

    pub(super) fn put_installed(&mut self, package: Arc<Package>) {
        self.installed.insert(package.manifest.id.clone());
        self.packages.insert(package.manifest.id.clone(), package);
    }
}
