//! The game's picture, HUD, menus and input devices, in Bevy. `scene` and `hud` draw whatever
//! `Frame` they are given and never see the world; `window` and `shot` give them frames.

// Bevy's systems take their parameters by value, and its queries are long types by design.
#![allow(clippy::type_complexity)]

mod convert;
mod engine;
mod hud;
mod scene;
mod shot;
mod showing;
mod wardrobe;
mod window;

pub use shot::shot;
pub use window::{Onlooker, play};
