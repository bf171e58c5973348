//! Waiting, by the game's clock.

use serde::{Deserialize, Serialize};

use crate::run;

/// A moment to wait for. Keep it in the mod's state. The default is one that isn't set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer(Option<u64>);

impl Timer {
    /// One that rings this many seconds from now, to the nearest tick.
    pub fn after(seconds: f32) -> Self {
        let ticks = (seconds / run::TICK_SECONDS).round() as u64;
        Self(Some(run::ticks().saturating_add(ticks)))
    }

    /// True once, when its time has come. Then it is no longer set.
    pub fn rings(&mut self) -> bool {
        self.0.take_if(|due| *due <= run::ticks()).is_some()
    }

    /// True once every so many seconds, if it is asked in each tick. It sets itself.
    pub fn rings_every(&mut self, seconds: f32) -> bool {
        let rings = self.rings();
        if self.0.is_none() {
            *self = Self::after(seconds);
        }
        rings
    }

    /// Whether it is set for a time that is still to come.
    pub fn is_running(self) -> bool {
        self.seconds_left() > 0.0
    }

    /// Seconds until it rings; 0 if it is due, or isn't set.
    pub fn seconds_left(self) -> f32 {
        let ticks = self.0.map_or(0, |due| due.saturating_sub(run::ticks()));
        ticks as f32 / 60.0
    }
}
