//! Where mods come from, and which of them a room runs with.

mod install;
mod library;
mod publishing;
mod signing;
mod sources;
mod user;

pub use install::fetching::index::{Blurb, Listing, RoomName};
pub use install::{
    Change, Found, INDEX_FILE, InstallHooks, InstallProgress, InstalledFrom, Installer, Listed,
    Plan, Provenance, Stage, VersionInfo, describe, listed, profile_in_use, signed_in_words,
};
pub use library::Library;
pub use library::vetting::{CodeCheck, left_out};
pub use publishing::hub_api;
pub use publishing::hub_client::HubClient;
pub use publishing::indexing::{
    check_unpublished, listings_in, read_listed_zip, write_index, write_listings,
};
pub use publishing::listing::{About, ListedZip, now};
pub use publishing::records::{Board, Record, Records};
pub use publishing::site::{Site, newest};
pub use signing::author::{Author, sign_zip};
pub use signing::key::{AuthorKey, Signer};
pub use signing::signature::{Purpose, Signature};
pub use sources::folder::{
    art_files, c_sources, has_sources, listing, path_within, read as read_folder,
};
pub use user::home::{Home, OWN_MOD};
pub use user::saved_rooms::SavedRooms;
pub use user::settings_file::{SettingsFile, StoredSettings, read_ron, unwritable, write_ron};
