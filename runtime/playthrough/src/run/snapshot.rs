//! One moment of a run, whole; and the recent ones that are kept in case a mod fails.

use std::collections::VecDeque;
use std::sync::Arc;

use sim::{ModOwnedState, Object, Sim, Tick};

use crate::journal::Journal;
use crate::journal::run_state::{RoomsLeft, States};
use crate::observation::monitor::keep;
use crate::setup::Setup;

/// Ticks between checkpoints.
pub(crate) const INTERVAL: u64 = 5 * Tick::PER_SECOND as u64;
const KEPT: usize = 6;
/// Seconds. From nearer a fault than this, a player couldn't do anything else before it came again.
const HEAD_START: f32 = 2.0;

/// The simulation, what each mod remembers, and the journal that led there.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) home: Setup,
    pub(crate) setup: Setup,
    pub(crate) rooms_left: RoomsLeft,
    pub(crate) sim: Sim,
    /// The last that each mod saved, even one that has stopped or gone since.
    pub(crate) states: States,
    pub(crate) left_out: Arc<ModOwnedState>,
    pub(crate) journal: Journal,
}

impl Snapshot {
    /// Equal for two moments only if play would go on from them alike.
    pub fn hash(&self) -> String {
        let world = self.sim.world();
        let running = self
            .states
            .iter()
            .filter(|(id, _)| world.catalogue.has_mod(id) && !world.has_stopped(id));
        let running: Vec<_> = running.map(|(id, state)| (id, &state.bytes)).collect();
        let mut rooms = blake3::Hasher::new();
        for (id, room) in self.rooms_left.iter() {
            let states: Vec<_> = room
                .states
                .iter()
                .map(|(id, state)| (id, &state.bytes))
                .collect();
            ciborium::into_writer(&(id, &room.world, states), &mut rooms)
                .expect("a hasher takes any bytes");
        }
        self.sim.hash(&(running, rooms.finalize().as_bytes()))
    }

    pub fn tick(&self) -> Tick {
        self.sim.world().run_tick()
    }

    /// About how many bytes it holds that it doesn't share with one taken `before`.
    pub(crate) fn weight(&self, before: &Self) -> usize {
        const WORLD: usize = 8 << 10;
        let (world, earlier) = (self.sim.world(), before.sim.world());
        // A body's moves and its place in the grid are on the heap.
        let bodies = world
            .objects
            .iter()
            .filter(|object| object.life.is_some())
            .count();
        let states: usize = (self.states.iter())
            .map(|(id, state)| state.bytes_beyond(before.states.get(id).map(|state| &**state)))
            .sum();
        let newly_left = self.rooms_left.iter().filter(|(id, room)| {
            before
                .rooms_left
                .get(*id)
                .is_none_or(|known| !Arc::ptr_eq(known, room))
        });
        let rooms: usize = newly_left
            .map(|(_, room)| room.world.object_count() * size_of::<Object>())
            .sum();
        WORLD
            + rooms
            + (world.objects.len() + bodies) * size_of::<Object>()
            + world.space_bytes_beyond(earlier)
            + states
    }
}

/// Moments at which the players' own mod was running, oldest first.
#[derive(Clone, Default)]
pub(crate) struct Checkpoints(VecDeque<Snapshot>);

impl Checkpoints {
    pub fn add(&mut self, snapshot: Snapshot) {
        let world = snapshot.sim.world();
        if !world.owners.iter().any(|id| world.has_stopped(id)) {
            keep(&mut self.0, snapshot, KEPT);
        }
    }

    /// The latest that is well before a fault at `tick`, or else the oldest.
    pub fn before(&self, tick: Tick) -> Option<&Snapshot> {
        let early = self
            .0
            .iter()
            .rfind(|kept| kept.tick().after(HEAD_START) <= tick);
        early.or(self.0.front())
    }

    /// Keeps those that led to `snapshot`, and it.
    pub fn go_to(&mut self, snapshot: &Snapshot) {
        self.0.retain(|kept| {
            kept.tick() < snapshot.tick() && snapshot.journal.follows(&kept.journal)
        });
        self.add(snapshot.clone());
    }
}
