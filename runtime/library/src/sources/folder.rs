//! A mod that is a folder on disk.

use std::path::{Path, PathBuf};

use content::{CODE_FILE, MANIFEST_FILE, ModFiles, Problem, Problems, read_file};
use walkdir::{DirEntry, WalkDir};

use super::{side_files, unread};

/// The files that the game reads; sources, notes and editors' leftovers are passed over.
pub fn read(folder: &Path, problems: &mut Problems) -> Option<ModFiles> {
    let shown = folder.display();
    if !folder.join(MANIFEST_FILE).is_file() {
        let reason = match (folder.is_dir(), folder.exists()) {
            (true, _) => format!("`{shown}` is not a mod: it has no `{MANIFEST_FILE}`"),
            (false, true) => format!("`{shown}` is neither a folder nor a zip"),
            (false, false) => format!("there is no folder or zip `{shown}`"),
        };
        let help =
            format!("give the folder that holds the mod's `{MANIFEST_FILE}`, or a zip of it");
        problems.push(Problem::error(reason).help(help));
        return None;
    }
    if has_sources(folder) && !folder.join(CODE_FILE).exists() {
        let problem = Problem::warning(format!("`{shown}` has code that was never built"));
        problems.push(problem.help(format!("run `nightfalls mod build {shown}`")));
    }

    let mut files = ModFiles::from(shown.to_string());

    for (name, limit) in listing(folder, problems) {
        if let Some(bytes) = problems.note(read_file(&folder.join(&name), limit)) {
            problems.note(files.add(&name, bytes))?;
        }
    }
    side_files::read(folder, &mut files, problems)?;
    unread::warn(&files, &visible_files(folder), problems);
    Some(files)
}

/// The path within `folder` of each file that the game reads by its name, and the most bytes that it can hold.
pub fn listing(folder: &Path, problems: &mut Problems) -> Vec<(String, u64)> {
    let is_visible = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let is_known = |name: &str| {
        ModFiles::TOP.contains(&name) || ModFiles::FOLDERS.contains(&name) || ModFiles::is_art(name)
    };
    let top =
        (ModFiles::TOP.into_iter().chain(ModFiles::FOLDERS)).filter(|name| !ModFiles::is_art(name));
    let top = top.map(|name| folder.join(name)).chain(art_folders(folder));
    let known = top.filter(|path| path.exists()).flat_map(|path| {
        WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_visible)
    });
    // Scripts can be in any other folder of a mod's. One that can't be read is taken to have none.
    let rest = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(ModFiles::SCRIPT_FOLDERS + 1);
    let rest = rest.sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        let is_elsewhere =
            entry.depth() == 1 && (is_known(&name) || ModFiles::TOOLS.contains(&&*name));
        let is_another_mod =
            entry.file_type().is_dir() && entry.path().join(MANIFEST_FILE).exists();
        is_visible(entry) && !is_elsewhere && !is_another_mod
    });
    let walks = known.chain(rest.filter(Result::is_ok));
    let unreadable = |error| Problem::error(format!("can't read `{}`: {error}", folder.display()));
    let named = walks.filter_map(|entry| {
        let name = path_within(folder, problems.note(entry.map_err(unreadable))?.path());
        ModFiles::limit_of(&name).map(|limit| (name, limit))
    });
    named.collect()
}

/// Those of the mod in `folder`, in whatever letter case.
fn art_folders(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let art = entries.filter(|entry| ModFiles::is_art(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = art.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Every file in those folders, since any of them may be a glTF file's side file.
pub fn art_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = art_folders(folder).into_iter().flat_map(|art| {
        let walk = WalkDir::new(art).sort_by_file_name().into_iter();
        walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    });
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(DirEntry::into_path)
}

/// With `/` between folders, on any platform.
pub fn path_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts
        .map(|part| part.to_string_lossy())
        .collect::<Vec<_>>()
        .join("/")
}

/// Whether there is code in `folder` to build a `mod.wasm` from.
pub fn has_sources(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file() || !c_sources(folder).is_empty()
}

/// In order of name.
pub fn c_sources(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder.join("src"))
        .sort_by_file_name()
        .into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let paths = visible.flatten().map(walkdir::DirEntry::into_path);
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "c"))
        .collect()
}

/// Every file that might have been meant for the game, from the mod's top.
fn visible_files(folder: &Path) -> Vec<String> {
    // Deeper than any slip, and a bound on the cost if the folder holds much else.
    const DEEPEST: usize = 8;
    let walk = WalkDir::new(folder).min_depth(1).max_depth(DEEPEST);
    let entries = walk.sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && (entry.depth() > 1 || unread::may_be_content(&name))
    });
    let files = entries
        .flatten()
        .filter(|entry| !entry.file_type().is_dir());
    files.map(|file| path_within(folder, file.path())).collect()
}
