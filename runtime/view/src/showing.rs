//! What is being drawn: the two latest frames, and how far between them the picture is.

use std::sync::Arc;

use bevy::prelude::*;
use content::Catalogue;
use session::Session;
use sim::{Frame, Gaze, Pose, Tick, turn_between};

/// The order of the view's work within one picture.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Devices are read, and the game moves on.
    Advance,
    /// Figures appear, go, and take their places.
    Place,
    /// All that follows from where they are.
    Decorate,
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

    /// The world that `session` has in view, standing still.
    pub fn of(session: &Session) -> Self {
        Self::still(session.catalogue().clone(), session.frame())
    }

    /// A lock-on turns the camera in ticks, so it is then between the two frames' as bodies are.
    pub fn gaze(&self) -> Gaze {
        let (before, now) = (self.before.gaze, self.now.gaze);
        let left = if self.now.target.is_some() {
            1.0 - self.blend
        } else {
            0.0
        };
        Gaze {
            yaw: now.yaw + left * turn_between(now.yaw, before.yaw),
            ..now
        }
    }

    /// The picture's moment in the run.
    pub fn seconds(&self) -> f64 {
        let (before, now) = (self.before.tick.seconds(), self.now.tick.seconds());
        before + (now - before) * f64::from(self.blend)
    }

    /// Seconds from `tick` to the picture's moment.
    pub fn since(&self, tick: Tick) -> f32 {
        (self.seconds() - tick.seconds()).max(0.0) as f32
    }

    /// One of `now`'s poses, at the picture's moment.
    pub fn blended(&self, pose: &Pose) -> Pose {
        pose.coming_from(self.before.pose(pose.id).unwrap_or(pose), self.blend)
    }
}
