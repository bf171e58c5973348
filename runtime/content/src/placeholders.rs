//! What a text leaves to be filled in: `$name` for an argument, and `{action}` for the player's keys.

use std::collections::BTreeSet;

/// `text`, cut at each `$name`: what comes before it, and the name. The last piece has none.
pub(crate) fn split(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let begins_a_name = |c: char| c.is_ascii_alphabetic() || c == '_';
        let mut signs = text.match_indices('$').map(|(offset, _)| offset);
        let Some(sign) = signs.find(|sign| text[sign + 1..].starts_with(begins_a_name)) else {
            return Some((text, None));
        };
        let after = &text[sign + 1..];
        let end = after.find(|c: char| !begins_a_name(c) && !c.is_ascii_digit());
        let (name, after) = after.split_at(end.unwrap_or(after.len()));
        rest = Some(after);
        Some((&text[..sign], Some(name)))
    })
}

/// Each as it is written, but in small letters.
pub(crate) fn all_in(text: &str) -> BTreeSet<String> {
    let arguments = split(text).filter_map(|(_, name)| Some(format!("${}", name?)));
    let braced = text
        .split('{')
        .skip(1)
        .filter_map(|piece| Some(piece.split_once('}')?.0));
    let keys = braced
        .flat_map(|ids| ids.split(' '))
        .map(|id| format!("{{{id}}}"));
    arguments
        .chain(keys)
        .map(|name| name.to_lowercase())
        .collect()
}
