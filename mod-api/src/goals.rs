//! Telling the bot what a person would know to do. It fights what is in reach, then heads for the
//! oldest goal that it can get to, and with none it looks for foes.

use glam::Vec3;

use crate::host::goals as host;
pub use crate::host::goals::clear;
use crate::point;

/// Has the bot go within `radius` metres of a place, until the goal of this name is cleared.
pub fn go_to(name: &str, at: Vec3, radius: f32) {
    host::set(name, point(at), radius, None);
}

/// The same, and there it presses `action` twice a second.
pub fn press_at(name: &str, action: &str, at: Vec3, radius: f32) {
    host::set(name, point(at), radius, Some(action));
}
