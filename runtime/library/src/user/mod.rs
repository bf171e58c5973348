//! The user's own folders, and the small files in them.

pub(crate) mod home;
pub(crate) mod saved_rooms;
pub(crate) mod settings_file;
