//! The files that a build read besides its sources, by `include_str!`, `#include` or a build
//! script. Only the compiler knows them, so the component lists them, each with its hash.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::sources;
use crate::modding::shareable_files;

/// By path from the mod's folder. `None` for a file that couldn't be hashed as the build read it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Includes(BTreeMap<String, Option<String>>);

impl Includes {
    /// Those of the files that a build `read` that are not `known` already or made by the build itself.
    pub fn of(
        folder: &Path,
        read: Vec<PathBuf>,
        known: &BTreeSet<PathBuf>,
        scratch: &Path,
        began: SystemTime,
    ) -> Self {
        let whole = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = whole(folder);
        let made = [whole(scratch), folder.join("target")];
        let read = read.into_iter().chain(read_by_a_build_script(&folder));
        // A build script can name a folder, for all that is in it.
        let walks = read.flat_map(|path| walkdir::WalkDir::new(folder.join(path)));
        let files = walks.flatten().map(|entry| whole(entry.path()));
        let others = files.filter(|file| {
            file.is_file()
                && !known.contains(file)
                && !made.iter().any(|folder| file.starts_with(folder))
                && *file != folder.join(content::CODE_FILE)
        });
        let hashed = others.map(|file| {
            let changed = file.metadata().and_then(|facts| facts.modified());
            let was_edited_meanwhile = changed.is_ok_and(|at| at > began && at < SystemTime::now());
            let hash = hash_of(&file).filter(|_| !was_edited_meanwhile);
            (relative(&folder, &file), hash)
        });
        Self(hashed.collect())
    }

    pub fn paths(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        self.0.keys().map(move |path| folder.join(path))
    }

    pub fn have_changed(&self, folder: &Path) -> bool {
        (self.0.iter()).any(|(path, hash)| hash.is_none() || *hash != hash_of(&folder.join(path)))
    }

    /// A hash of the included files as they are now.
    pub fn hash(&self, folder: &Path) -> blake3::Hash {
        let hashes = self.paths(folder).filter_map(|file| hash_of(&file));
        blake3::hash(hashes.collect::<String>().as_bytes())
    }
}

/// `None` for anything but an ordinary file: a stranger's list could name a device or a pipe.
fn hash_of(file: &Path) -> Option<String> {
    let hash = file.is_file().then(|| sources::hash_of_file(file).ok());
    Some(hash??.to_hex().to_string())
}

/// Cargo takes a script that names no files to depend on every file of its package.
fn read_by_a_build_script(folder: &Path) -> Vec<PathBuf> {
    let script = std::fs::read_to_string(folder.join("build.rs"));
    if !script.is_ok_and(|script| !script.contains("rerun-if-changed")) {
        return Vec::new();
    }
    let files = shareable_files(folder).unwrap_or_default().into_iter();
    // Packing and proving a mod write these, and mustn't make its code stale.
    files
        .filter(|path| !path.ends_with(".zip") && !path.ends_with(".replay"))
        .map(PathBuf::from)
        .collect()
}

/// Whether the code in `folder` could include other files. It is asked of a component that lists none.
pub(super) fn may_have_any(folder: &Path) -> bool {
    const SIGNS: [&str; 5] = [
        "include_str!",
        "include_bytes!",
        "include!",
        "#[path",
        "\"../",
    ];
    let has_a_sign = |file: &PathBuf| {
        let text = std::fs::read_to_string(file).unwrap_or_default();
        !file.ends_with("Cargo.toml") && SIGNS.iter().any(|sign| text.contains(sign))
    };
    folder.join("build.rs").is_file() || sources::files(folder).iter().any(has_a_sign)
}

/// The way from `folder` to `file`, so that a mod carries none of its author's own paths.
fn relative(folder: &Path, file: &Path) -> String {
    let pairs = folder.components().zip(file.components());
    let shared = pairs.take_while(|(one, other)| one == other).count();
    let up = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let steps = up.chain(file.components().skip(shared));
    let steps: Vec<_> = steps
        .map(|step| step.as_os_str().to_string_lossy())
        .collect();
    steps.join("/")
}

/// What the rules of a makefile depend on, as cargo and clang write them.
pub(super) fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let joined = rules.replace("\\\r\n", " ").replace("\\\n", " ");
    let lists = joined.lines().filter_map(|rule| rule.split_once(": "));
    let lists = lists.map(|(_, list)| list.replace("\\ ", "\0").replace("\\#", "#"));
    lists
        .flat_map(|list| {
            let paths = list.split_whitespace();
            Vec::from_iter(paths.map(|path| PathBuf::from(path.replace('\0', " "))))
        })
        .collect()
}
