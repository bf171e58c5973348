//! Script mods: the Luau interpreter, the scripts that it is handed, and one running copy of it.

pub(crate) mod interpreter;
pub(crate) mod script;
pub(crate) mod sources;
