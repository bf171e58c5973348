//! What a body remembers of a fight from one tick to the next.

use serde::Serialize;

use crate::world::object::ObjectId;
use crate::world::tick::Tick;

#[derive(Clone, Debug, Default, Serialize)]
pub struct CombatState {
    /// Whom it faces as it walks, and turns towards in its moves.
    pub target: Option<ObjectId>,
    /// Ticks of hit-stop that are left.
    pub frozen: u32,
    pub(crate) wants_guard: bool,
    /// How far its guard looks to be up, from 0 to 1.
    pub(crate) guard_height: f32,
    /// The poise that it has lost, and when it has that back.
    pub(crate) strain: (f32, Tick),
    /// When it begins to regain effort.
    pub(crate) rested: Tick,
    pub(crate) died: Option<Tick>,
}

/// A move that is under way.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct ActiveMove {
    pub name: String,
    /// Ticks.
    pub done: u64,
    /// The player's action that began it.
    pub action: Option<String>,
    /// The victim, if the move is a critical.
    pub victim: Option<ObjectId>,
    /// Whom each window of its blade has struck.
    pub struck: Vec<(usize, ObjectId)>,
    /// The move that it cut short, and how far through that was.
    pub cut_short: Option<(String, f32)>,
    /// Where the body stood and faced after the last tick.
    pub stood: (glam::Vec3, f32),
}
