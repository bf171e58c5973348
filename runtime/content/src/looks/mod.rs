//! How a kind is drawn and animated.

pub(crate) mod blending;
pub(crate) mod built;
pub(crate) mod clip;
pub(crate) mod effects;
pub(crate) mod look;
pub(crate) mod material;
pub(crate) mod model;
pub(crate) mod motion;
pub(crate) mod posing;
pub(crate) mod skeleton;
pub(crate) mod sockets;
