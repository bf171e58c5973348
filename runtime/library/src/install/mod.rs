//! Installed mods. Each version's files are in a folder that is never changed, and one small file,
//! `installed.ron`, says which are in use. So every change goes live in one rename, or not at all.

mod enabled;
pub(crate) mod fetching;
pub(crate) mod installed_mods;
mod installer;
mod listing;
mod planning;
mod profiles;
mod seal;
mod store;

pub use fetching::candidate::{Found, VersionInfo};
pub use fetching::index::INDEX_FILE;

pub use fetching::provenance::Provenance;
pub use installed_mods::profile_in_use;
pub use installer::{InstallHooks, InstallProgress, Installer, Stage};
pub use listing::{InstalledFrom, Listed, listed};
pub use planning::preview::{describe, signed_in_words};
pub use planning::{Change, Plan};
