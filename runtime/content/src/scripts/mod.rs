//! Scripts that play a room, and what they expect.

pub(crate) mod expectation;
pub(crate) mod mod_test;
pub(crate) mod script;
