//! Installed mods. Each version's files are in a folder that is never changed, and one small file,
//! the ledger, says which are in use. So every change goes live in one rename, or not at all.

mod enabled;
mod fetch;
mod index;
mod installer;
mod ledger;
mod listing;
mod offer;
mod planning;
mod preview;
mod profiles;
mod solving;
mod store;

pub use index::{INDEX_FILE, write_index};
pub use installer::{Helpers, Installer, PATIENCE, Stage};
pub use listing::{Listed, listed};
pub use offer::{Found, Terms};
pub use planning::{Change, Plan};
pub use preview::describe;

use std::path::Path;

use content::Problem;
use serde::Serialize;

fn unwritable(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::error(format!("can't write `{}`: {error}", path.display()))
}

fn write_ron(file: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let text = ron::ser::to_string_pretty(value, Default::default())
        .map_err(|error| unwritable(file, error))?;
    content::write_file(file, format!("{text}\n").as_bytes())
        .map_err(|error| unwritable(file, error))
}
