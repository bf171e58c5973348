//! `mod pack`: a mod as one zip to share.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use content::{Package, Problem, limits, read_file};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::file_problem;

/// Files at a mod's top that begin so are for people, and go with it.
const NOTES: [&str; 4] = ["readme", "license", "licence", "changelog"];

/// Writes all that the game reads of `package`, with the notes and tests in its `folder`. The same
/// files always give the same bytes.
pub fn pack(package: &Package, folder: &Path, out: &Path) -> Result<(), Problem> {
    let mut files = package.files.files.clone();
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let is_note =
                entry.file_type().is_file() && NOTES.iter().any(|note| name.starts_with(note));
            match entry.depth() {
                1 => is_note || name == "tests",
                _ => {
                    !name.starts_with('.') && (entry.file_type().is_dir() || name.ends_with(".ron"))
                }
            }
        });
    for entry in walk {
        let entry = entry.map_err(|error| file_problem(folder, error))?;
        if entry.file_type().is_file() {
            let name = library::path_within(folder, entry.path());
            files.insert(name, read_file(entry.path(), limits::TEXT_BYTES)?.into());
        }
    }
    if files.len() > limits::ZIP_ENTRIES {
        let message = format!(
            "`{}` has more than {} files to pack",
            folder.display(),
            limits::ZIP_ENTRIES
        );
        return Err(Problem::error(message).help("split it into several mods"));
    }

    write_zip(&files, out)
}

pub(super) fn write_zip(files: &BTreeMap<String, Arc<[u8]>>, out: &Path) -> Result<(), Problem> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let written = files.iter().try_for_each(|(name, bytes)| {
        zip.start_file(name, options)?;
        Ok(zip.write_all(bytes)?)
    });
    let zipped = written
        .and_then(|()| zip.finish())
        .map_err(|error| file_problem(out, error))?;
    content::write_file(out, zipped.get_ref()).map_err(|error| file_problem(out, error))
}
