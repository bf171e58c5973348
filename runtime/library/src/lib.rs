//! Where mods come from, and which of them a room runs with.

mod archive;
mod embedded;
mod folder;
mod home;
mod load_order;
mod memory;
mod shelf;

pub use folder::{c_sources, has_sources, listing, path_within};
pub use home::{Home, OWN_MOD};
pub use memory::{Memory, Remembered};
pub use shelf::Library;
