//! How a kind is drawn and animated.

pub(crate) mod blending;
mod bounds;
pub(crate) mod built;
pub(crate) mod clip;
pub(crate) mod clip_roles;
pub(crate) mod effects;
pub(crate) mod look;
pub(crate) mod material;
pub(crate) mod model;
pub(crate) mod motion;
pub(crate) mod nodes;
pub(crate) mod paint;
pub(crate) mod posing;
mod retargeting;
pub(crate) mod skeleton;
pub(crate) mod sockets;
pub(crate) mod stairs;
