//! Gathering the texts that players see, for translators.

mod luau_marks;
pub(super) mod marks;
pub(super) mod template;
