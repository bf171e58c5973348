//! Making rooms and mods, with no user interface: checking them, and building a mod's code.

mod build;
mod check;
mod checks;

pub use build::{BuildError, build, is_stale};
pub use check::check;
