//! Where a file's text is kept: its file, that file's backups, and the copy that outlives a crash.

mod backups;
mod file;
mod recovery;

pub use backups::{Backup, Backups};
pub use file::{OnDisk, TrackedFile};
pub use recovery::{RecoveryWriter, UnsavedWork};
