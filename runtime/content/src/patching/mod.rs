//! Patches: reading them, and merging them into the text of what they change. The result is then
//! read as any file is, so nothing here knows a kind's fields, but for how its lists merge.

pub(crate) mod blame;
pub(crate) mod definition;
pub(crate) mod edits;
pub(crate) mod merge;
pub(crate) mod patch;
mod paths;
mod rules;
