//! A room being played: the simulation, its running mods, and its journal.

use std::sync::Arc;

use sim::{Belongings, Fault, Frame, Input, Mod, Seating, Sim, Tick, Toast, World};

use crate::heard::{Heard, Scene};
use crate::journal::{Journal, Note, Opening};
use crate::monitor::Monitor;
use crate::running::Running;
use crate::setup::Setup;
use crate::snapshot::{Checkpoints, INTERVAL, Snapshot, State, States};

pub struct Playthrough {
    pub(crate) setup: Setup,
    pub(crate) sim: Sim,
    pub(crate) mods: Vec<Running>,
    /// The last that each mod saved, even one that has stopped or gone since.
    pub(crate) states: States,
    pub(crate) left_out: Arc<Belongings>,
    pub(crate) journal: Journal,
    /// How many of the world's faults are in the journal.
    faults_noted: usize,
    checkpoints: Checkpoints,
    pub(crate) monitor: Monitor,
    pub(crate) heard: Heard,
}

impl Setup {
    pub(crate) fn run_mods(&self) -> Vec<Running> {
        self.programs
            .iter()
            .map(|program| program.run().into())
            .collect()
    }
}

impl Playthrough {
    /// There is always at least one player.
    pub fn begin(setup: &Setup, seed: u64, players: usize) -> Self {
        Self::begin_with(setup, seed, players, Vec::new())
    }

    /// The same, with `extra` mods after the room's own. Its journal doesn't know of them.
    pub fn begin_with(setup: &Setup, seed: u64, players: usize, extra: Vec<Box<dyn Mod>>) -> Self {
        let (mut mods, players) = (setup.run_mods(), players.max(1));
        mods.extend(extra.into_iter().map(Running::from));
        let sim = Sim::new(
            &setup.layout,
            setup.catalogue.clone(),
            seed,
            players,
            &mut mods,
        );
        let opening = Opening {
            origin: setup.origin.clone(),
            seed,
            players,
            resumed: None,
        };
        let mut playthrough = Self::of(setup, sim, mods, opening);
        playthrough.take_note(true);
        playthrough
    }

    pub(crate) fn of(setup: &Setup, sim: Sim, mods: Vec<Running>, opening: Opening) -> Self {
        let mut monitor = Monitor::default();
        monitor.follow(mods.iter().map(Running::id));
        Self {
            setup: setup.clone(),
            sim,
            mods,
            states: States::new(),
            left_out: Arc::default(),
            journal: Journal::new(opening),
            faults_noted: 0,
            checkpoints: Checkpoints::default(),
            monitor,
            heard: Heard::default(),
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn world(&self) -> &World {
        self.sim.world()
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            world: self.world(),
            heard: &self.heard,
            monitor: Some(&self.monitor),
            is_settled: true,
        }
    }

    /// What the first player sees.
    pub fn frame(&self) -> Frame {
        Frame::of(self.world(), 0).expect("a playthrough has a first player")
    }

    /// Up to this tick, from the beginning or from the last reload or continued save.
    pub fn journal(&self) -> Journal {
        let mut journal = self.journal.clone();
        journal.note(Note::Mark(self.world().digest()));
        journal
    }

    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Those of the whole run, oldest first.
    pub fn toasts(&self) -> impl Iterator<Item = &Toast> {
        self.heard.toasts.iter()
    }

    /// Those that were played, but that no mod has.
    pub fn missing_sounds(&self) -> impl Iterator<Item = &String> {
        self.heard
            .sounds
            .iter()
            .filter(|id| self.world().catalogue.sound(id).is_none())
    }

    /// One tick. `inputs` are by seat.
    pub fn step(&mut self, inputs: &[Input]) {
        self.reseat_and_step(&[], inputs);
    }

    /// One tick, for which players first come and go. `inputs` are by the seats that they then have.
    pub fn reseat_and_step(&mut self, seatings: &[Seating], inputs: &[Input]) {
        for &seating in seatings {
            self.sim.reseat(seating, &self.setup.layout);
        }
        self.sim.step(inputs, &mut self.mods);
        self.journal.play(inputs);
        if !seatings.is_empty() {
            self.journal.note(Note::Reseated(seatings.into()));
        }
        self.take_note(false);
    }

    /// One tick for the first player. Any others leave, as when co-op has ended.
    pub fn step_alone(&mut self, input: Input) {
        let others = vec![Seating::Leave(1); self.world().players.len() - 1];
        self.reseat_and_step(&others, &[input]);
    }

    /// Keeps what is worth keeping of the latest tick.
    pub(crate) fn take_note(&mut self, is_first: bool) {
        let now = self.world().tick;
        self.note_faults();
        if is_first || now.0.is_multiple_of(Tick::PER_SECOND.into()) {
            self.journal.note(Note::Mark(self.sim.world().digest()));
        }
        if is_first || now.0.is_multiple_of(INTERVAL) {
            self.journal.turn_page();
            let snapshot = self.snapshot();
            self.checkpoints.add(snapshot);
        }
        self.heard.take(self.sim.world(), now);
        self.monitor
            .take(now, self.mods.iter_mut().map(Running::take_readings));
    }

    pub(crate) fn note_faults(&mut self) {
        let world = self.sim.world();
        let new = &world.faults[self.faults_noted..];
        for Fault { culprit, cause, .. } in new {
            let code = self.mods.iter().find(|code| code.id() == culprit);
            let call = code.and_then(|code| code.failed_in);
            self.journal.note(Note::Stopped {
                culprit: culprit.clone(),
                cause: cause.clone(),
                call,
            });
        }
        if !new.is_empty() {
            self.journal.note(Note::Mark(world.digest()));
        }
        self.faults_noted = world.faults.len();
    }

    /// A mod that fails to save is stopped, as for any other fault.
    pub fn snapshot(&mut self) -> Snapshot {
        for code in &mut self.mods {
            if !self.sim.world().has_stopped(code.id()) {
                let stamp = self.setup.origin.stamp(code.id());
                let version = stamp.map(|stamp| stamp.version.clone()).unwrap_or_default();
                match code.save() {
                    Ok(bytes) => {
                        _ = self
                            .states
                            .insert(code.id().clone(), State { version, bytes }.into())
                    }
                    Err(stop) => self.sim.stop(code.id(), stop),
                }
            }
        }
        self.note_faults();
        Snapshot {
            setup: self.setup.clone(),
            sim: self.sim.clone(),
            states: self.states.clone(),
            left_out: self.left_out.clone(),
            journal: self.journal.clone(),
        }
    }

    /// Goes to any moment of any run, with the room and mods that it had.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        if !Arc::ptr_eq(&self.setup.programs, &snapshot.setup.programs) {
            self.mods = snapshot.setup.run_mods();
            self.monitor.follow(self.mods.iter().map(Running::id));
        }
        Snapshot {
            setup: self.setup,
            sim: self.sim,
            states: self.states,
            left_out: self.left_out,
            journal: self.journal,
        } = snapshot.clone();
        self.faults_noted = self.sim.world().faults.len();
        self.heard
            .toasts
            .retain(|toast| toast.tick <= snapshot.tick());
        self.checkpoints.go_to(snapshot);
        self.journal.note(Note::Restored);
        for code in &mut self.mods {
            let state = self
                .states
                .get(code.id())
                .filter(|_| !self.sim.world().has_stopped(code.id()));
            if let Some(Err(stop)) = state.map(|state| code.load(&state.bytes, None)) {
                self.sim.stop(code.id(), stop);
            }
        }
        self.note_faults();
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
}
