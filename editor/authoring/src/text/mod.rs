//! Changing RON text in place, so that everything else in it stays as its author wrote it.

mod encoding;
mod gaps;

mod lists;
pub mod notation;
mod splice;

pub(crate) use encoding::Encoding;
pub(crate) use gaps::{after_comma, line_end, starts_line};
pub(crate) use lists::{push_lines, remove_items};
pub(crate) use splice::{Step, remove, remove_at, remove_only, set};
