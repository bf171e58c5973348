//! Playing a journal as it was, faults and all, and telling where the run comes to differ.

use content::{ModId, Problem};
use sim::{Call, Fault, Mod, ModError, Tick};

use crate::journal::{Cursor, Journal, Note};
use crate::progress::Progress;
use crate::run::Playthrough;
use crate::setup::Setup;

/// The first tick that was checked and is not as it was recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub tick: Tick,
    /// The last that was checked before it, if any was.
    pub agreed: Option<Tick>,
    /// A fault that came in this playing, but not in the recording.
    pub new_fault: Option<Fault>,
    /// A fault that came in the recording, but not in this playing.
    pub old_fault: Option<Fault>,
    /// The version of the rules that it was recorded under, if they aren't today's.
    pub other_rules: Option<u32>,
}

pub struct ReplayPlayer {
    journal: Journal,
    cursor: Cursor,
    agreed: Option<Tick>,
    difference: Option<Difference>,
}

impl ReplayPlayer {
    /// At the journal's beginning. `setup` is from its origin.
    pub fn begin(journal: &Journal, setup: &Setup) -> (Self, Playthrough) {
        let mut setup = setup.clone();
        setup.rooms.keep_to(journal.imports.rooms.clone());
        let mut playthrough = Playthrough::open(&setup, journal);
        (Self::join(journal, &mut playthrough), playthrough)
    }

    /// Plays on from wherever in the journal's run `playthrough` is.
    pub(super) fn join(journal: &Journal, playthrough: &mut Playthrough) -> Self {
        let cursor = Cursor::at(journal, playthrough.world().run_tick());
        let mut replaying = Self {
            journal: journal.clone(),
            cursor,
            agreed: None,
            difference: None,
        };
        replaying.apply_notes(playthrough);
        replaying
    }

    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// One tick, unless the journal has ended.
    pub fn step(&mut self, playthrough: &mut Playthrough) -> Option<()> {
        self.cursor.play_in(&playthrough.setup.origin);
        self.cursor.advance()?;
        for note in self.cursor.notes() {
            if let Note::Stopped {
                culprit,
                cause,
                call: Some(call @ (Call::Alter | Call::Tick)),
            } = note
                && self.has_the_same(culprit, playthrough)
                && let Some(code) = playthrough
                    .mods
                    .iter_mut()
                    .find(|code| code.id() == culprit)
            {
                code.doom = Some((*call, ModError(cause.clone())));
            }
        }
        playthrough.reseat_and_step(self.cursor.seat_changes(), self.cursor.inputs());
        self.apply_notes(playthrough);
        Some(())
    }

    /// To the journal's end. Under the rules that it was recorded with, it stops at the first difference.
    pub fn finish(&mut self, playthrough: &mut Playthrough, progress: &Progress) {
        progress.expect(self.journal.ends().0 - self.cursor.tick().0);
        while (self.difference.is_none() || self.journal.other_rules().is_some())
            && !progress.is_cancelled()
            && self.step(playthrough).is_some()
        {
            progress.advance();
        }
    }

    /// The run as it was recorded at this tick, if other rules have taken `playthrough` elsewhere and
    /// there is a keyframe to return to.
    pub(super) fn as_recorded(&self, playthrough: &Playthrough) -> Option<Playthrough> {
        self.journal.other_rules()?;
        let notes = self.cursor.notes();
        let packed = notes.iter().find_map(|note| match note {
            Note::Keyframe(packed) => Some(packed),
            _ => None,
        })?;
        let agrees =
            self.difference.is_none() && notes.contains(&Note::Mark(playthrough.world().digest()));
        (!agrees).then(|| playthrough.at_keyframe(packed))?
    }

    /// Whether `playthrough` has the very copy of a mod that its room was recorded with.
    fn has_the_same(&self, id: &ModId, playthrough: &Playthrough) -> bool {
        let now = &playthrough.setup.origin;
        self.journal.origin_of(&now.room_id).shares(now, id)
    }

    fn apply_notes(&mut self, playthrough: &mut Playthrough) {
        let (notes, tick) = (self.cursor.notes(), self.cursor.tick());
        if notes.is_empty() {
            return;
        }
        if notes.contains(&Note::Restored) {
            let snapshot = playthrough.snapshot();
            playthrough.restore(&snapshot);
        }
        let mut old_fault = None;
        for fault in notes.iter().filter_map(|note| note.fault(tick)) {
            if playthrough.world().has_stopped(&fault.culprit) {
                for code in playthrough.mods.iter_mut() {
                    code.doom = None;
                }
            } else if self.has_the_same(&fault.culprit, playthrough) {
                playthrough.sim.stop(&fault.culprit, ModError(fault.cause));
                playthrough.note_faults();
            } else {
                old_fault = Some(fault);
            }
        }
        // A fault with no mark after it was the last thing to be written before a cut.
        let last = notes.iter().rfind(|note| {
            !matches!(note, Note::Restored | Note::Keyframe(_)) && !note.is_an_import()
        });
        let Some(&Note::Mark(recorded)) = last.filter(|_| self.difference.is_none()) else {
            return;
        };
        if recorded == playthrough.world().digest() {
            self.agreed = Some(tick);
        } else {
            let known = self.journal.faults();
            let is_known = |fault: &Fault| {
                known
                    .iter()
                    .any(|old| (&old.culprit, old.tick) == (&fault.culprit, fault.tick))
            };
            let new_fault = playthrough
                .world()
                .mods
                .faults
                .iter()
                .find(|fault| !is_known(fault))
                .cloned();
            self.difference = Some(Difference {
                tick,
                agreed: self.agreed,
                new_fault,
                old_fault,
                other_rules: self.journal.other_rules(),
            });
        }
    }
}

impl Difference {
    pub fn problem(&self) -> Problem {
        let tick = self.tick;
        let problem = Problem::error(format!(
            "the run differs from the recording at tick {} ({:.2} s)",
            tick.0,
            tick.seconds()
        ));
        if let Some(rules) = self.other_rules {
            let help = match rules {
                1 => {
                    "all its inputs are played under the current rules; release 1.0.0 plays it as recorded"
                }
                _ => {
                    "all its inputs are still played; `--watch` resyncs with the recording every 30 s"
                }
            };
            let message = format!(
                "{}, and the rules have changed: it was recorded under version {rules} of them, and this is version {}",
                problem.message,
                sim::RULES
            );
            return Problem::error(message).help(help);
        }
        problem.help(match (&self.new_fault, &self.old_fault, self.agreed) {
            (Some(fault), ..) => format!("this time, at tick {}, {fault}", fault.tick.0),
            (_, Some(fault), _) => {
                format!("`{}` was stopped there only when recorded", fault.culprit)
            }
            (.., Some(agreed)) => format!(
                "the two are compared each second, and last agreed at tick {}",
                agreed.0
            ),
            (.., None) => "it differs from the very beginning".into(),
        })
    }
}
