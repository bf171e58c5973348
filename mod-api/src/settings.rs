//! What the player has chosen among this mod's `settings.ron`, or else the defaults there.

pub use crate::host::settings::{number, text};

/// A setting that is `true` or `false`.
pub fn flag(name: &str) -> bool {
    number(name) != 0.0
}
