//! A mod that is a zip. It is read in memory, and nothing in it is ever written to disk.

use std::io::{BufReader, Read};
use std::path::Path;

use content::{MANIFEST_FILE, ModFiles, Problem, limits};
use zip::ZipArchive;

pub(crate) fn read(path: &Path) -> Result<ModFiles, Problem> {
    let shown = path.display();
    let damaged = |error: &dyn std::fmt::Display| {
        Problem::error(format!("can't read `{shown}` as a zip: {error}"))
            .help("get a fresh copy, or make it again with `nightfalls mod pack`")
    };
    let file = std::fs::File::open(path).map_err(|error| damaged(&error))?;
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|error| damaged(&error))?;
    if zip.len() > limits::ZIP_ENTRIES {
        let message = format!("`{shown}` holds more than {} files", limits::ZIP_ENTRIES);
        return Err(Problem::error(message).help(
            "make it with `nightfalls mod pack`, which leaves out all that the game doesn't read",
        ));
    }
    let names: Vec<String> = zip
        .file_names()
        .map(|name| name.replace('\\', "/"))
        .collect();
    let top = top_of(&names).map_err(|reason| {
        Problem::error(format!("`{shown}` {reason}"))
            .help("zip one mod's folder, or use `nightfalls mod pack`")
    })?;

    let mut files = ModFiles::from(shown.to_string());
    for (index, name) in names.iter().enumerate() {
        if let Some(name) = name.strip_prefix(top)
            && let Some(limit) = ModFiles::limit_of(name)
        {
            let (mut bytes, entry) = (
                Vec::new(),
                zip.by_index(index).map_err(|error| damaged(&error))?,
            );
            entry
                .take(limit + 1)
                .read_to_end(&mut bytes)
                .map_err(|error| damaged(&error))?;
            files.add(name, bytes)?;
        }
    }
    Ok(files)
}

/// What the names of the mod's files begin with: nothing, or the folders that it was zipped in.
fn top_of(names: &[String]) -> Result<&str, String> {
    let tops = names
        .iter()
        .filter_map(|name| name.strip_suffix(MANIFEST_FILE));
    let tops: Vec<&str> = tops
        .filter(|top| top.is_empty() || top.ends_with('/'))
        .collect();
    let outermost = tops.iter().min_by_key(|top| top.len());
    let outermost = outermost.ok_or(format!("is not a mod: it has no `{MANIFEST_FILE}`"))?;
    match tops.iter().find(|top| !top.starts_with(outermost)) {
        Some(other) => Err(format!("holds two mods, in `{outermost}` and `{other}`")),
        None => Ok(outermost),
    }
}
