//! The small values that every format is made of.

pub(crate) mod binding;
pub(crate) mod color;
pub(crate) mod condition;
pub(crate) mod flags;
pub(crate) mod heights;
pub(crate) mod property;
pub(crate) mod quantity;
mod schemas;
pub(crate) mod targets;
pub(crate) mod version_range;
