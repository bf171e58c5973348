//! All that one player does in one tick. Keyboard, script and bot each produce this.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::angles::{heading, turn_between};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub gaze: Gaze,
    /// Walking, to the right and ahead of the gaze, up to length 1. It adds to the walking actions.
    pub stick: Vec2,
    pub held: Actions,
    /// The actions that went down in this tick.
    pub pressed: Actions,
    /// To the menu that is open.
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// By its place.
    Item(u8),
    Dismiss,
}

impl Input {
    /// Doing nothing but look.
    pub fn idle(gaze: Gaze) -> Self {
        Self {
            gaze,
            ..Self::default()
        }
    }

    /// Sets the stick to walk along an x and z, whichever way the gaze is turned.
    pub fn steer(&mut self, direction: Vec2) {
        let ahead = heading(self.gaze.yaw);
        self.stick = Vec2::new(direction.dot(ahead.perp()), direction.dot(ahead));
    }

    /// Whether it does nothing but look.
    pub fn is_idle(&self) -> bool {
        *self == Self::idle(self.gaze)
    }

    pub fn press(&mut self, action: usize) {
        self.held.insert(action);
        self.pressed.insert(action);
    }

    /// An input may come from a file or a network, so numbers that aren't finite count as zero.
    pub(crate) fn sanitised(self) -> Self {
        let finite = |number: f32| if number.is_finite() { number } else { 0.0 };
        Self {
            gaze: Gaze::new(finite(self.gaze.yaw), finite(self.gaze.pitch)),
            stick: self.stick.map(|axis| finite(axis).clamp(-1.0, 1.0)),
            ..self
        }
    }
}

/// Where a player's camera points, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gaze {
    pub yaw: f32,
    /// Below the level, before mods' changes to the camera and its limits.
    pub pitch: f32,
}

impl Gaze {
    /// Keeps each within one turn.
    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self {
            yaw: turn_between(0.0, yaw),
            pitch: pitch.clamp(-180.0, 180.0),
        }
    }
}

/// A set of actions, each by its place in the catalogue's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actions(pub u64);

impl Actions {
    pub fn insert(&mut self, action: usize) {
        self.0 |= 1 << action;
    }

    pub fn contains(self, action: usize) -> bool {
        self.0 >> action & 1 == 1
    }
}
