//! Recorded inputs, played with another room or other mods. Nothing is checked, and a fault comes
//! only if it comes by itself.

use sim::Tick;

use super::timeline::Timeline;
use crate::journal::{Cursor, Journal, Note};
use crate::progress::Progress;
use crate::run::Playthrough;
use crate::setup::Setup;

/// A run's inputs up to some tick, across any reloads.
#[derive(Clone)]
pub struct Inputs {
    /// Never empty. Each begins at the tick at which the one before ends.
    pub(super) journals: Vec<Journal>,
    pub until: Tick,
}

impl Inputs {
    /// All of them.
    pub fn of(journal: Journal) -> Self {
        Self {
            until: journal.ends(),
            journals: vec![journal],
        }
    }

    /// From the beginning, with `setup`. It gives nothing if it is cancelled.
    pub fn play(&self, setup: &Setup, progress: &Progress) -> Option<(Timeline, Playthrough)> {
        let mut playthrough = Playthrough::open(setup, &self.journals[0]);
        let mut timeline = Timeline::begin(&mut playthrough);
        progress.expect(self.until.0 - self.journals[0].begins().0);
        self.rerun(&mut playthrough, |playthrough| {
            timeline.follow_if_due(playthrough);
            progress.advance();
            !progress.is_cancelled()
        });
        timeline.follow(&mut playthrough);
        (!progress.is_cancelled()).then_some((timeline, playthrough))
    }

    /// The id of the room that they began in.
    pub fn room(&self) -> &str {
        &self.journals[0].origin().room_id
    }

    /// The seed of the run that they were recorded in.
    pub fn seed(&self) -> u64 {
        self.journals[0].opening.seed
    }

    /// Plays them in `playthrough` until they end or `goes_on` says no.
    pub fn rerun(
        &self,
        playthrough: &mut Playthrough,
        mut goes_on: impl FnMut(&mut Playthrough) -> bool,
    ) {
        for journal in &self.journals {
            rerun(journal, playthrough, |playthrough| {
                playthrough.world().run_tick() < self.until && goes_on(playthrough)
            });
        }
    }
}

/// Plays from the tick that `playthrough` is at, until the journal ends or `goes_on` says no.
pub(super) fn rerun(
    journal: &Journal,
    playthrough: &mut Playthrough,
    mut goes_on: impl FnMut(&mut Playthrough) -> bool,
) {
    let mut cursor = Cursor::at(journal, playthrough.world().run_tick());
    loop {
        // So that a mod which failed in saving or loading has the chance to again.
        if cursor
            .notes()
            .iter()
            .any(|note| matches!(note, Note::Restored | Note::Stopped { call: None, .. }))
        {
            let snapshot = playthrough.snapshot();
            if cursor.notes().contains(&Note::Restored) {
                playthrough.restore(&snapshot);
            }
        }
        cursor.play_in(&playthrough.setup.origin);
        if !goes_on(playthrough) || cursor.advance().is_none() {
            return;
        }
        playthrough.reseat_and_step(cursor.seat_changes(), cursor.inputs());
    }
}
