//! Flags, the objective, dialogue and switches, which rooms can also use with no code. A list of
//! flags is names with spaces between, each with a `!` before it if it is not to be set.

use glam::Vec3;

use crate::host::story as host;
pub use crate::host::story::{holds, set};
use crate::{Object, point};

/// A switch that went on or off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switching {
    /// The object whose kind has the switch.
    pub object: Object,
    /// The body that last worked it, if any has.
    pub user: Option<Object>,
    /// Whether it went on.
    pub on: bool,
}

/// Tells every player what to do next, and marks a place for it. Empty text takes it down.
pub fn objective(text: &str, at: Option<Vec3>) {
    host::objective(text, at.map(point));
}

/// Begins a dialogue with a player. It is `mod:name`, or `name` for one of this mod's. Its own mod
/// hears of each choice from [`menus::chosen`](crate::menus::chosen).
pub fn talk(player: Object, dialogue: &str) {
    host::talk(player.0, dialogue);
}

/// Whether a player is watching a staged shot. One begins as its camera's switch goes on.
pub fn is_watching(player: Object) -> bool {
    host::is_watching(player.0)
}

/// Has a body use an object, as a player's press would, however far off it is.
pub fn work(object: Object, user: Object) {
    host::work(object.0, user.0);
}

/// The switches that have gone on or off since the last tick, in order.
pub fn switched() -> Vec<Switching> {
    let switching = |switching: host::Switching| Switching {
        object: Object(switching.object),
        user: switching.user.map(Object),
        on: switching.on,
    };
    host::switched().into_iter().map(switching).collect()
}
