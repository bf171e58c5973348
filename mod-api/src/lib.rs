//! The Rust SDK for Night Falls mods: implement [`Mod`] on a struct that holds your state, and
//! name it in [`export_mod!`]. Metres, seconds and degrees; Y is up and north is -Z.

pub mod events;
mod guest;
pub mod hud;
mod object;
pub mod world;

pub use glam::{Vec2, Vec3, Vec3Swizzles};
#[doc(hidden)]
pub use guest::Exported;
pub use guest::Mod;
pub use object::{Gauge, Object, Vitals};

#[doc(hidden)]
#[allow(missing_docs, clippy::too_many_arguments)]
pub mod bindings {
    wit_bindgen::generate!({ pub_export_macro: true, export_macro_name: "export_bindings" });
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
