//! A world as it is stored, checked, restored and sent to guests.

pub(crate) mod digest;
pub(crate) mod keyframe;
pub(crate) mod part;
pub(crate) mod replication;
pub(crate) mod restore;
pub(crate) mod stored_world;
