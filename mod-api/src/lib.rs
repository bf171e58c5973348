//! The Rust SDK for Night Falls mods: implement [`Mod`] on a struct that holds your state, and
//! name it in [`export_mod!`]. Metres, seconds and degrees; Y is up and north is -Z.
//!
//! A mod reads the world as it stood when its call began. Its commands take effect, in order, when
//! the call returns. A command about an object that is gone does nothing. A number that is out of
//! range or NaN, or a name that no mod declares, stops the mod with a message that says which.
//!
//! In any text that a player is shown, `{dodge}` stands for the keys that they have for that action,
//! and `{DODGE}` for the same in capitals.

pub mod camera;
mod compass;
pub mod environment;
pub mod events;
pub mod goals;
mod guest;
pub mod hud;
pub mod looks;
pub mod menus;
pub mod messages;
mod object;
pub mod objects;
pub mod random;
pub mod run;
pub mod settings;
pub mod sounds;
pub mod space;
mod state;
pub mod storage;
pub mod story;
pub mod tables;
pub mod texts;
mod timer;
mod widget;

pub use compass::{heading, yaw_of};
pub use events::Hit;
pub use glam::{Vec2, Vec3, Vec3Swizzles};
#[doc(hidden)]
pub use guest::Exported;
pub use guest::Mod;
pub use object::{Gauge, Object, Vitals};
pub use state::Saved;
pub use timer::Timer;

#[doc(hidden)]
#[allow(missing_docs)]
pub mod bindings {
    wit_bindgen::generate!({ pub_export_macro: true, export_macro_name: "export_bindings" });
}

use bindings::nightfalls::api as host;

fn point(Vec3 { x, y, z }: Vec3) -> host::types::Point {
    host::types::Point { x, y, z }
}

fn vector(host::types::Point { x, y, z }: host::types::Point) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Makes a type that implements [`Mod`] the one that the game runs.
#[macro_export]
macro_rules! export_mod {
    ($state:ty) => {
        const _: () = {
            type Exported = $crate::Exported<$state>;
    $crate::bindings::export_bindings!(Exported with_types_in $crate::bindings);
        };
    };
}

/// Adds a line to this mod's log, formatted as by `format!`. F3 shows the log in the game.
#[macro_export]
macro_rules! log {
    ($($formatted:tt)*) => {
        $crate::bindings::nightfalls::api::diagnostics::log(&::std::format!($($formatted)*))
    };
}
