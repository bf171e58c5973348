//! Installed mods. Each version's files are in a folder that is never changed, and one small file,
//! the ledger, says which are in use. So every change goes live in one rename, or not at all.

mod enabled;
mod fetch;
mod index;
mod indexing;
mod installer;
mod ledger;
mod listing;
mod offer;
mod planning;
mod preview;
mod profiles;
mod provenance;
mod solving;
mod store;
mod updating;

pub use index::INDEX_FILE;
pub use indexing::{check_unpublished, write_index};
pub use installer::{Helpers, Installer, Progress, Stage};
pub use listing::{Listed, listed};
pub use offer::{Found, Terms};
pub use planning::{Change, Plan};
pub use preview::describe;
pub use provenance::Provenance;

use std::path::Path;

use content::Problem;
use serde::Serialize;

pub(crate) fn unwritable(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::error(format!("can't write `{}`: {error}", path.display()))
}

pub(crate) fn write_ron(file: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let text = ron::ser::to_string_pretty(value, Default::default())
        .map_err(|error| unwritable(file, error))?;
    content::write_file(file, format!("{text}\n").as_bytes())
        .map_err(|error| unwritable(file, error))
}
