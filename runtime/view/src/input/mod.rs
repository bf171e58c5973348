//! Keys, mouse and gamepads.

pub mod controls;
pub(crate) mod mod_menu;
pub(crate) mod pad;
pub(crate) mod typing;
pub(crate) mod wheel;
