//! What the program prints and asks.

pub(crate) mod asking;
#[cfg(feature = "view")]
pub(crate) mod game_observer;
#[cfg(feature = "view")]
pub(crate) mod install_offer;
pub(crate) mod interrupt;
pub(crate) mod printing;
pub(crate) mod progress_bar;
