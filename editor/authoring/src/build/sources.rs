//! A hash of all that a mod's code is built from, wherever the folders happen to be.

use std::collections::BTreeSet;
use std::path::Path;

use walkdir::WalkDir;

use super::{BuildError, cargo};

/// Of each crate. The mod's own `Cargo.lock` stands for the crates that come from a registry.
const SOURCES: [&str; 4] = ["Cargo.toml", "build.rs", "src", "wit"];

pub(super) fn hash(folder: &Path) -> Result<blake3::Hash, BuildError> {
    let mut hasher = blake3::Hasher::new();
    add(&mut hasher, folder, "Cargo.lock")?;
    let (mut waiting, mut seen) = (vec![folder.to_path_buf()], BTreeSet::new());
    while let Some(root) = waiting.pop() {
        for name in SOURCES {
            add(&mut hasher, &root, name)?;
        }
        let crates = cargo::crates(&root, &["--no-deps"])?.into_iter();
        let local = crates.flat_map(|c| c.dependencies).filter_map(|d| d.path);
        waiting.extend(local.filter(|path| seen.insert(path.clone())));
    }
    Ok(hasher.finalize())
}

fn add(hasher: &mut blake3::Hasher, root: &Path, name: &str) -> Result<(), BuildError> {
    let top = root.join(name);
    if !top.exists() {
        return Ok(());
    }
    let walk = WalkDir::new(&top).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        let entry = entry.map_err(|error| BuildError::File(top.clone(), error.into()))?;
        if entry.file_type().is_file() {
            let path = entry.path();
            let mut bytes = std::fs::read(path).map_err(|e| BuildError::File(path.into(), e))?;
            // A checkout on Windows has other line endings and the same code.
            bytes.retain(|&byte| byte != b'\r');
            hasher.update(entry.file_name().as_encoded_bytes());
            hasher.update(blake3::hash(&bytes).as_bytes());
        }
    }
    Ok(())
}
