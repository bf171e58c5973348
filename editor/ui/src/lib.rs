//! The room editor. [`Editor`] is plain egui, panels and viewport tools alike, so it is tested with
//! no window. `stage` puts it in one, and has the game's own view draw its viewport.

// Bevy's systems take their parameters by value, and its queries are long types by design.
#![allow(clippy::type_complexity)]

mod arrangement;
mod commands;
mod dialogs;
mod editor;
mod exporting;
mod files;
mod icons;
mod installing;
mod menus;
mod panels;
mod preferences;
mod prompts;
mod recovery;
mod reloading;
mod shortcuts;
mod stage;
mod theme;
mod trial;
mod viewport;
mod widgets;

pub use editor::Editor;
pub use stage::edit;
pub use viewport::{Camera, Lens};
