//! The simulation's clock.

use serde::{Deserialize, Serialize};

/// How many steps have been taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    pub const PER_SECOND: u32 = 60;
    /// The length of one.
    pub const SECONDS: f32 = 1.0 / Self::PER_SECOND as f32;

    /// How many ticks pass before `seconds` are over.
    pub fn covering(seconds: f32) -> u64 {
        // An `f32` stores 0.1 as slightly more, which must not cost a seventh tick.
        const ROUNDING: f64 = 1.0 - 2.0 * f32::EPSILON as f64;
        (f64::from(seconds) * f64::from(Self::PER_SECOND) * ROUNDING).ceil() as u64
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / f64::from(Self::PER_SECOND)
    }

    #[must_use]
    pub fn after(self, seconds: f32) -> Self {
        Self(self.0.saturating_add(Self::covering(seconds)))
    }
}
