//! What can be done with a journal: checking it, moving about in it, and playing it with other mods.

mod blame;
mod player;
mod proof;
mod rerun;
mod timeline;

pub use blame::{Blame, blame};
pub use player::{Difference, ReplayPlayer};
pub use proof::{LONGEST_PROOF, ProofError, check_proof, proof_setup, read_win, replay_win};
pub use rerun::Inputs;
pub use timeline::Timeline;
