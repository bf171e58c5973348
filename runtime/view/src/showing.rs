//! What is being drawn: the two latest frames, and how far between them the picture is.

use std::sync::Arc;

use bevy::prelude::*;
use content::Catalogue;
use sim::{Frame, Pose};

/// The order of the view's work within one picture.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Devices are read, and the game moves on.
    Advance,
    /// Figures appear, go, and take their places.
    Place,
    /// All that follows from where they are.
    Dress,
}

#[derive(Resource)]
pub struct Showing {
    pub catalogue: Arc<Catalogue>,
    pub before: Frame,
    pub now: Frame,
    /// From 0, at `before`, to 1, at `now`.
    pub blend: f32,
}

impl Showing {
    pub fn still(catalogue: Arc<Catalogue>, frame: Frame) -> Self {
        Self {
            catalogue,
            before: frame.clone(),
            now: frame,
            blend: 1.0,
        }
    }

    /// The picture's moment in the run.
    pub fn seconds(&self) -> f64 {
        let (before, now) = (self.before.tick.seconds(), self.now.tick.seconds());
        before + (now - before) * f64::from(self.blend)
    }

    /// Seconds from `tick` to the picture's moment.
    pub fn since(&self, tick: sim::Tick) -> f32 {
        (self.seconds() - tick.seconds()).max(0.0) as f32
    }

    /// One of `now`'s poses, at the picture's moment.
    pub fn blended(&self, pose: &Pose) -> Pose {
        pose.coming_from(self.before.pose(pose.id).unwrap_or(pose), self.blend)
    }
}
