//! Where mods come from, and which of them a room runs with.

mod archive;
mod embedded;
mod folder;
mod home;
mod install;
mod load_order;
mod memory;
mod rooms;
mod saved_rooms;
mod shelf;
mod unread;
mod vetting;

pub use folder::{c_sources, has_sources, listing, path_within};
pub use home::{Home, OWN_MOD};
pub use install::{
    Change, Found, Helpers, INDEX_FILE, Installer, Listed, Plan, Progress, Provenance, Stage,
    Terms, check_unpublished, describe, listed, write_index,
};
pub use memory::{Memory, Remembered};
pub use saved_rooms::SavedRooms;
pub use shelf::Library;
pub use vetting::{CodeCheck, left_out};
