//! How players and crowds walk.

pub(crate) mod crowd;
pub(crate) mod momentum;
pub(crate) mod player;
pub(crate) mod separation;
pub(crate) mod stored;
pub(crate) mod terrain_rules;
