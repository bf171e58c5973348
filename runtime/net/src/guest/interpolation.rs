//! The last few frames that the host has sent, and a moment between them that follows the newest
//! far enough behind for one lost broadcast to go unseen.

use std::collections::VecDeque;

use sim::{Frame, Tick};

/// Ticks behind the newest: that it aims for, and past which it jumps.
const DELAY: f64 = 10.0;
const FAR: f64 = 45.0;
/// How much faster it goes for each tick that it is late, and at most.
const HURRY: f64 = 0.02;
const MOST_HURRY: f64 = 0.25;
const MOST_FRAMES: usize = 16;

#[derive(Default)]
pub(super) struct InterpolationBuffer {
    /// Oldest first.
    frames: VecDeque<Frame>,
    /// In ticks.
    moment: f64,
}

impl InterpolationBuffer {
    /// One from before the others, as after a restart, takes their place.
    pub fn add(&mut self, frame: Frame) {
        self.frames.pop_back_if(|last| last.tick == frame.tick);
        if self.frames.back().is_none_or(|last| last.tick > frame.tick) {
            self.frames.clear();
            self.moment = frame.tick.0 as f64;
        }
        self.frames.push_back(frame);
        if self.frames.len() > MOST_FRAMES {
            self.frames.pop_front();
        }
    }

    /// One tick of the guest's own time.
    pub fn advance(&mut self) {
        let Some(newest) = self.frames.back().map(|frame| frame.tick.0 as f64) else {
            return;
        };
        self.moment = match newest - self.moment {
            FAR.. => newest - DELAY,
            behind => newest
                .min(self.moment + 1.0 + ((behind - DELAY) * HURRY).clamp(-MOST_HURRY, MOST_HURRY)),
        };
        while self
            .frames
            .get(1)
            .is_some_and(|second| second.tick.0 as f64 <= self.moment)
        {
            self.frames.pop_front();
        }
    }

    /// The world at its moment.
    pub fn frame(&self) -> Option<Frame> {
        let before = self.frames.front()?;
        let after = self.frames.get(1).unwrap_or(before);
        let (tick, span) = (
            Tick(self.moment as u64),
            (after.tick.0 - before.tick.0).max(1),
        );
        let blend = ((self.moment - before.tick.0 as f64) / span as f64).clamp(0.0, 1.0) as f32;
        let mut frame = Frame {
            tick,
            ..after.clone()
        };
        for pose in &mut frame.poses {
            if let Some(earlier) = before.pose(pose.id) {
                *pose = pose.coming_from(earlier, blend);
            }
        }
        frame.cues.retain(|cue| cue.tick <= tick);
        frame.noises.retain(|noise| noise.tick <= tick);
        frame.bursts.retain(|burst| burst.tick <= tick);
        frame.toast = frame
            .toast
            .filter(|toast| toast.tick <= tick)
            .or_else(|| before.toast.clone());
        Some(frame)
    }
}
