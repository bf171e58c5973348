//! Where a mod's files can be: a folder, a zip, or the program itself.

pub(crate) mod archive;
pub(crate) mod embedded;
pub(crate) mod folder;
mod side_files;
pub(crate) mod unread;
