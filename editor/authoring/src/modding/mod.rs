//! Writing a mod: beginning one, building its code, testing it, packing it, and hearing of edits.

mod build;
pub(crate) mod credits;
mod export;
mod extraction;
mod linked_rooms;
pub(crate) mod new;
mod pack;
mod publish;
mod recording;
pub(crate) mod sdk;
mod testing;
mod texts;
mod watching;

pub use build::{Builder, is_stale};
pub use export::{Exported, export_room};
pub use new::{Template, new_mod};
pub use pack::pack;
pub use publish::{NEW_KEY, publish_zip};
pub use recording::RecordedTest;
pub use testing::{Tested, Verdict, check_test_places, check_tests, test_files, test_one};
pub use texts::template::{GAME_TEMPLATE, game_template, mod_template};
pub use watching::{WatchEvent, Watcher};

use std::path::Path;

use content::Problem;

pub(crate) fn file_problem(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::error(format!("can't use `{}`: {error}", path.display()))
}

/// The path within a mod's `folder` of every file there, less hidden ones and the compiler's. In order.
fn shareable_files(folder: &Path) -> Result<Vec<String>, Problem> {
    let walk = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && (entry.depth() > 1 || name != "target")
    });
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry.map_err(|error| file_problem(folder, error))?;
        if !entry.file_type().is_dir() {
            paths.push(library::path_within(folder, entry.path()));
        }
    }
    Ok(paths)
}

/// Makes the folders that lead to it, too.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let folder = std::fs::create_dir_all(path.parent().unwrap_or(path));
    (folder.and_then(|()| content::write_file(path, bytes)))
        .map_err(|error| file_problem(path, error))
}
