//! A room being played: the simulation, its running mods, and its journal.

mod keyframe;
pub(crate) mod resuming;
pub(crate) mod running_mod;
pub(crate) mod snapshot;
mod travelling;

use std::sync::Arc;

use sim::{
    Fault, Frame, Input, Mod, ModOwnedState, SeatChange, Sim, StorageChanges, Stores, Tick, Toast,
    World,
};

use crate::journal::run_state::{RoomsLeft, State, States};
use crate::journal::{Journal, JournalStart, Note};
use crate::observation::monitor::Monitor;
use crate::observation::transcript::{RunView, Transcript};
use crate::setup::Setup;
use running_mod::RunningMod;
use snapshot::{Checkpoints, INTERVAL, Snapshot};

pub struct Playthrough {
    /// The room that the run began in, and the one that the players are in.
    pub(crate) home: Setup,
    pub(crate) setup: Setup,
    pub(crate) rooms_left: RoomsLeft,
    /// What mods have stored and no one has taken yet. It is there only if the run was given their storage.
    pub(crate) unwritten: Option<StorageChanges>,
    pub(crate) sim: Sim,
    pub(crate) mods: Vec<RunningMod>,
    /// The last that each mod saved, even one that has stopped or gone since.
    pub(crate) states: States,
    pub(crate) left_out: Arc<ModOwnedState>,
    pub(crate) journal: Journal,
    /// How many of the world's faults are in the journal.
    faults_noted: usize,
    checkpoints: Checkpoints,
    pub(crate) monitor: Monitor,
    pub(crate) heard: Transcript,
}

impl Setup {
    pub(crate) fn run_mods(&self) -> Vec<RunningMod> {
        self.programs
            .iter()
            .map(|program| program.run().into())
            .collect()
    }
}

impl Playthrough {
    /// There is always at least one player. Mods' storage is empty, and nothing is kept of it.
    pub fn begin(setup: &Setup, seed: u64, players: usize) -> Self {
        Self::begin_with(setup, seed, players, Vec::new())
    }

    /// The same, with mods' lasting `storage` if there is any. Its changes can then be [taken](Self::take_storage_changes).
    pub fn begin_stored(setup: &Setup, seed: u64, players: usize, storage: Option<Stores>) -> Self {
        Self::start(setup, (seed, storage), players, Vec::new())
    }

    /// As `begin`, with `extra` mods after the first room's own. Its journal doesn't know of them.
    pub fn begin_with(setup: &Setup, seed: u64, players: usize, extra: Vec<Box<dyn Mod>>) -> Self {
        Self::start(setup, (seed, None), players, extra)
    }

    fn start(
        setup: &Setup,
        (seed, storage): (u64, Option<Stores>),
        players: usize,
        extra: Vec<Box<dyn Mod>>,
    ) -> Self {
        let (mut mods, players) = (setup.run_mods(), players.max(1));
        mods.extend(extra.into_iter().map(RunningMod::from));
        let sim = Sim::new(
            &setup.layout,
            setup.catalogue.clone(),
            &setup.cache,
            (seed, storage.clone().unwrap_or_default()),
            players,
            &mut mods,
        );
        let opening = JournalStart {
            rules: sim::RULES,
            origin: setup.origin.clone(),
            seed,
            players,
            resumed: None,
        };
        let mut playthrough = Self::of(setup, sim, mods, opening);
        playthrough.unwritten = storage.as_ref().map(|_| StorageChanges::new());
        playthrough.journal.imports.unread = storage.unwrap_or_default();
        playthrough.record_tick(true);
        playthrough
    }

    pub(crate) fn of(
        setup: &Setup,
        sim: Sim,
        mods: Vec<RunningMod>,
        opening: JournalStart,
    ) -> Self {
        let mut monitor = Monitor::default();
        monitor.follow(mods.iter().map(RunningMod::id));
        Self {
            home: setup.clone(),
            rooms_left: RoomsLeft::default(),
            unwritten: None,
            setup: setup.clone(),
            sim,
            mods,
            states: States::new(),
            left_out: Arc::default(),
            journal: Journal::new(opening),
            faults_noted: 0,
            checkpoints: Checkpoints::default(),
            monitor,
            heard: Transcript::default(),
        }
    }

    /// That of the room that the players are in.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// That of the room that the run began in, which a restart plays and a save goes on from.
    pub fn first_setup(&self) -> &Setup {
        &self.home
    }

    /// The id of the room that the players are in, or its path if it was named as a file.
    pub fn room(&self) -> String {
        match &self.setup.file {
            Some(file) => file.to_string_lossy().into(),
            None => self.setup.layout.id.clone(),
        }
    }

    /// What mods have changed in their lasting storage since this was last asked.
    pub fn take_storage_changes(&mut self) -> StorageChanges {
        self.unwritten
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    pub fn world(&self) -> &World {
        self.sim.world()
    }

    pub fn scene(&self) -> RunView<'_> {
        RunView {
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

    /// The toasts of the whole run, oldest first.
    pub fn toasts(&self) -> impl Iterator<Item = &Toast> {
        self.heard.toasts.iter()
    }

    /// What has gone wrong without stopping a mod, such as a journey that couldn't be made. Each is told once.
    pub fn warnings(&self) -> &[String] {
        &self.heard.warnings
    }

    /// The sounds that were played, but that no mod has.
    pub fn missing_sounds(&self) -> impl Iterator<Item = &String> {
        self.heard.missing_sounds.iter()
    }

    /// One tick. `inputs` are by seat.
    pub fn step(&mut self, inputs: &[Input]) {
        self.reseat_and_step(&[], inputs);
    }

    /// One tick, for which players first come and go. `inputs` are by the seats that they then have.
    pub fn reseat_and_step(&mut self, seat_changes: &[SeatChange], inputs: &[Input]) {
        for &seat_change in seat_changes {
            self.sim.reseat(seat_change, &self.setup.layout);
        }
        self.sim.step(inputs, &mut self.mods);
        self.journal.play(inputs);
        if !seat_changes.is_empty() {
            self.journal.note(Note::Reseated(seat_changes.into()));
        }
        self.follow_departure();
        self.record_tick(false);
    }

    /// One tick for the first player. Any others leave, as when co-op has ended.
    pub fn step_alone(&mut self, input: Input) {
        let others = vec![SeatChange::Leave(1); self.world().players.len() - 1];
        self.reseat_and_step(&others, &[input]);
    }

    /// Keeps what is worth keeping of the latest tick.
    pub(crate) fn record_tick(&mut self, is_first: bool) {
        let now = self.world().run_tick();
        self.take_in_tick();
        if is_first || now.0.is_multiple_of(Tick::PER_SECOND.into()) {
            self.journal.note(Note::Mark(self.sim.world().digest()));
        }
        if is_first || now.0.is_multiple_of(INTERVAL) {
            self.journal.turn_page();
            let mut snapshot = self.snapshot();
            if !is_first && now.0.is_multiple_of(keyframe::INTERVAL) {
                self.note_keyframe();
                snapshot.journal = self.journal.clone();
            }
            self.checkpoints.add(snapshot);
        }
    }

    /// Takes in what the room's mods have done in the latest tick.
    fn take_in_tick(&mut self) {
        for code in &mut self.mods {
            for key in code.take_storage_reads() {
                self.journal.note_read(code.id(), &key);
            }
        }
        let changes = self.sim.take_storage_changes();
        for (owner, key) in changes.keys() {
            self.journal.imports.unread.set(owner, key, None);
        }
        if let Some(unwritten) = &mut self.unwritten {
            unwritten.extend(changes);
        }
        self.note_faults();
        let world = self.sim.world();
        self.heard.take(world, world.tick);
        self.monitor.take(
            world.run_tick(),
            self.mods.iter_mut().map(RunningMod::take_metrics),
        );
    }

    pub(crate) fn note_faults(&mut self) {
        let world = self.sim.world();
        let new = &world.mods.faults[self.faults_noted..];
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
        self.faults_noted = world.mods.faults.len();
    }

    /// A mod that fails to save is stopped, as for any other fault.
    pub fn snapshot(&mut self) -> Snapshot {
        for code in &mut self.mods {
            if !self.sim.world().has_stopped(code.id()) {
                let stamp = self.setup.origin.stamp(code.id());
                let version = stamp.map(|stamp| stamp.version.clone()).unwrap_or_default();
                match State::of(code, version) {
                    Ok(state) => _ = self.states.insert(code.id().clone(), state.into()),
                    Err(stop) => self.sim.stop(code.id(), stop),
                }
            }
        }
        self.note_faults();
        Snapshot {
            home: self.home.clone(),
            rooms_left: self.rooms_left.clone(),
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
            self.monitor.follow(self.mods.iter().map(RunningMod::id));
        }
        Snapshot {
            home: self.home,
            rooms_left: self.rooms_left,
            setup: self.setup,
            sim: self.sim,
            states: self.states,
            left_out: self.left_out,
            journal: self.journal,
        } = snapshot.clone();
        self.faults_noted = self.sim.world().mods.faults.len();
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
            if let Some(Err(stop)) = state.map(|state| state.load_into(code, None)) {
                self.sim.stop(code.id(), stop);
            }
        }
        self.note_faults();
    }

    /// The fault of the players' own mod, without which the room can't be won or lost.
    pub fn owners_fault(&self) -> Option<&Fault> {
        let world = self.world();
        world
            .mods
            .faults
            .iter()
            .find(|fault| world.owners.contains(&fault.culprit))
    }

    /// The checkpoint to offer, if the players' own mod has been stopped.
    pub fn checkpoint_before_fault(&self) -> Option<&Snapshot> {
        self.checkpoints.before(self.owners_fault()?.tick)
    }

    /// Takes the [`Playthrough::checkpoint_before_fault`], if there is one.
    pub fn go_back(&mut self) {
        if let Some(checkpoint) = self.checkpoint_before_fault().cloned() {
            self.restore(&checkpoint);
        }
    }
}
