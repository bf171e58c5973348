//! All that a mod's code is built from, and a hash of it that is the same wherever the folders are.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use content::Problems;
use walkdir::WalkDir;

use super::cargo;
use crate::modding::{file_problem, sdk};

/// Of each crate. The mod's own `Cargo.lock` stands for the crates that come from a registry.
const SOURCES: [&str; 4] = ["Cargo.toml", "build.rs", "src", "wit"];

/// Those of the crate or the C in `root`, in order, less what editors leave beside them.
pub(in crate::modding) fn files(root: &Path) -> Vec<PathBuf> {
    let walks = SOURCES.iter().flat_map(|name| {
        let walk = WalkDir::new(root.join(name))
            .sort_by_file_name()
            .into_iter();
        walk.filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with(['.', '#']) && !name.ends_with('~')
        })
    });
    let files = walks.flatten().map(walkdir::DirEntry::into_path);
    files.filter(|path| path.is_file()).collect()
}

pub(super) fn hash(folder: &Path) -> Result<blake3::Hash, Problems> {
    let mut hasher = blake3::Hasher::new();
    let mut paths = files(folder);
    if folder.join("Cargo.toml").is_file() {
        paths.extend(Some(folder.join("Cargo.lock")).filter(|lock| lock.exists()));
        let (mut waiting, mut seen) = (vec![folder.to_path_buf()], BTreeSet::new());
        while let Some(root) = waiting.pop() {
            let crates = cargo::own_crates(&root)?.into_iter();
            let local = crates.flat_map(|c| c.dependencies).filter_map(|d| d.path);
            for path in local.filter(|path| seen.insert(path.clone())) {
                paths.extend(files(&path));
                waiting.push(path);
            }
        }
    } else {
        hasher.update(sdk::WIT.as_bytes());
    }
    for path in paths {
        let mut bytes = std::fs::read(&path).map_err(|error| file_problem(&path, error))?;
        // A checkout on Windows has other line endings and the same code.
        bytes.retain(|&byte| byte != b'\r');
        hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes());
        hasher.update(blake3::hash(&bytes).as_bytes());
    }
    Ok(hasher.finalize())
}
