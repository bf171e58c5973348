//! The game's picture, sound, HUD, menus and input devices, in Bevy. `scene` and `hud` draw whatever
//! `Frame` they are given and never see the world; `window` and `shot` give them frames.

// Bevy's systems take their parameters by value, and its queries are long types by design.
#![allow(clippy::type_complexity)]

mod census;
mod convert;
mod engine;
mod hud;
mod scene;
mod shot;
mod showing;
mod speaker;
mod wardrobe;
mod watching;
mod window;

pub use census::{Census, census};
pub use shot::shot;
pub use watching::watch;
pub use window::display::has_display;
pub use window::{Beginning, CoOp, Edits, Onlooker, WayIn, play};

/// What a window of another's, such as the editor's, needs in order to show a room and play it.
pub mod stage {
    pub use crate::engine::{Graphics, Shaders};
    pub use crate::scene::camera::{self, Eye};
    pub use crate::showing::{Showing, Step};
    pub use crate::speaker::Speaker;
    pub use crate::wardrobe::Paints;
    pub use crate::window::controls::{Controls, Devices};
    pub use crate::window::display;
    pub use crate::window::settings::Preferences;
    pub use crate::window::wheel::{LineCounter, Wheel};

    pub mod convert {
        pub use crate::convert::{rotation, vector};
    }
}
