//! Kinds: what can be placed in a room, and each part of one.

pub(crate) mod behaviour;
pub(crate) mod body;
pub(crate) mod defence;
pub(crate) mod handling;
pub(crate) mod kind;
pub(crate) mod landscape;
mod links;
pub(crate) mod mechanism;
pub(crate) mod moves;
pub(crate) mod progress;
pub(crate) mod projectile;
pub(crate) mod reach;
pub(crate) mod sounds;
pub(crate) mod variant;
