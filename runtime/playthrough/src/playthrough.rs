//! A room being played: the simulation and its running mods.

use std::collections::{BTreeMap, VecDeque};

use content::ModId;
use sandbox::Program;
use sim::{Frame, Input, Mod, Sim, Toast, World};

use crate::setup::Setup;

/// Older toasts are forgotten, so that memory stays flat however long a run is.
const TOASTS_KEPT: usize = 10_000;

pub struct Playthrough {
    sim: Sim,
    mods: Vec<Box<dyn Mod>>,
    toasts: VecDeque<Toast>,
}

/// One moment, whole: the simulation and what each mod remembers.
#[derive(Clone)]
pub struct Snapshot {
    sim: Sim,
    states: BTreeMap<ModId, Vec<u8>>,
}

impl Snapshot {
    /// Equal for two moments only if play would go on from them alike.
    pub fn hash(&self) -> String {
        self.sim.hash(&self.states)
    }
}

impl Playthrough {
    /// There is always at least one player.
    pub fn begin(setup: &Setup, seed: u64, players: usize) -> Self {
        let mut mods: Vec<_> = setup.programs.iter().map(Program::run).collect();
        let sim = Sim::new(
            &setup.layout,
            setup.catalogue.clone(),
            seed,
            players.max(1),
            &mut mods,
        );
        let toasts = sim.world().toasts.iter().cloned().collect();
        Self { sim, mods, toasts }
    }

    pub fn world(&self) -> &World {
        self.sim.world()
    }

    /// What the first player sees.
    pub fn frame(&self) -> Frame {
        Frame::of(self.world(), 0).expect("a playthrough has a first player")
    }

    /// Those of the whole run, oldest first.
    pub fn toasts(&self) -> impl Iterator<Item = &Toast> {
        self.toasts.iter()
    }

    /// One tick. `inputs` are by seat.
    pub fn step(&mut self, inputs: &[Input]) {
        self.sim.step(inputs, &mut self.mods);
        let world = self.sim.world();
        let fresh = world
            .toasts
            .partition_point(|toast| toast.tick < world.tick);
        self.toasts.extend(world.toasts[fresh..].iter().cloned());
        self.toasts
            .drain(..self.toasts.len().saturating_sub(TOASTS_KEPT));
    }

    /// A mod that fails to save is stopped, as for any other fault.
    pub fn snapshot(&mut self) -> Snapshot {
        let mut states = BTreeMap::new();
        for code in &mut self.mods {
            if !self.sim.world().has_stopped(code.id()) {
                match code.save() {
                    Ok(state) => _ = states.insert(code.id().clone(), state),
                    Err(stop) => self.sim.stop(code.id(), stop),
                }
            }
        }
        let sim = self.sim.clone();
        Snapshot { sim, states }
    }

    /// Goes to a moment of a run of the same setup.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.sim = snapshot.sim.clone();
        let now = self.sim.world().tick;
        self.toasts.retain(|toast| toast.tick <= now);
        for code in &mut self.mods {
            if let Some(Err(stop)) = snapshot.states.get(code.id()).map(|state| code.load(state)) {
                self.sim.stop(code.id(), stop);
            }
        }
    }
}
