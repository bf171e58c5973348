//! Gathering the texts that players see, for translators.

pub(super) mod marks;
pub(super) mod template;
