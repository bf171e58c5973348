//! Texts in the player's language. The simulation holds English, and the view translates it.

pub(crate) mod language;
mod plural_rule;
mod po_file;
pub(crate) mod translator;
