//! A room being played: the simulation and its running mods.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use content::{Layout, Problem};
use sandbox::Program;
use sim::{Call, Fault, Frame, Input, Mod, Sim, Toast, World};

use crate::monitor::{Monitor, keep};
use crate::setup::Setup;
use crate::snapshot::{Checkpoints, Snapshot, States};

/// Older toasts are forgotten, and later names of sounds, so that memory stays flat however long a run is.
const TOASTS_KEPT: usize = 10_000;
const SOUNDS_KEPT: usize = 1_000;

/// Why an edit wasn't taken up.
#[derive(Debug)]
pub struct Refusal {
    pub problem: Problem,
    /// Whether it is only this run's saved state that the edit doesn't fit.
    pub suits_a_restart: bool,
}

pub struct Playthrough {
    sim: Sim,
    mods: Vec<Box<dyn Mod>>,
    /// What a reload compares the room with.
    layout: Arc<Layout>,
    checkpoints: Checkpoints,
    monitor: Monitor,
    toasts: VecDeque<Toast>,
    sounds: BTreeSet<String>,
}

impl Playthrough {
    /// There is always at least one player.
    pub fn begin(setup: &Setup, seed: u64, players: usize) -> Self {
        Self::begin_with(setup, seed, players, Vec::new())
    }

    /// The same, with `extra` mods after the room's own.
    pub fn begin_with(setup: &Setup, seed: u64, players: usize, extra: Vec<Box<dyn Mod>>) -> Self {
        let mut mods: Vec<_> = setup
            .programs
            .iter()
            .map(Program::run)
            .chain(extra)
            .collect();
        let catalogue = setup.catalogue.clone();
        let sim = Sim::new(&setup.layout, catalogue, seed, players.max(1), &mut mods);
        let mut playthrough = Self::of(setup, sim, mods);
        playthrough.take_note();
        playthrough
    }

    fn of(setup: &Setup, sim: Sim, mods: Vec<Box<dyn Mod>>) -> Self {
        let mut monitor = Monitor::default();
        monitor.follow(mods.iter().map(|code| code.id()));
        Self {
            sim,
            mods,
            layout: setup.layout.clone(),
            checkpoints: Checkpoints::default(),
            monitor,
            toasts: VecDeque::new(),
            sounds: BTreeSet::new(),
        }
    }

    pub fn world(&self) -> &World {
        self.sim.world()
    }

    /// What the first player sees.
    pub fn frame(&self) -> Frame {
        Frame::of(self.world(), 0).expect("a playthrough has a first player")
    }

    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Those of the whole run, oldest first.
    pub fn toasts(&self) -> impl Iterator<Item = &Toast> {
        self.toasts.iter()
    }

    /// Each that has been played, as `mod:name`.
    pub fn sounds(&self) -> &BTreeSet<String> {
        &self.sounds
    }

    /// Those that were played, but that no mod has.
    pub fn missing_sounds(&self) -> impl Iterator<Item = &String> {
        self.sounds
            .iter()
            .filter(|id| self.world().catalogue.sound(id).is_none())
    }

    /// One tick. `inputs` are by seat.
    pub fn step(&mut self, inputs: &[Input]) {
        self.sim.step(inputs, &mut self.mods);
        self.take_note();
    }

    /// Keeps what is worth keeping of the latest tick.
    fn take_note(&mut self) {
        let now = self.world().tick;
        if Checkpoints::is_due(now) {
            let snapshot = self.snapshot();
            self.checkpoints.add(snapshot);
        }
        let world = self.sim.world();
        for toast in world.toasts.iter().filter(|toast| toast.tick == now) {
            keep(&mut self.toasts, toast.clone(), TOASTS_KEPT);
        }
        let noises = world.noises.iter().filter(|noise| noise.tick == now);
        let room = SOUNDS_KEPT.saturating_sub(self.sounds.len());
        self.sounds
            .extend(noises.take(room).map(|noise| noise.sound.clone()));
        self.monitor
            .take(now, self.mods.iter_mut().map(|code| code.take_readings()));
    }

    /// A mod that fails to save is stopped, as for any other fault.
    pub fn snapshot(&mut self) -> Snapshot {
        let mut states = States::new();
        for code in &mut self.mods {
            if !self.sim.world().has_stopped(code.id()) {
                match code.save() {
                    Ok(state) => _ = states.insert(code.id().clone(), state.into()),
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
        self.toasts.retain(|toast| toast.tick <= snapshot.tick());
        self.checkpoints.forget_after(snapshot.tick());
        self.checkpoints.last_states.extend(snapshot.states.clone());
        for code in &mut self.mods {
            if let Some(Err(stop)) = snapshot.states.get(code.id()).map(|state| code.load(state)) {
                self.sim.stop(code.id(), stop);
            }
        }
    }

    /// The fault of the players' own mod, without which the room can't be won or lost.
    pub fn owners_fault(&self) -> Option<&Fault> {
        let world = self.world();
        world
            .faults
            .iter()
            .find(|fault| fault.culprit == world.owner)
    }

    /// The checkpoint to offer, if the players' own mod has been stopped.
    pub fn way_back(&self) -> Option<&Snapshot> {
        self.checkpoints.before(self.owners_fault()?.tick)
    }

    /// Takes the [`Playthrough::way_back`], if there is one.
    pub fn go_back(&mut self) {
        if let Some(checkpoint) = self.way_back().cloned() {
            self.restore(&checkpoint);
        }
    }

    /// Goes on from this moment with a room and mods that have been edited. A stopped mod goes on
    /// from the last state that it saved. If a mod that is running now can't take up its state, or
    /// fails in its first tick, nothing changes.
    pub fn reload(&mut self, setup: &Setup) -> Result<(), Box<Refusal>> {
        let mut moment = self.snapshot();
        let running = std::mem::replace(&mut moment.states, self.checkpoints.last_states.clone());
        moment.states.extend(running.clone());
        moment.states.retain(|id, _| setup.catalogue.has_mod(id));
        moment
            .sim
            .remake(&self.layout, &setup.layout, setup.catalogue.clone());

        let mut trial = Self::resume(setup, &moment, &running);
        let unloaded = trial.world().faults.clone();
        trial.step(&[]);
        trial.snapshot();
        let mut faults = trial.world().faults.iter();
        if let Some(fault) = faults.find(|fault| running.contains_key(&fault.culprit)) {
            let Fault { culprit, cause, .. } = fault;
            return Err(Box::new(Refusal {
                problem: Problem::error(format!("with this edit, `{culprit}` {cause}")),
                suits_a_restart: unloaded.contains(fault),
            }));
        }

        let Self {
            sim, mods, layout, ..
        } = Self::resume(setup, &moment, &running);
        (self.sim, self.mods, self.layout) = (sim, mods, layout);
        self.monitor.follow(self.mods.iter().map(|code| code.id()));
        let now = self.snapshot();
        self.checkpoints = Checkpoints::default();
        self.checkpoints.last_states = moment.states;
        self.checkpoints.add(now);
        Ok(())
    }

    /// A mod with no state in `moment` is started, as is a stopped one whose old state no longer fits.
    fn resume(setup: &Setup, moment: &Snapshot, running: &States) -> Self {
        let mut sim = moment.sim.clone();
        let mut mods: Vec<_> = setup.programs.iter().map(Program::run).collect();
        for code in &mut mods {
            match moment.states.get(code.id()).map(|state| code.load(state)) {
                Some(Ok(())) => {}
                Some(Err(stop)) if running.contains_key(code.id()) => sim.stop(code.id(), stop),
                _ => sim.call(code.as_mut(), Call::Start),
            }
        }
        Self::of(setup, sim, mods)
    }
}
