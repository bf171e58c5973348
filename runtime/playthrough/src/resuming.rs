//! Going on from a stored moment with a room and mods that may have changed. Continuing a save
//! and taking up an edit are both this, and each begins a new journal.

use std::sync::Arc;

use content::{ModId, Problem, brief};
use serde::{Deserialize, Serialize};
use sim::{Fault, Mod, SavedWorld, Sim, Stop};

use crate::journal::Opening;
use crate::origin::Origin;
use crate::playthrough::Playthrough;
use crate::running::Running;
use crate::setup::Setup;
use crate::snapshot::States;

/// All that play has done.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub world: SavedWorld,
    pub states: States,
}

/// Where a journal begins, if that isn't the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Resumed {
    pub progress: Arc<Progress>,
    /// Whether it was made with the room and mods that it goes on with.
    pub is_unchanged: bool,
}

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
pub struct Refusal {
    pub problem: Problem,
    /// Whether it is only this run's saved state that the edit doesn't fit.
    pub suits_a_restart: bool,
}

/// The mods that couldn't take up their states, and so were started afresh.
type Misfits = Vec<(ModId, Stop)>;

impl Playthrough {
    pub(crate) fn progress(&mut self) -> Arc<Progress> {
        let states = self.snapshot().states;
        let world = self.world().saved(&self.setup.layout, &self.left_out);
        Arc::new(Progress { world, states })
    }

    /// As a journal with this `opening` began, but with `setup`.
    pub(crate) fn open(setup: &Setup, opening: &Opening) -> Self {
        match &opening.resumed {
            None => Self::begin(setup, opening.seed, opening.players),
            Some(Resumed {
                progress,
                is_unchanged,
            }) => {
                Self::resume(
                    setup,
                    progress,
                    *is_unchanged && setup.origin == opening.origin,
                )
                .0
            }
        }
    }

    /// A stopped mod goes on from the last state that it saved, and one with none is started.
    pub(crate) fn resume(
        setup: &Setup,
        progress: &Arc<Progress>,
        is_unchanged: bool,
    ) -> (Self, Misfits) {
        let (mut sim, mut left_out) = Sim::restore(
            &progress.world,
            &setup.layout,
            setup.catalogue.clone(),
            is_unchanged,
        );
        let (mut mods, mut misfits) = (setup.run_mods(), Misfits::new());
        for code in &mut mods {
            let now = setup.origin.stamp(code.id()).map(|stamp| &stamp.version);
            let loaded = progress.states.get(code.id()).map(|state| {
                code.load(
                    &state.bytes,
                    (now != Some(&state.version)).then_some(&state.version),
                )
            });
            if loaded != Some(Ok(())) {
                misfits.extend(
                    loaded
                        .and_then(Result::err)
                        .map(|stop| (code.id().clone(), stop)),
                );
                sim.start_afresh(code, &mut left_out);
            }
        }
        let opening = Opening {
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
        playthrough.take_note(true);
        (playthrough, misfits)
    }

    /// Goes on from this moment with a room and mods that have been edited. If a mod that is
    /// running now can't take up its state, or fails in its first tick, nothing changes.
    pub fn reload(&mut self, setup: &Setup) -> Result<(), Box<Refusal>> {
        let progress = self.progress();
        let is_running = |id: &ModId| {
            self.mods.iter().any(|code| code.id() == id) && !self.world().has_stopped(id)
        };
        let refuse =
            |culprit, cause: &str| Problem::error(format!("with this edit, `{culprit}` {cause}"));
        let (mut trial, misfits) = Self::resume(setup, &progress, false);
        if let Some((culprit, Stop(cause))) = misfits.iter().find(|(id, _)| is_running(id)) {
            let problem = refuse(culprit, cause).help("restart the room to begin afresh");
            return Err(Box::new(Refusal {
                problem,
                suits_a_restart: true,
            }));
        }
        trial.step(&[]);
        trial.snapshot();
        let mut faults = trial.world().faults.iter();
        if let Some(Fault { culprit, cause, .. }) = faults.find(|fault| is_running(&fault.culprit))
        {
            return Err(Box::new(Refusal {
                problem: refuse(culprit, cause),
                suits_a_restart: false,
            }));
        }
        let old = std::mem::replace(self, Self::resume(setup, &progress, false).0);
        let (new, now) = (
            std::mem::replace(&mut self.monitor, old.monitor),
            self.world().tick,
        );
        self.monitor.follow(self.mods.iter().map(Running::id));
        self.monitor.take(now, new.into_readings());
        let fresh = std::mem::replace(&mut self.heard, old.heard);
        self.heard.toasts.retain(|toast| toast.tick < now);
        self.heard.toasts.extend(fresh.toasts);
        self.heard.sounds.extend(fresh.sounds);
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
        (was, progress): (&Origin, &Progress),
        misfits: &Misfits,
    ) -> Self {
        let (mut changes, now) = (Self::default(), &resumed.setup.origin);
        changes.is_state_lost = !misfits.is_empty();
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
                "the mod `{id}` isn't here, so its part is left out, and kept for when it is back"
            ));
        }
        for (kind, count) in resumed.left_out.kinds() {
            changes.left_out.push(format!("there is no kind `{kind}` now, so its objects ({count}) are left out, and kept for when there is"));
        }
        for (id, Stop(cause)) in misfits {
            changes.left_out.push(format!(
                "what the mod `{id}` remembered is left out with all that it made, and it starts afresh: it {cause}"
            ));
        }
        for stamp in &now.mods {
            changes.others.extend(match was.stamp(&stamp.id) {
                None if progress.states.contains_key(&stamp.id)
                    || progress.world.has_left_out(&stamp.id) =>
                {
                    Some(format!(
                        "the mod {stamp} is back, with what was kept for it"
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
