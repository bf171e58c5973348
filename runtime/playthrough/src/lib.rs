//! Runs of a room: the simulation with its mods, the journal that every run keeps, replays and saves.

mod journal;
mod observation;
mod progress;
mod replay;
pub(crate) mod report;
mod run;
pub(crate) mod setup;
mod storage;

pub use journal::{Journal, Truncation};
pub use observation::monitor::{LogLine, Meter, Monitor};
pub use observation::transcript::{RunView, Transcript};
pub use progress::Progress;
pub use replay::{
    Blame, Difference, Inputs, LONGEST_PROOF, ProofError, ReplayPlayer, Timeline, blame,
    check_proof, proof_setup, read_win, replay_win,
};
pub use report::{Report, Rounded, clock};
pub use run::Playthrough;
pub use run::resuming::{Changes, ReloadError};
pub use run::snapshot::Snapshot;
pub use setup::Setup;
pub use setup::origin::{Mismatch, Origin, Stamp};
pub use storage::save::Save;
pub use storage::{
    Autosaver, RecordWriter, SaveFile, SaveKind, Saves, StorageFile, Written, file_bug_report,
};
