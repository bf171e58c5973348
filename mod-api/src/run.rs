//! The run as a whole.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::host::run as host;
pub use crate::host::run::{
    Standing, has_arrived, has_mod, is_leaving, journeys, lose, outcome, owns_players, published,
    room, room_name, ticks, total_ticks, travel, travel_afresh, travel_error, win,
};
use crate::{log, state};

/// The length of a tick, in seconds.
pub const TICK_SECONDS: f32 = 1.0 / 60.0;

/// Seconds played in this room.
pub fn seconds() -> f64 {
    ticks() as f64 / 60.0
}

/// Sets the value that tests, other mods and a run's report know as `mod:name`.
pub fn publish(name: &str, value: impl Into<f64>) {
    host::publish(name, value.into());
}

/// Sets what this mod takes from room to room. Its HUD, its changes to cameras and its published values then
/// go along too. Call it when that changes, or in the tick in which [`is_leaving`] is true.
pub fn carry(luggage: &impl Serialize) {
    host::carry(&state::write(luggage));
}

/// What this mod last gave [`carry`], in any room. Read it in `start`, and when [`has_arrived`] is true.
/// Fields that an earlier version didn't have take their defaults. If it doesn't fit even so, that is logged.
pub fn carried<T: Default + Serialize + DeserializeOwned>() -> Option<T> {
    state::read(&host::carried()?)
        .map_err(|reason| log!("passed over what it carried: {reason}"))
        .ok()
}
