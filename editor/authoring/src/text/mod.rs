//! Changing RON text in place, so that everything else in it stays as its author wrote it.

mod encoding;
mod gaps;

pub mod notation;
mod splice;

pub(crate) use encoding::Encoding;
pub(crate) use gaps::{after_comma, line_end, starts_line};
pub(crate) use splice::{Step, push, remove, remove_at, set};
