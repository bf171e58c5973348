//! Play with no one at the keys: the bot, scripts, and playtests with their reports.

mod agent;
mod pilot;
pub mod playtest;
mod proof;
mod run;
mod script;
mod stuck;

pub use pilot::Pilot;
pub use proof::find_proof;
pub use run::{Played, Run};
pub use stuck::Stuck;
