//! The edits that people know by name, as methods of a [`Draft`](crate::Draft).

mod clipboard;
pub(crate) mod command_line;
mod fields;
mod naming;
pub(crate) mod own_kind;
mod placing;
mod prefabs;
pub(crate) mod sculpting;
mod transform;

pub use placing::Sketch;
pub use transform::Transform;
