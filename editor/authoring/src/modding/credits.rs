//! The files in a mod's folder that say who made its parts, and on what terms. Licences require
//! that they go wherever those parts do.

use std::path::Path;

use content::{Problem, limits, read_file};

use super::extraction::Files;
use super::shareable_files;

/// Words in the name of such a file, or of a folder of them.
const WORDS: [&str; 12] = [
    "acknowledg",
    "attribution",
    "authors",
    "contributors",
    "copying",
    "copyright",
    "credit",
    "licenc",
    "licens",
    "notice",
    "readme",
    "third",
];
/// The endings of documents. `LICENSE.MIT` and the like are known by how they begin.
const ENDINGS: [&str; 11] = [
    "", "adoc", "csv", "htm", "html", "md", "pdf", "rst", "rtf", "txt", "url",
];

/// `path` is within a mod.
pub(crate) fn is_credit(path: &str) -> bool {
    let path = path.to_lowercase();
    let name = path.rsplit('/').next().unwrap_or(&path);
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_a_licence = ["license", "licence", "copying", "ofl"].contains(&stem);
    let is_code = ["rs", "c", "h"].contains(&ending);
    is_a_licence && !is_code
        || ENDINGS.contains(&ending) && WORDS.iter().any(|word| path.contains(word))
}

/// All of those in `folder`, by their paths within it.
pub(super) fn read(folder: &Path) -> Result<Files, Problem> {
    let paths = shareable_files(folder)?.into_iter();
    let credits = paths.filter(|path| is_credit(path));
    credits
        .map(|path| {
            let bytes = read_file(&folder.join(&path), limits::TEXT_BYTES)?;
            Ok((path, bytes.into()))
        })
        .collect()
}
