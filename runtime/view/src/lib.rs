//! The game's picture, sound, HUD, menus and input devices, in Bevy. `scene` and `hud` draw whatever
//! `Frame` they are given and never see the world; `window` and `shot` give them frames.

// Bevy's systems take their parameters by value, and its queries are long types by design.
#![allow(clippy::type_complexity)]

mod assets;
mod convert;
mod draw_stats;
mod engine;
mod frame_times;
mod game;
mod graphics;
mod hud;
mod input;
mod menus;
mod replay_viewer;
mod scene;
pub mod settings;
mod shot;
mod showing;
mod speaker;
mod window;
pub mod window_state;

pub use draw_stats::{DrawStats, draw_stats};
pub use frame_times::frame_times;
pub use game::launch::CoOp;
pub use game::launch::Edits;
pub use game::launch::GameObserver;
pub use game::launch::StartMode;
pub use replay_viewer::watch;
pub use shot::shot;
pub use window::display::has_display;
pub use window::play;

/// What another crate's window, such as the editor's, needs in order to show a room and play it.
pub mod stage {
    pub use crate::assets::Materials;
    pub use crate::engine::Shaders;
    pub use crate::graphics::Graphics;
    pub use crate::input::controls::{Controls, Devices};
    pub use crate::input::pad::plugin as pad_in_menus;
    pub use crate::input::wheel::{LineCounter, Wheel};
    pub use crate::scene::camera::{self, Eye};
    pub use crate::settings::Preferences;
    pub use crate::showing::{Showing, Step};
    pub use crate::speaker::Speaker;
    pub use crate::window::display;

    pub mod convert {
        pub use crate::convert::{rotation, vector};
    }
}
