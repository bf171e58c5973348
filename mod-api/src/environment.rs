//! The room's sky, fog, light and sound. A field is named as in a room's file, with a dot, such as
//! `sky.color` or `sound.music`. Each change fades over `seconds`, and stays in its room. Where two
//! mods set one field, the later in load order has its way.

use crate::host::environment as host;

/// Sets a field that is a number; or a flag, to 1 or 0.
pub fn set_number(field: &str, value: f32, seconds: f32) {
    host::set_number(field, value, Some(seconds));
}

/// Sets a field that files write in quotes: a colour, a tone mapping, or a sound, which is empty for silence.
pub fn set_text(field: &str, value: &str, seconds: f32) {
    host::set_text(field, value, Some(seconds));
}

/// Takes back all of this mod's changes.
pub fn reset(seconds: f32) {
    host::reset(Some(seconds));
}
