//! Problems with input, as they are shown to people.

pub(crate) mod fix;
pub(crate) mod problem;
pub(crate) mod text;
