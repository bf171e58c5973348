//! The run as a whole.

pub use crate::host::run::{
    Standing, has_mod, lose, outcome, owns_players, published, room_name, ticks, win,
};

/// The length of a tick, in seconds.
pub const TICK_SECONDS: f32 = 1.0 / 60.0;

/// Seconds since the room began.
pub fn seconds() -> f64 {
    ticks() as f64 / 60.0
}

/// Sets the value that tests, other mods and a run's report know as `mod:name`.
pub fn publish(name: &str, value: impl Into<f64>) {
    crate::host::run::publish(name, value.into());
}
