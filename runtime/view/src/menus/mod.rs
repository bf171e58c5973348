//! The pause menu and its pages.

pub(crate) mod keys;
pub(crate) mod language;
pub(crate) mod lobby;
pub(crate) mod pause;
pub(crate) mod saves;
pub(crate) mod screen_page;
pub(crate) mod screens;
pub(crate) mod setting_rows;
pub mod slider;
pub(crate) mod video;
pub(crate) mod volumes;
pub(crate) mod widgets;
