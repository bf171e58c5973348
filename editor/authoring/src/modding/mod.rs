//! Writing a mod: beginning one, building its code, testing it, packing it, and hearing of edits.

mod build;
mod export;
mod new;
mod pack;
mod sdk;
mod testing;
mod watching;

pub use build::{Builder, is_stale};
pub use export::{Exported, export_room};
pub use new::{Template, new_mod};
pub use pack::pack;
pub use testing::{Tested, Verdict, check_tests, test_files, test_one};
pub use watching::{News, Watcher};

use std::path::Path;

use content::Problem;

fn file_problem(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::error(format!("can't use `{}`: {error}", path.display()))
}

/// Makes the folders that lead to it, too.
fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let folder = std::fs::create_dir_all(path.parent().unwrap_or(path));
    (folder.and_then(|()| content::write_file(path, bytes)))
        .map_err(|error| file_problem(path, error))
}
