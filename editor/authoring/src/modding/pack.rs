//! `mod pack`: a mod as one zip to share.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::path::Path;

use content::{Manifest, ModFiles, Package, Problem, limits, read_file};
use library::Library;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::credits::is_credit;
use super::extraction::Files;
use super::{file_problem, shareable_files};

/// Writes all that the game reads of `package`, with the notes, credits and tests in its `folder`.
/// The same files always give the same bytes. Gives what it left out: files, and folders that end in `/`.
pub fn pack(package: &Package, folder: &Path, out: &Path) -> Result<Vec<String>, Problem> {
    // Art keeps its maker's spelling, so that a kit unpacks as one folder with its licence.
    let own = package.files.files.iter().map(|(path, bytes)| {
        let is_art = ModFiles::is_art(path);
        let path = if is_art {
            package.files.spelling(path)
        } else {
            path
        };
        (path.to_owned(), bytes.clone())
    });
    let (mut files, mut left_out): (Files, _) = (own.collect(), Vec::new());
    let (top, out_now) = (folder.canonicalize(), out.canonicalize().ok());
    let top = top.map_err(|error| file_problem(folder, error))?;
    for path in shareable_files(folder)? {
        let whole = folder.join(&path).canonicalize().ok();
        if ModFiles::limit_of(&path).is_some()
            || package.files.has(&path)
            || whole.is_some() && whole == out_now
        {
            continue;
        }
        // A link in someone else's folder could lead to any file of the user's.
        let is_inside = whole.is_some_and(|whole| whole.starts_with(&top) && whole.is_file());
        if is_inside && goes_with_the_mod(&path) {
            let bytes = read_file(&folder.join(&path), limits::TEXT_BYTES)?;
            files.insert(path, bytes.into());
        } else {
            left_out.push(path);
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
    write_zip(&files, &package.manifest, out)?;
    Ok(by_folder(&left_out, &files))
}

/// For a file that the game doesn't read.
fn goes_with_the_mod(path: &str) -> bool {
    let lower = path.to_lowercase();
    let is_a_note = ["readme", "license", "licence", "changelog"]
        .iter()
        .any(|note| lower.starts_with(note) && !lower.contains('/'));
    is_a_note
        || is_credit(path)
        || lower.starts_with("tests/") && (lower.ends_with(".ron") || lower.ends_with(".replay"))
}

/// `left_out`, with each folder at the top that has nothing `packed` in place of its files.
fn by_folder(left_out: &[String], packed: &Files) -> Vec<String> {
    fn top_folder(path: &str) -> Option<&str> {
        path.find('/').map(|slash| &path[..=slash])
    }
    let in_use: BTreeSet<_> = packed.keys().filter_map(|path| top_folder(path)).collect();
    let names = left_out.iter().map(|path| {
        let whole_folder = top_folder(path).filter(|folder| !in_use.contains(folder));
        whole_folder.unwrap_or(path).to_owned()
    });
    BTreeSet::from_iter(names).into_iter().collect()
}

/// Unless no one could install it, or it would replace what an index beside it has published.
pub(super) fn write_zip(files: &Files, manifest: &Manifest, out: &Path) -> Result<(), Problem> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let written = files.iter().try_for_each(|(name, bytes)| {
        zip.start_file(name, options)?;
        Ok(zip.write_all(bytes)?)
    });
    let zipped = written
        .and_then(|()| zip.finish())
        .map_err(|error| file_problem(out, error))?
        .into_inner();
    Library::check_zip(&zipped, &out.to_string_lossy()).map_err(|problem| {
        problem.help("the zip wasn't written, as no one could install it; fix the mod's folder")
    })?;
    library::check_unpublished(out, manifest, &zipped)?;
    content::write_file(out, &zipped).map_err(|error| file_problem(out, error))
}
