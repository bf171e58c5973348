//! The title screen, the pause menu and their pages.

pub(crate) mod keys;
pub(crate) mod language;
pub(crate) mod lobby;
pub(crate) mod pause;
pub(crate) mod pictures;
pub(crate) mod saves;
pub(crate) mod screen_page;
pub(crate) mod screens;
pub(crate) mod setting_rows;
pub(crate) mod settings;
pub mod slider;
pub(crate) mod title;
pub(crate) mod video;
pub(crate) mod volumes;
pub(crate) mod widgets;
