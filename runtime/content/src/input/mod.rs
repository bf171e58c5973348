//! Actions and their keys.

pub(crate) mod action;
pub(crate) mod bindings;
