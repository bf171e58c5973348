//! A mod that is a zip, as people make them. It is read in memory, and refused whole if any entry
//! is one that unpacking would be harmed by.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};

use content::{MANIFEST_FILE, ModFiles, Problem, Problems, limits};
use zip::ZipArchive;
use zip::result::ZipError;

use super::unread;

/// What each entry in a zip's directory begins with.
const ENTRY: &[u8] = b"PK\x01\x02";
const REPACK: &str = "get a fresh copy, or make it again with `nightfalls mod pack`";

/// `origin` is for messages.
pub(crate) fn read(bytes: &[u8], origin: &str, problems: &mut Problems) -> Option<ModFiles> {
    let (files, paths) = problems.note(unpack(bytes, origin))?;
    unread::warn(&files, &paths, problems);
    Some(files)
}

/// The files that the game reads, and the paths of all the mod's files.
fn unpack(bytes: &[u8], origin: &str) -> Result<(ModFiles, Vec<String>), Problem> {
    let refuse = |reason: String| Problem::error(format!("`{origin}` {reason}")).help(REPACK);
    let damaged =
        |error: &dyn std::fmt::Display| refuse(format!("can't be read as a zip: {error}"));
    // Before the library reads them all.
    if bytes
        .windows(4)
        .filter(|four| *four == ENTRY)
        .nth(limits::ZIP_ENTRIES)
        .is_some()
    {
        return Err(refuse(format!(
            "holds more than {} files",
            limits::ZIP_ENTRIES
        )));
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| damaged(&"it is some other kind of file, or is cut short"))?;
    if let Some(name) = repeated_name(bytes, zip.central_directory_start()) {
        return Err(refuse(format!("holds `{name}` twice")));
    }
    let (mut names, mut seen, mut size) = (Vec::new(), BTreeSet::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
        let written = entry.name();
        let name = tidy(written)
            .ok_or_else(|| refuse(format!("holds `{written}`, a path that leaves its folder")))?;
        size = size.saturating_add(entry.size());
        if entry.is_symlink() {
            return Err(refuse(format!("holds `{written}`, which is a link")));
        } else if size > limits::MOD_BYTES {
            return Err(refuse(format!(
                "unpacks to more than the limit of {} MiB",
                limits::MOD_BYTES >> 20
            )));
        } else if written.ends_with(['/', '\\']) || name.starts_with("__macosx/") {
            continue;
        } else if !seen.insert(name.clone()) {
            return Err(refuse(format!(
                "holds `{name}` twice, in names that collide on some systems"
            )));
        }
        names.push((index, name));
    }
    let top = top_of(&seen).map_err(refuse)?;

    let mut files = ModFiles::from(origin.to_owned());
    let mut unpack = |index: usize, limit: u64| {
        let entry = zip.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                Problem::error(format!("the game can't unpack `{origin}`: {error}"))
                    .help("unpack it with another program, and give the folder")
            }
            _ => damaged(&error),
        })?;
        let mut bytes = Vec::new();
        let read = entry.take(limit + 1).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| damaged(&error))
    };
    let own = || (names.iter()).filter_map(|(index, name)| Some((*index, name.strip_prefix(top)?)));
    for (index, name) in own() {
        if let Some(limit) = ModFiles::limit_of(name) {
            files.add(name, unpack(index, limit)?)?;
        }
    }
    let wanted = files.wanted_side_files();
    for (index, name) in own().filter(|(_, name)| wanted.contains(&content::folded(name))) {
        files.add_side_file(name, unpack(index, limits::MODEL_BYTES)?)?;
    }
    let within = own().map(|(_, name)| name.into());
    Ok((files, within.collect()))
}

/// In lower case, as all that the game reads is, with `/` between folders. `None` if it leads out.
fn tidy(written: &str) -> Option<String> {
    let parts: Vec<_> = written.split(['/', '\\']).collect();
    let is_rooted = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
    let named = parts
        .iter()
        .copied()
        .filter(|part| !matches!(*part, "" | "."));
    (!is_rooted && !parts.contains(&".."))
        .then(|| named.collect::<Vec<_>>().join("/").to_lowercase())
}

/// The library keeps only the last of two entries with one name, so the directory is walked here.
fn repeated_name(bytes: &[u8], directory: u64) -> Option<String> {
    const HEADER: usize = 46;
    let (mut rest, mut seen) = (bytes.get(directory as usize..)?, BTreeSet::new());
    while rest.starts_with(ENTRY) {
        let header = rest.get(..HEADER)?;
        let [name, extra, comment] =
            [28, 30, 32].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let written = rest.get(HEADER..HEADER + name)?;
        if !seen.insert(written) && !written.ends_with(b"/") {
            return Some(String::from_utf8_lossy(written).into_owned());
        }
        rest = rest.get(HEADER + name + extra + comment..)?;
    }
    None
}

/// What the names of the mod's files begin with: nothing, or the folders that it was zipped in.
fn top_of(names: &BTreeSet<String>) -> Result<&str, String> {
    let tops = names
        .iter()
        .filter_map(|name| name.strip_suffix(MANIFEST_FILE));
    let tops: Vec<&str> = tops
        .filter(|top| top.is_empty() || top.ends_with('/'))
        .collect();
    let outermost = tops.iter().min_by_key(|top| top.len()).ok_or_else(|| {
        match names
            .iter()
            .find(|name| name.ends_with(".zip") || name.ends_with("mod.ron.txt"))
        {
            Some(name) => {
                format!("has no `{MANIFEST_FILE}`, but has `{name}`, which may be what was meant")
            }
            None => format!("is not a mod: it has no `{MANIFEST_FILE}`"),
        }
    })?;
    if let Some(other) = tops.iter().find(|top| !top.starts_with(outermost)) {
        return Err(format!("holds two mods, in `{outermost}` and `{other}`"));
    }
    let has = |name: &str| names.contains(&format!("{outermost}{name}"));
    let is_c =
        |name: &String| name.starts_with(&format!("{outermost}src/")) && name.ends_with(".c");
    if (has("cargo.toml") || names.iter().any(is_c)) && !has(content::CODE_FILE) {
        return Err(format!(
            "holds a mod's sources, but not the `{}` built from them",
            content::CODE_FILE
        ));
    }
    Ok(outermost)
}
