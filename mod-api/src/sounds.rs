//! Playing the files in mods' `sounds` folders. A sound is `mod:name`, or `name` for this mod's.
//! `volume` is from 0 to 1, which is as it was recorded.

use glam::Vec3;

use crate::host::sounds as host;

/// Plays a sound that is heard alike everywhere.
pub fn play(name: &str, volume: f32) {
    host::play(name, None, volume);
}

/// Plays a sound that comes from a place, and fades with distance.
pub fn play_at(name: &str, at: Vec3, volume: f32) {
    host::play(name, Some(crate::point(at)), volume);
}
