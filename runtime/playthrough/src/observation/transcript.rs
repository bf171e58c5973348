//! The toasts and sounds of a whole run, of which the world keeps only the last few seconds.

use std::collections::{BTreeSet, VecDeque};

use sim::{Tick, Toast, World};

use super::monitor::{Monitor, keep};

/// Older toasts are forgotten, and later names of sounds, so that memory stays flat however long a run is.
const TOASTS_KEPT: usize = 10_000;
const SOUNDS_KEPT: usize = 1_000;

#[derive(Default)]
pub struct Transcript {
    /// Oldest first.
    pub toasts: VecDeque<Toast>,
    pub sounds: BTreeSet<String>,
}

impl Transcript {
    /// Takes in the toasts and sounds from the tick `first` on.
    pub fn take(&mut self, world: &World, first: Tick) {
        for toast in world
            .presentation
            .toasts
            .iter()
            .filter(|toast| toast.tick >= first)
        {
            keep(&mut self.toasts, toast.clone(), TOASTS_KEPT);
        }
        let noises = world
            .presentation
            .sounds
            .iter()
            .filter(|noise| noise.tick >= first);
        let room = SOUNDS_KEPT.saturating_sub(self.sounds.len());
        self.sounds
            .extend(noises.take(room).map(|noise| noise.sound.clone()));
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
