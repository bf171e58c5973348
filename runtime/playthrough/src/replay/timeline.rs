//! Any moment of a run, had again: a snapshot from every few seconds, and the journal in between.

use sim::{Fault, Tick};

use super::player::{Difference, ReplayPlayer};
use super::rerun::Inputs;
use crate::journal::Journal;
use crate::progress::Progress;
use crate::run::Playthrough;
use crate::run::resuming::ReloadError;
use crate::run::snapshot::Snapshot;
use crate::setup::Setup;

/// Ticks between snapshots, at first.
const INTERVAL: u64 = 150;
/// For snapshots. Past it, every other one is dropped, and seeking takes twice as long.
const MOST_BYTES: usize = 256 << 20;

/// The run between two reloads, or two returns to a replay's keyframes.
#[derive(Clone)]
struct Segment {
    journal: Journal,
    /// Oldest first, and the first is at the journal's beginning.
    snapshots: Vec<Snapshot>,
    faults: Vec<Fault>,
}

/// Each method takes the one playthrough that it is of.
pub struct Timeline {
    /// Never empty. Each begins at the tick at which the one before ends.
    stretches: Vec<Segment>,
    /// The stretch and the tick at which the playthrough was last seen.
    place: (usize, Tick),
    /// There while the playthrough is somewhere that it was sought to.
    replaying: Option<ReplayPlayer>,
    /// Ticks between snapshots.
    interval: u64,
    bytes: usize,
    most_bytes: usize,
}

impl Segment {
    fn of(playthrough: &mut Playthrough) -> Self {
        let first = playthrough.snapshot();
        Self {
            journal: first.journal.clone(),
            faults: playthrough.world().mods.faults.clone(),
            snapshots: vec![first],
        }
    }
}

impl Timeline {
    /// `playthrough` has just begun.
    pub fn begin(playthrough: &mut Playthrough) -> Self {
        Self {
            stretches: vec![Segment::of(playthrough)],
            place: (0, playthrough.world().run_tick()),
            replaying: None,
            interval: INTERVAL,
            bytes: 0,
            most_bytes: MOST_BYTES,
        }
    }

    /// Plays all of `journal`, and gives the playthrough at its end. `setup` is from its origin.
    /// If it was recorded under other rules, play returns to each of its keyframes.
    pub fn of(
        journal: &Journal,
        setup: &Setup,
        progress: &Progress,
    ) -> (Self, Playthrough, Option<Difference>) {
        let (mut replaying, mut playthrough) = ReplayPlayer::begin(journal, setup);
        let mut timeline = Self::begin(&mut playthrough);
        progress.expect(journal.ends().0 - journal.begins().0);
        while !progress.is_cancelled() && replaying.step(&mut playthrough).is_some() {
            if let Some(recorded) = replaying.as_recorded(&playthrough) {
                timeline.follow(&mut playthrough);
                playthrough = recorded;
                timeline.stretches.push(Segment::of(&mut playthrough));
                timeline.place.0 += 1;
            }
            timeline.follow_if_due(&mut playthrough);
            progress.advance();
        }
        timeline.follow(&mut playthrough);
        (timeline, playthrough, replaying.difference().cloned())
    }

    /// Has its snapshots take no more than this, in place of 256 MiB.
    pub fn limit_to(&mut self, bytes: usize) {
        self.most_bytes = bytes;
        self.thin();
    }

    /// About how many its snapshots take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn begins(&self) -> Tick {
        self.stretches[0].journal.begins()
    }

    pub fn ends(&self) -> Tick {
        self.stretches[self.stretches.len() - 1].journal.ends()
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.stretches.iter().flat_map(|stretch| &stretch.faults)
    }

    /// When each edit was taken up.
    pub fn reloads(&self) -> impl Iterator<Item = Tick> {
        self.stretches[1..]
            .iter()
            .map(|stretch| stretch.journal.begins())
    }

    /// Takes in what has been played since it was last here. If that was from an earlier moment,
    /// what had come after that moment is dropped.
    pub fn follow(&mut self, playthrough: &mut Playthrough) {
        let now = playthrough.world().run_tick();
        if now == self.place.1 {
            return;
        }
        self.cut_off();
        let stretch = &mut self.stretches[self.place.0];
        if now.0 >= stretch.snapshots[stretch.snapshots.len() - 1].tick().0 + self.interval {
            let snapshot = playthrough.snapshot();
            self.bytes += snapshot.weight(&stretch.snapshots[stretch.snapshots.len() - 1]);
            stretch.snapshots.push(snapshot);
        }
        stretch.journal = playthrough.journal.clone();
        stretch.faults.clone_from(&playthrough.world().mods.faults);
        self.place.1 = now;
        self.thin();
    }

    pub(super) fn follow_if_due(&mut self, playthrough: &mut Playthrough) {
        if playthrough.world().run_tick().0.is_multiple_of(INTERVAL) {
            self.follow(playthrough);
        }
    }

    fn cut_off(&mut self) {
        if self.replaying.take().is_some() {
            let (stretch, tick) = self.place;
            self.stretches.truncate(stretch + 1);
            self.stretches[stretch]
                .snapshots
                .retain(|snapshot| snapshot.tick() <= tick);
            self.weigh();
        }
    }

    fn weigh(&mut self) {
        let pairs = self
            .stretches
            .iter()
            .flat_map(|stretch| stretch.snapshots.windows(2));
        self.bytes = pairs.map(|pair| pair[1].weight(&pair[0])).sum();
    }

    fn thin(&mut self) {
        while self.bytes > self.most_bytes {
            for stretch in &mut self.stretches {
                stretch.snapshots = std::mem::take(&mut stretch.snapshots)
                    .into_iter()
                    .step_by(2)
                    .collect();
            }
            self.interval = self.interval.saturating_mul(2).min(u32::MAX.into());
            self.weigh();
        }
    }

    /// As [`Playthrough::reload`]. Earlier moments keep the room and mods that they had.
    pub fn reload(
        &mut self,
        playthrough: &mut Playthrough,
        setup: &Setup,
    ) -> Result<(), Box<ReloadError>> {
        self.follow(playthrough);
        let (journal, faults) = (
            playthrough.journal.clone(),
            playthrough.world().mods.faults.clone(),
        );
        playthrough.reload(setup)?;
        self.cut_off();
        let left = &mut self.stretches[self.place.0];
        (left.journal, left.faults) = (journal, faults);
        self.stretches.push(Segment::of(playthrough));
        self.place.0 += 1;
        Ok(())
    }

    /// Puts the playthrough at `tick`, or at the nearer end. It can be played on from there.
    pub fn seek(&mut self, playthrough: &mut Playthrough, tick: Tick) {
        self.follow(playthrough);
        let tick = tick.clamp(self.begins(), self.ends());
        let index = self
            .stretches
            .partition_point(|stretch| stretch.journal.begins() <= tick)
            - 1;
        if self.place == (index, tick) {
            return;
        }
        let Segment {
            journal, snapshots, ..
        } = &self.stretches[index];
        let snapshot =
            &snapshots[snapshots.partition_point(|snapshot| snapshot.tick() <= tick) - 1];
        // Playing on is no slower than a restore, and no mod can tell that it happened.
        let is_on_the_way = self.place.0 == index
            && self.place.1 < tick
            && self.place.1.0 + Tick::PER_SECOND as u64 >= snapshot.tick().0;
        let mut replaying = self
            .replaying
            .take()
            .filter(|_| is_on_the_way)
            .unwrap_or_else(|| {
                playthrough.restore(snapshot);
                ReplayPlayer::join(journal, playthrough)
            });
        while playthrough.world().run_tick() < tick && replaying.step(playthrough).is_some() {}
        (self.place, self.replaying) = ((index, playthrough.world().run_tick()), Some(replaying));
    }

    /// Up to the tick at which the playthrough was last seen.
    pub fn inputs(&self) -> Inputs {
        let stretches = self.stretches[..=self.place.0].iter();
        Inputs {
            journals: stretches.map(|stretch| stretch.journal.clone()).collect(),
            until: self.place.1,
        }
    }
}
