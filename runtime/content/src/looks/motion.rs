//! A baked clip.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::skeleton::{Joint, Skeleton};

#[derive(Debug, Serialize, Deserialize)]
pub struct Motion {
    pub skeleton: Arc<Skeleton>,
    pub seconds: f32,
    /// A joint for each bone: at 0, at each frame after, and at the very end. There are at least two.
    pub frames: Vec<Vec<Joint>>,
    /// When each of its hit windows opens and closes, in seconds.
    pub hits: Vec<(f32, f32)>,
}

impl Motion {
    /// Frames a second.
    pub const RATE: f32 = 30.0;

    /// The time of each frame of a motion this long.
    pub fn times(seconds: f32) -> impl Iterator<Item = f32> {
        let last = (seconds * Self::RATE - 0.01).ceil().max(1.0) as u32;
        (0..last)
            .map(|frame| frame as f32 / Self::RATE)
            .chain([seconds])
    }

    /// `progress` is from 0 to 1.
    pub fn at(&self, progress: f32) -> impl Iterator<Item = Joint> {
        let (now, end) = (
            progress.clamp(0.0, 1.0) * self.seconds * Self::RATE,
            self.seconds * Self::RATE,
        );
        let frame = (now as usize).min(self.frames.len() - 2);
        let share = ((now - frame as f32) / (end - frame as f32).clamp(1e-6, 1.0)).min(1.0);
        self.frames[frame]
            .iter()
            .zip(&self.frames[frame + 1])
            .map(move |(from, to)| from.towards(*to, share))
    }

    /// The bone that carries the body about: the hips, or else the first that leaves its place.
    pub fn carrier(&self) -> Option<usize> {
        let bones = &self.skeleton.bones;
        let strays = |bone: &usize| {
            self.frames
                .iter()
                .any(|frame| !frame[*bone].at.abs_diff_eq(bones[*bone].rest.at, 1e-4))
        };
        let mut named = (0..bones.len()).filter(|&bone| !bones[bone].name.is_empty());
        self.skeleton.role("hips").or_else(|| named.find(strays))
    }
}
