//! Indexes, and getting mods from them.

pub(crate) mod candidate;
pub(crate) mod download;
pub(crate) mod index;
pub(crate) mod indexing;
pub(crate) mod provenance;
