//! Indexes, and getting mods from them.

pub(crate) mod candidate;
pub(crate) mod download;
pub(crate) mod index;

pub(crate) mod provenance;
pub(crate) mod signed;
