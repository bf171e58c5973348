//! What can be done with a journal: checking it, moving about in it, and playing it with other mods.

mod blame;
mod proof;
mod replaying;
mod rerun;
mod timeline;

pub use blame::{Blame, blame};
pub use proof::{check_proof, find_proof};
pub use replaying::{Difference, Replaying};
pub use rerun::Inputs;
pub use timeline::Timeline;
