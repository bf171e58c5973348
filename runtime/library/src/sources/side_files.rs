//! Finding the buffers and pictures that a folder's glTF files keep in other files.

use std::collections::BTreeMap;
use std::path::Path;

use content::{ModFiles, Problems, folded, limits, read_file};
use walkdir::WalkDir;

use super::folder::path_within;

/// Adds those that are in `folder`, in whatever letter case. The forge names any that aren't.
pub(super) fn read(folder: &Path, files: &mut ModFiles, problems: &mut Problems) -> Option<()> {
    let wanted = files.wanted_side_files();
    let mut found = BTreeMap::new();
    // Links aren't followed, since one could lead to any file of the user's, which `mod pack` would then publish.
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let on_the_way = walk.filter_entry(|entry| {
        let path = folded(&path_within(folder, entry.path()));
        let first = wanted.range(format!("{path}/")..).next();
        wanted.contains(&path) || first.is_some_and(|first| first.starts_with(&format!("{path}/")))
    });
    for entry in on_the_way
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        found.insert(path_within(folder, entry.path()), entry.into_path());
    }

    for (name, path) in found {
        if let Some(bytes) = problems.note(read_file(&path, limits::MODEL_BYTES)) {
            problems.note(files.add_side_file(&name, bytes))?;
        }
    }
    Some(())
}
