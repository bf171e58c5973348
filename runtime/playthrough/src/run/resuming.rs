//! Going on from a stored moment with a room and mods that may have changed. Continuing a save
//! and taking up an edit are both this, and each begins a new journal.

use std::sync::Arc;

use content::{ModId, Problem, brief};
use sim::{Call, Fault, Mod, ModError, ModOwnedState, Sim, StorageChanges, Stores, Tick};

use super::Playthrough;
use super::running_mod::RunningMod;
use crate::journal::run_state::{Resumed, RunState};
use crate::journal::{Journal, JournalStart};
use crate::setup::Setup;
use crate::setup::origin::Origin;

/// How a continued save differs from what was saved, in sentences.
#[derive(Debug, Default)]
pub struct Changes {
    pub left_out: Vec<String>,
    pub others: Vec<String>,
    /// Some mod has started afresh, so later saves won't have what it remembered.
    pub(crate) is_state_lost: bool,
}

/// Why an edit wasn't taken up.
#[derive(Debug)]
pub struct ReloadError {
    pub problem: Problem,
    /// Whether it is only this run's saved state that the edit doesn't fit.
    pub suits_a_restart: bool,
}

/// The mods that couldn't take up their states, and so were started afresh.
type LoadFailures = Vec<(ModId, ModError)>;

/// A stored world, running again with its room's mods.
pub(super) struct Assembled {
    pub sim: Sim,
    pub mods: Vec<RunningMod>,
    pub left_out: ModOwnedState,
    pub load_failures: LoadFailures,
}

impl Assembled {
    /// Each mod goes on from the last state that it saved, and one with none is started. `prepare`
    /// comes before any of them is called.
    pub fn of(
        setup: &Setup,
        progress: &RunState,
        is_unchanged: bool,
        prepare: impl FnOnce(&mut Sim),
    ) -> Self {
        let (mut sim, mut left_out) = Sim::restore(
            &progress.world,
            &setup.layout,
            setup.catalogue.clone(),
            &setup.cache,
            is_unchanged,
        );
        prepare(&mut sim);
        let is_a_new_room = sim.world().tick == Tick(0) && progress.states.is_empty();
        let (mut mods, mut load_failures) = (setup.run_mods(), LoadFailures::new());
        for code in &mut mods {
            let now = setup.origin.stamp(code.id()).map(|stamp| &stamp.version);
            match progress.states.get(code.id()) {
                _ if sim.world().has_stopped(code.id()) => {}
                None if is_a_new_room => sim.call(code, Call::Start),
                None => sim.start_afresh(code, &mut left_out, true),
                Some(state) => {
                    let saved_by = (now != Some(&state.version)).then_some(state.version.as_str());
                    if let Err(stop) = state.load_into(code, saved_by) {
                        load_failures.push((code.id().clone(), stop));
                        sim.start_afresh(code, &mut left_out, false);
                    }
                }
            }
        }
        Self {
            sim,
            mods,
            left_out,
            load_failures,
        }
    }
}

impl Playthrough {
    pub(crate) fn run_state(&mut self) -> Arc<RunState> {
        Arc::new(RunState {
            states: self.snapshot().states,
            world: self.world().stored(&self.setup.layout, &self.left_out),
            room: self.setup.layout.id.clone(),
            rooms_left: self.rooms_left.clone(),
        })
    }

    /// Begins as `journal` did, with the storage that it read, but with `setup`.
    pub(crate) fn open(setup: &Setup, journal: &Journal) -> Self {
        let (opening, storage) = (&journal.opening, Some(journal.imports.read.clone()));
        let mut playthrough = match &opening.resumed {
            None => Self::begin_stored(setup, opening.seed, opening.players, storage),
            Some(Resumed {
                progress,
                is_unchanged,
            }) => {
                let is_unchanged = *is_unchanged && setup.origin.plays_as(&opening.origin);
                Self::resume((setup, setup), progress, is_unchanged, storage).0
            }
        };
        playthrough.unwritten = None;
        playthrough
    }

    /// Goes on in the room of `setup`, in a run that began in that of `home`. With no `storage`,
    /// mods have what the run had stored.
    pub(crate) fn resume(
        (home, setup): (&Setup, &Setup),
        progress: &Arc<RunState>,
        is_unchanged: bool,
        storage: Option<Stores>,
    ) -> (Self, LoadFailures) {
        let mut unread = Stores::default();
        let Assembled {
            sim,
            mods,
            left_out,
            load_failures,
        } = Assembled::of(setup, progress, is_unchanged, |sim| {
            if let Some(values) = &storage {
                sim.fill_storage(values.clone());
            }
            unread = sim.world().mods.storage.values.clone();
        });
        let opening = JournalStart {
            rules: sim::RULES,
            origin: setup.origin.clone(),
            seed: sim.world().seed,
            players: sim.world().players.len(),
            resumed: Some(Resumed {
                progress: progress.clone(),
                is_unchanged,
            }),
        };
        let mut playthrough = Self::of(setup, sim, mods, opening);
        (playthrough.states, playthrough.left_out) = (progress.states.clone(), left_out.into());
        (playthrough.home, playthrough.rooms_left) = (home.clone(), progress.rooms_left.clone());
        playthrough.unwritten = storage.map(|_| StorageChanges::new());
        playthrough.journal.imports.unread = unread;
        playthrough.record_tick(true);
        (playthrough, load_failures)
    }

    /// Goes on from this moment with a room and mods that have been edited. If a mod that is
    /// running now can't take up its state, or fails in its first tick, nothing changes. `home` is of the room that
    /// the run began in.
    pub fn reload(&mut self, home: &Setup) -> Result<(), Box<ReloadError>> {
        let (progress, id) = (self.run_state(), &self.setup.layout.id);
        let setup = match *id == self.home.layout.id {
            true => home.clone(),
            false => home.room_named(id).map_err(|reason| ReloadError {
                problem: Problem::error(format!(
                    "with this edit, `{id}` can't be played: {reason}"
                )),
                suits_a_restart: true,
            })?,
        };
        let storage = self.world().mods.storage.values.clone();
        let resume = || Self::resume((home, &setup), &progress, false, Some(storage.clone()));
        let is_running = |id: &ModId| {
            self.mods.iter().any(|code| code.id() == id) && !self.world().has_stopped(id)
        };
        let refuse =
            |culprit, cause: &str| Problem::error(format!("with this edit, `{culprit}` {cause}"));
        let (mut trial, load_failures) = resume();
        if let Some((culprit, ModError(cause))) =
            load_failures.iter().find(|(id, _)| is_running(id))
        {
            let problem = refuse(culprit, cause).help("restart the room to begin afresh");
            return Err(Box::new(ReloadError {
                problem,
                suits_a_restart: true,
            }));
        }
        trial.step(&[]);
        trial.snapshot();
        let mut faults = trial.world().mods.faults.iter();
        if let Some(Fault { culprit, cause, .. }) = faults.find(|fault| is_running(&fault.culprit))
        {
            return Err(Box::new(ReloadError {
                problem: refuse(culprit, cause),
                suits_a_restart: false,
            }));
        }
        let old = std::mem::replace(self, resume().0);
        let stored_since = self.take_storage_changes();
        self.unwritten = old
            .unwritten
            .map(|earlier| earlier.into_iter().chain(stored_since).collect());
        let (new, now) = (
            std::mem::replace(&mut self.monitor, old.monitor),
            self.world().run_tick(),
        );
        self.monitor.follow(self.mods.iter().map(RunningMod::id));
        self.monitor.take(now, new.into_metrics());
        let fresh = std::mem::replace(&mut self.heard, old.heard);
        self.heard.toasts.retain(|toast| toast.tick < now);
        self.heard.toasts.extend(fresh.toasts);
        self.heard.sounds.extend(fresh.sounds);
        self.heard
            .missing_sounds
            .retain(|id| setup.catalogue.sound(id).is_none());
        self.heard.missing_sounds.extend(fresh.missing_sounds);
        Ok(())
    }
}

impl Changes {
    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.left_out.iter().chain(&self.others)
    }

    /// `resumed` has just gone on from what was saved with `was`.
    pub(crate) fn of(
        resumed: &Playthrough,
        (was, progress): (&Origin, &RunState),
        load_failures: &LoadFailures,
    ) -> Self {
        let (mut changes, now) = (Self::default(), &resumed.setup.origin);
        changes.is_state_lost = !load_failures.is_empty();
        changes.others.extend(
            (was.room != now.room).then(|| "the room has been edited since the save".into()),
        );
        let absent = was
            .mods
            .iter()
            .map(|stamp| &stamp.id)
            .chain(resumed.states.keys());
        let absent: std::collections::BTreeSet<_> =
            absent.filter(|id| now.stamp(id).is_none()).collect();
        for id in absent {
            changes.left_out.push(format!(
                "the mod `{id}` isn't here, so its saved data is left out, and kept until the mod is back"
            ));
        }
        for (kind, count) in resumed.left_out.kinds() {
            changes.left_out.push(format!("there is no kind `{kind}` now, so its objects ({count}) are left out, and kept until the kind is back"));
        }
        for (id, ModError(cause)) in load_failures {
            changes.left_out.push(format!(
                "the mod `{id}` starts afresh, without its saved state or anything that it made: it {cause}"
            ));
        }
        for stamp in &now.mods {
            changes.others.extend(match was.stamp(&stamp.id) {
                None if progress.states.contains_key(&stamp.id)
                    || progress.world.has_left_out(&stamp.id) =>
                {
                    Some(format!(
                        "the mod {stamp} is back, and its saved data is restored"
                    ))
                }
                None => Some(format!("the mod {stamp} has been added since the save")),
                Some(old) if old.version != stamp.version => Some(format!(
                    "the mod {old} is now {}",
                    brief(&stamp.version, 64)
                )),
                Some(old) if old.fingerprint != stamp.fingerprint => {
                    Some(format!("the mod {stamp} has been edited since the save"))
                }
                Some(old) if old.settings != stamp.settings => Some(format!(
                    "the settings of `{}` have changed since the save",
                    stamp.id
                )),
                Some(_) => None,
            });
        }
        changes
    }
}
