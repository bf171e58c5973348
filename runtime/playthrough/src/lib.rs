//! Runs of a room: the simulation with its mods, the journal that every run keeps, replays and
//! saves, and the scripts and bot that can play.

mod bot;
mod expecting;
mod headway;
mod heard;
mod journal;
mod keeping;
mod monitor;
mod origin;
mod packing;
mod pilot;
pub mod playtest;
mod playthrough;
mod replay;
mod report;
mod resuming;
mod run;
mod running;
mod save;
mod scripted;
mod setup;
mod snapshot;
mod trip;

pub use headway::Headway;
pub use heard::{Heard, Scene};
pub use journal::{Journal, Shortfall};
pub use keeping::{Custody, Offer, Saves, Scribe, Sort, Written, file_bug_report};
pub use monitor::{Line, Meter, Monitor};
pub use origin::{Mismatch, Origin, Stamp};
pub use pilot::Pilot;
pub use playthrough::Playthrough;
pub use replay::{Blame, Difference, Inputs, Replaying, Timeline, blame, check_proof, find_proof};
pub use report::{Report, Rounded};
pub use resuming::{Changes, Refusal};
pub use run::Run;
pub use save::Save;
pub use setup::Setup;
pub use snapshot::Snapshot;
