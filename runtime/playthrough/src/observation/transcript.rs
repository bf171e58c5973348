//! The toasts, sounds and warnings of a whole run, of which the world keeps only the last few seconds.

use std::collections::{BTreeSet, VecDeque};

use sim::{Tick, Toast, World};

use super::monitor::{Monitor, keep};

/// Older toasts are forgotten, and later names of sounds, so that memory stays flat however long a run is.
const TOASTS_KEPT: usize = 10_000;
const SOUNDS_KEPT: usize = 1_000;
const WARNINGS_KEPT: usize = 100;

#[derive(Default)]
pub struct Transcript {
    /// Oldest first, by the ticks of the whole run.
    pub toasts: VecDeque<Toast>,
    pub sounds: BTreeSet<String>,
    /// Those of them that no mod of their room had.
    pub missing_sounds: BTreeSet<String>,
    /// Oldest first.
    pub warnings: Vec<String>,
}

impl Transcript {
    pub(crate) fn warn(&mut self, warning: String) {
        if self.warnings.len() < WARNINGS_KEPT && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Takes in what has happened from the room's tick `first` on.
    pub fn take(&mut self, world: &World, first: Tick) {
        for toast in world
            .presentation
            .toasts
            .iter()
            .filter(|toast| toast.tick >= first)
        {
            let tick = Tick(toast.tick.0 + world.travel.ticks_elsewhere);
            keep(
                &mut self.toasts,
                Toast {
                    tick,
                    ..toast.clone()
                },
                TOASTS_KEPT,
            );
        }
        let noises = world
            .presentation
            .sounds
            .iter()
            .filter(|noise| noise.tick >= first);
        let room = SOUNDS_KEPT.saturating_sub(self.sounds.len());
        for noise in noises.take(room) {
            if self.sounds.insert(noise.sound.clone())
                && world.catalogue.sound(&noise.sound).is_none()
            {
                self.missing_sounds.insert(noise.sound.clone());
            }
        }
        if let Some(refusal) = world
            .travel
            .refusal
            .as_ref()
            .filter(|refusal| refusal.tick >= first)
        {
            self.warn(refusal.reason.clone());
        }
    }
}

/// What a script goes by.
#[derive(Clone, Copy)]
pub struct RunView<'a> {
    pub world: &'a World,
    pub heard: &'a Transcript,
    /// `None` where no mods run, as for a guest.
    pub monitor: Option<&'a Monitor>,
    /// Whether all that the player has done has had its effect. A guest's doings take a while.
    pub is_settled: bool,
}
