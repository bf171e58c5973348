//! The replays, bug reports, saves and mods' storage in the user's own folders.

mod autosaver;
mod mod_storage;
mod numbered;
mod record_writer;
pub(crate) mod save;
mod saves;

use std::path::PathBuf;

use content::{ModId, Problem};
use library::Home;

pub use autosaver::Autosaver;
pub use mod_storage::StorageFile;
pub use record_writer::{RecordWriter, Written};
pub use saves::{SaveFile, SaveKind, Saves};

use crate::journal::Journal;
use numbered::Numbered;

/// How many replays are kept, and how many bug reports.
const KEPT: usize = 50;

/// Writes `journal`, in which `culprit` was stopped, and says where.
pub fn file_bug_report(
    home: &Home,
    culprit: &ModId,
    journal: &Journal,
) -> Result<PathBuf, Problem> {
    let reports = Numbered(home.data.join("reports"));
    let write = || {
        let (path, _) = reports.create(culprit.as_ref(), KEPT)?;
        content::write_file(&path, &journal.bytes()).map(|()| path)
    };
    write().map_err(|error| {
        Problem::warning(format!(
            "can't write a bug report in `{}`: {error}",
            reports.0.display()
        ))
    })
}
