//! Finding ways round what is solid.

pub(crate) mod grid;
pub(crate) mod paths;
