//! The obvious way to mend a problem, for the editor to offer.

use crate::ids::{KindId, ModId};

#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// Write this RON in place of the text that the problem marks.
    Write(String),
    /// Take out the field or property that the problem marks.
    Remove,
    /// Add a start: of this kind, if the room's mods have one.
    Start(Option<KindId>),
    /// Add this mod to the room's `mods`.
    List(ModId),
}

impl Fix {
    pub(crate) fn text(text: &str) -> Self {
        Self::Write(quoted(text))
    }
}

/// `text` as a RON string.
pub fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// `name` less any number at its end: `wall` for `wall-12`.
pub fn stem(name: &str) -> &str {
    let numbered = |(_, end): &(&str, &str)| end.parse::<u32>().is_ok();
    name.rsplit_once('-')
        .filter(numbered)
        .map_or(name, |(stem, _)| stem)
}
