//! Reading RON, so that any value can be pointed at.

pub(crate) mod errors;
pub(crate) mod outline;
pub(crate) mod printing;
pub(crate) mod source;
pub(crate) mod tree;
