//! One run of a room: the simulation with its mods, and the scripts and bot that can play it.

mod bot;
mod playthrough;
mod report;
mod run;
mod scripted;
mod setup;

pub use bot::Skill;
pub use playthrough::{Playthrough, Snapshot};
pub use report::{Report, Rounded};
pub use run::Run;
pub use setup::Setup;
