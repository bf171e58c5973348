//! What a script editor knows of Luau and of the API: completions, docs, and the lines that a log speaks of.

mod api;
mod completion;
mod places;

pub use api::ApiEntry;
pub use completion::{KEYWORDS, complete, explain};
pub use places::line_of;
