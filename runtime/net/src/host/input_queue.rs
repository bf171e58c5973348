//! One guest's inputs, which come in bursts and are played one to a tick. Each time that they run
//! out, the queue ends up longer; while they don't, it is slowly shortened.

use std::collections::VecDeque;

use sim::{Actions, Gaze, Input, Tick};

/// Ticks for which what was held stays held, once the inputs run out.
const COASTING: u32 = 15;
/// A queue longer than the first, as after a cut, is at once brought down to the second.
const LONG: [usize; 2] = [40, 12];
/// Ticks over which a queue must have had inputs to spare before it is shortened.
const REVIEW: u32 = 2 * Tick::PER_SECOND;

#[derive(Default)]
pub(super) struct Queue {
    waiting: VecDeque<Input>,
    /// The number of the next to come.
    next: u64,
    last: Option<Input>,
    /// Ticks since they ran out.
    starved: u32,
    /// Ticks since the last review, and the fewest that were waiting in any.
    reviewing: (u32, Option<usize>),
}

impl Queue {
    /// `first` is the number of the first of `inputs`. Those that have come before are passed over.
    pub fn add(&mut self, first: u64, inputs: &[Input]) {
        let known = usize::try_from(self.next.saturating_sub(first)).unwrap_or(usize::MAX);
        self.waiting.extend(inputs.iter().skip(known));
        self.next = self.next.max(first.saturating_add(inputs.len() as u64));
        if self.waiting.len() > LONG[0] {
            for _ in LONG[1]..self.waiting.len() {
                self.merge();
            }
        }
    }

    /// How many have been played.
    pub fn played(&self) -> u64 {
        self.next.saturating_sub(self.waiting.len() as u64)
    }

    /// For one tick. `gaze` is where their player looks now.
    pub fn take(&mut self, gaze: Gaze) -> Input {
        self.review();
        if let Some(input) = self.waiting.pop_front() {
            (self.last, self.starved) = (Some(input), 0);
            return input;
        }
        self.starved = self.starved.saturating_add(1);
        let held = self.last.filter(|_| self.starved <= COASTING);
        held.map_or(Input::idle(gaze), |last| Input {
            pressed: Actions(0),
            answer: None,
            ..last
        })
    }

    fn review(&mut self) {
        let (ticks, fewest) = self.reviewing;
        let fewest = self.waiting.len().min(fewest.unwrap_or(usize::MAX));
        self.reviewing = (ticks + 1, Some(fewest));
        if ticks >= REVIEW {
            for _ in 0..fewest / 2 {
                self.merge();
            }
            self.reviewing = (0, None);
        }
    }

    /// Makes one of the first two. A tick of walking is lost, but no press.
    fn merge(&mut self) {
        if self.waiting.len() > 1
            && let Some((first, second)) = self.waiting.pop_front().zip(self.waiting.front_mut())
        {
            second.pressed.0 |= first.pressed.0;
            second.held.0 |= first.pressed.0;
            second.answer = first.answer.or(second.answer);
        }
    }
}
