//! One moment of a run, whole; and the recent ones that are kept in case a mod fails.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use content::ModId;
use sim::{Sim, Tick};

use crate::monitor::keep;

/// Ticks between checkpoints.
const INTERVAL: u64 = 5 * Tick::PER_SECOND as u64;
const KEPT: usize = 6;
/// Seconds. From nearer a fault than this, a player couldn't do anything else before it came again.
const HEAD_START: f32 = 2.0;

pub(crate) type States = BTreeMap<ModId, Arc<[u8]>>;

/// The simulation, and what each running mod remembers.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) sim: Sim,
    pub(crate) states: States,
}

impl Snapshot {
    /// Equal for two moments only if play would go on from them alike.
    pub fn hash(&self) -> String {
        self.sim.hash(&self.states)
    }

    pub fn tick(&self) -> Tick {
        self.sim.world().tick
    }
}

#[derive(Clone, Default)]
pub(crate) struct Checkpoints {
    /// Moments at which the players' own mod was running, oldest first.
    kept: VecDeque<Snapshot>,
    /// The last that each mod saved, even one that has stopped since.
    pub last_states: States,
}

impl Checkpoints {
    pub fn is_due(tick: Tick) -> bool {
        tick.0.is_multiple_of(INTERVAL)
    }

    pub fn add(&mut self, snapshot: Snapshot) {
        self.last_states.extend(snapshot.states.clone());
        let world = snapshot.sim.world();
        if !world.has_stopped(&world.owner) {
            keep(&mut self.kept, snapshot, KEPT);
        }
    }

    /// The latest that is well before a fault at `tick`, or else the oldest.
    pub fn before(&self, tick: Tick) -> Option<&Snapshot> {
        let early = self
            .kept
            .iter()
            .rfind(|kept| kept.tick().after(HEAD_START) <= tick);
        early.or(self.kept.front())
    }

    pub fn forget_after(&mut self, tick: Tick) {
        self.kept.retain(|kept| kept.tick() <= tick);
    }
}
