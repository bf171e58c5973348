//! Flags, the objective and dialogue, which rooms can also use with no code. A list of
//! flags is names with spaces between, each with a `!` before it if it is not to be set.

use glam::Vec3;

use crate::host::story as host;
pub use crate::host::story::{holds, set_flags};
use crate::{Object, point};

/// Tells every player what to do next, and marks a place for it. Empty text takes it down.
pub fn set_objective(text: &str, at: Option<Vec3>) {
    host::set_objective(text, at.map(point));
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
