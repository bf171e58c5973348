//! Rooms, as written and as laid out for play.

pub(crate) mod atmosphere;
pub(crate) mod entry;
pub(crate) mod room;
