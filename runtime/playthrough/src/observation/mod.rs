//! What is noted of a run for people and scripts to read. None of it is part of its state.

pub(crate) mod monitor;
pub(crate) mod transcript;
