//! What a form shows of a RON file, and the change to the file's text that each of its edits makes.

mod comparing;
mod edit;
mod overriding;
mod path;
mod view;

pub use comparing::Difference;
pub(crate) use comparing::are_same;
pub use edit::FormEdit;
pub use path::{Segment, ValuePath, entries, variant_of};
pub use view::FormView;
