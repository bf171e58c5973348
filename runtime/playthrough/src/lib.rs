//! One run of a room: the simulation with its mods, and the scripts and bot that can play it.

mod bot;
mod expecting;
mod monitor;
mod playthrough;
mod report;
mod run;
mod scripted;
mod setup;
mod snapshot;

pub use content::Skill;
pub use monitor::{Line, Meter, Monitor};
pub use playthrough::{Playthrough, Refusal};
pub use report::{Report, Rounded};
pub use run::Run;
pub use setup::Setup;
pub use snapshot::Snapshot;
