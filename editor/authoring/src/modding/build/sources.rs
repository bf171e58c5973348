//! All that a mod's code is built from, and a hash of it that is the same wherever the folders are.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use content::Problem;
use walkdir::WalkDir;

use crate::modding::sdk;

/// Of each crate. The mod's own `Cargo.lock` stands for the crates that come from a registry.
const SOURCES: [&str; 4] = ["Cargo.toml", "build.rs", "src", "wit"];

/// Those of the crate or the C in `root`, in order, less what editors leave beside them.
pub(super) fn files(root: &Path) -> Vec<PathBuf> {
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

pub(super) struct Hashes {
    pub all: blake3::Hash,
    /// A hash of the crates that the mod uses from folders, such as the SDK.
    pub used: blake3::Hash,
    /// The whole path of each file that is in them.
    pub files: BTreeSet<PathBuf>,
}

/// It runs no program, so it is safe on a stranger's mod.
pub(super) fn hash(folder: &Path) -> Result<Hashes, Problem> {
    let (mut hasher, mut hashed) = (blake3::Hasher::new(), BTreeSet::new());
    let (mut waiting, mut seen) = (used_by(folder), BTreeSet::new());
    while let Some(root) = waiting.pop() {
        if root.canonicalize().is_ok_and(|whole| seen.insert(whole)) {
            add(&mut hasher, &mut hashed, files(&root))?;
            waiting.extend(used_by(&root));
        }
    }
    if !folder.join("Cargo.toml").is_file() {
        hasher.update(sdk::WIT.as_bytes());
    }
    let used = hasher.finalize();
    let lock = Some(folder.join("Cargo.lock")).filter(|lock| lock.is_file());
    add(
        &mut hasher,
        &mut hashed,
        files(folder).into_iter().chain(lock),
    )?;
    Ok(Hashes {
        all: hasher.finalize(),
        used,
        files: hashed,
    })
}

/// Each `path` in the `Cargo.toml` at `root`. One that can't be read is for cargo to report.
fn used_by(root: &Path) -> Vec<PathBuf> {
    fn gather(table: &toml::Table, root: &Path, paths: &mut Vec<PathBuf>) {
        paths.extend(
            table
                .get("path")
                .and_then(toml::Value::as_str)
                .map(|path| root.join(path)),
        );
        for within in table.values().filter_map(toml::Value::as_table) {
            gather(within, root, paths);
        }
    }
    let (text, mut paths) = (std::fs::read_to_string(root.join("Cargo.toml")), Vec::new());
    gather(
        &text.unwrap_or_default().parse().unwrap_or_default(),
        root,
        &mut paths,
    );
    paths
}

fn add(
    hasher: &mut blake3::Hasher,
    hashed: &mut BTreeSet<PathBuf>,
    paths: impl IntoIterator<Item = PathBuf>,
) -> Result<(), Problem> {
    for path in paths {
        hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes());
        hasher.update(hash_of_file(&path)?.as_bytes());
        hashed.extend(dunce::canonicalize(path));
    }
    Ok(())
}

pub(super) fn hash_of_file(path: &Path) -> Result<blake3::Hash, Problem> {
    let mut bytes = content::read_file(path, content::limits::MOD_BYTES)?;
    // A checkout on Windows has other line endings and the same code.
    if !bytes.contains(&0) {
        bytes.retain(|&byte| byte != b'\r');
    }
    Ok(blake3::hash(&bytes))
}
