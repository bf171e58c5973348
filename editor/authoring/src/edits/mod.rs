//! The edits that people know by name, as methods of a [`Draft`](crate::Draft).

mod clipboard;
mod fields;
mod naming;
mod placing;
mod prefabs;
mod transform;

pub use placing::Sketch;
pub use transform::Transform;
