//! The editor of rooms and mods, in plain egui: panels and viewport tools alike. It needs no window, so its tests
//! have none. `editor/window` puts it in one, and draws its viewport.

mod code;
mod commands;
mod dock;
mod editor;
mod files;
mod forms;
mod mods;
mod panels;
mod play_mode;
mod preferences;
mod project;
mod prompts;
mod style;
mod thumbnails;
mod tools;
mod viewport;

pub use editor::Editor;
pub use viewport::{Camera, Lens};
