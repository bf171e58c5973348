//! Where mods come from, and which of them a room runs with.

mod embedded;
mod folder;
mod home;
mod load_order;
mod shelf;

pub use home::Home;
pub use shelf::Library;
