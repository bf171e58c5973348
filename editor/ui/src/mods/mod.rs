//! The mods that the editor uses: installing them, and taking up edits to them.

pub(crate) mod installing;
pub(crate) mod reloading;
