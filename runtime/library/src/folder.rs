//! A mod that is a folder on disk.

use std::path::{Path, PathBuf};

use content::{CODE_FILE, MANIFEST_FILE, ModFiles, Problem, Problems, limits, nearest, read_file};
use walkdir::WalkDir;

/// The files that the game reads; sources, notes and editors' leftovers are passed over.
pub(crate) fn read(folder: &Path, problems: &mut Problems) -> Option<ModFiles> {
    let shown = folder.display();
    if !folder.join(MANIFEST_FILE).is_file() {
        let reason = match (folder.is_dir(), folder.exists()) {
            (true, _) => format!("`{shown}` is not a mod: it has no `{MANIFEST_FILE}`"),
            (false, true) => format!("`{shown}` is not a folder"),
            (false, false) => format!("there is no folder `{shown}`"),
        };
        let help =
            format!("give the folder that holds the mod's `{MANIFEST_FILE}`; unpack a zip first");
        problems.push(Problem::error(reason).help(help));
        return None;
    }
    if folder.join("Cargo.toml").exists() && !folder.join(CODE_FILE).exists() {
        let problem = Problem::warning(format!("`{shown}` has Rust code that was never built"));
        problems.push(problem.help(format!("run `nightfalls mod build {shown}`")));
    }

    check_names(folder, problems);

    let top = ModFiles::TOP.iter().map(|name| folder.join(name));
    let mut paths: Vec<PathBuf> = top.filter(|path| path.exists()).collect();
    for within in ModFiles::FOLDERS.map(|name| folder.join(name)) {
        paths.extend(ron_files(&within, problems));
    }
    let mut files = ModFiles {
        origin: shown.to_string(),
        ..ModFiles::default()
    };
    for path in paths {
        let within = path.strip_prefix(folder).unwrap_or(&path).iter();
        let name = within
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/");
        let limit = if name == CODE_FILE {
            limits::CODE_BYTES
        } else {
            limits::TEXT_BYTES
        };
        if let Some(bytes) = problems.note(read_file(&path, limit)) {
            files.files.insert(name, bytes.into());
        }
    }
    Some(files)
}

/// Warns of a file or folder that is passed over, but whose name is nearly one that the game reads.
fn check_names(folder: &Path, problems: &mut Problems) {
    let known = ModFiles::TOP.into_iter().chain(ModFiles::FOLDERS);
    let absent: Vec<_> = known.filter(|name| !folder.join(name).exists()).collect();
    for entry in WalkDir::new(folder)
        .min_depth(1)
        .max_depth(2)
        .sort_by_file_name()
        .into_iter()
        .flatten()
    {
        let name = entry.file_name().to_string_lossy();
        // Notepad adds `.txt` unless it is told not to.
        let as_text = name
            .strip_suffix(".txt")
            .filter(|name| name.ends_with(".ron"));
        let is_at_top = entry.depth() == 1 && !name.starts_with('.');
        let alike = |meant: &&str| meant.contains('.') == name.contains('.');
        if let Some(meant) =
            as_text.or_else(|| nearest(&name, &absent).filter(|meant| is_at_top && alike(meant)))
        {
            let problem = Problem::warning(format!(
                "the game doesn't read `{}`",
                entry.path().display()
            ));
            problems.push(problem.help(format!("did you mean `{meant}`?")));
        }
    }
}

fn ron_files(folder: &Path, problems: &mut Problems) -> Vec<PathBuf> {
    if !folder.is_dir() {
        return Vec::new();
    }
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let unreadable = |error| Problem::error(format!("can't read `{}`: {error}", folder.display()));
    visible
        .filter_map(|entry| problems.note(entry.map_err(unreadable)))
        .map(walkdir::DirEntry::into_path)
        .filter(|path| {
            path.extension()
                .is_some_and(|e| e.eq_ignore_ascii_case("ron"))
        })
        .collect()
}
