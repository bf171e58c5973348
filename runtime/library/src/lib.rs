//! Where mods come from, and which of them a room runs with.

mod install;
mod library;
mod sources;
mod user;

pub use install::{
    Change, Found, INDEX_FILE, InstallHooks, InstallProgress, Installer, Listed, Plan, Provenance,
    Stage, VersionInfo, check_unpublished, describe, listed, profile_in_use, write_index,
};
pub use library::Library;
pub use library::vetting::{CodeCheck, left_out};
pub use sources::folder::{
    art_files, c_sources, has_sources, listing, path_within, read as read_folder,
};
pub use user::home::{Home, OWN_MOD};
pub use user::saved_rooms::SavedRooms;
pub use user::settings_file::{SettingsFile, StoredSettings, read_ron, unwritable, write_ron};
