//! What the game calls a model, a clip, a texture or a sound, whatever its maker called the file.

use unicode_normalization::UnicodeNormalization;

use crate::ids::{LONGEST_NAME, is_plain};

/// A path in the one spelling that all systems' spellings of it have. macOS writes an accent apart from its letter.
pub fn folded(path: &str) -> String {
    match path.is_ascii() {
        true => path.to_ascii_lowercase(),
        false => path.to_lowercase().nfc().collect(),
    }
}

/// `file`, less all of the `endings` that it ends with.
pub(crate) fn stem<'a>(mut file: &'a str, endings: &[&str]) -> &'a str {
    while let Some((rest, ending)) = file.rsplit_once('.')
        && endings.contains(&ending)
    {
        file = rest;
    }
    file
}

/// `stem` is that of a folded path within one of the mod's folders of art.
pub(crate) fn name_of(stem: &str) -> String {
    if is_plain(stem) {
        return stem.into();
    }
    let is_kept = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let words = stem.split(|c| !is_kept(c)).filter(|word| !word.is_empty());
    let mut name = Vec::from_iter(words).join("-");
    let own = stem.rsplit('/').next().unwrap_or(stem);
    if !own.contains(is_kept) || name.len() > LONGEST_NAME {
        const DIGITS: usize = 8;
        name.truncate(LONGEST_NAME - DIGITS - 1);
        let digits = &blake3::hash(stem.as_bytes()).to_hex()[..DIGITS];
        name = format!("{name}-{digits}").trim_start_matches('-').into();
    }
    name
}
