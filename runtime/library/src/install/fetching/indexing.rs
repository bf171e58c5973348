//! Writing an index, and keeping what it has published from being replaced.

use std::collections::BTreeMap;
use std::path::Path;

use content::{Manifest, Problem, Problems, limits};
use serde_json::Value;

use super::candidate::{VersionInfo, unzip};
use super::index::{FORMAT, INDEX_FILE, Index, Listing, parse};
use crate::install::installed_mods::Hash;
use crate::library::Library;
use crate::user::settings_file::unwritable;

/// Lists the zips in `folder`, and gives how many. If any is not a valid mod, or the index that is
/// there isn't one that this release wrote, nothing is written.
pub fn write_index(folder: &Path, problems: &mut Problems) -> Option<usize> {
    let file = folder.join(INDEX_FILE);
    let zips = problems.note(zips_in(folder))?;
    let before = problems.note(replaceable_listings(&file))?;
    let (mut listings, mut pictures) = (BTreeMap::<_, Listing>::new(), Vec::new());
    problems.unless_errors(|problems| {
        for name in zips {
            let Some((listing, picture)) = list(folder, &name, problems) else {
                continue;
            };
            pictures.extend(listing.picture.clone().zip(picture));
            let (id, version) = (listing.terms.id.clone(), listing.terms.version.clone());
            if let Some(other) = listings.insert((id.clone(), version.clone()), listing) {
                let message = format!("`{name}` and `{}` are both `{id}` {version}", other.file);
                let help = "remove one, or give it a version of its own";
                problems.push(Problem::error(message).help(help));
            }
        }
        Some(())
    })?;
    for Listing { terms, sha256, .. } in before {
        let VersionInfo { id, version, .. } = terms;
        let now = listings.get(&(id.clone(), version.clone()));
        if now.is_some_and(|now| now.sha256 != sha256) {
            let message = format!("the zip of `{id}` {version} has changed since it was listed");
            let help = "profiles that name that version may no longer import; put the old zip back, and give the new one a version of its own";
            problems.push(Problem::warning(message).help(help));
        }
    }
    for (name, png) in pictures {
        let path = folder.join(name);
        problems
            .note(content::write_file(&path, &png).map_err(|error| unwritable(&path, error)))?;
    }
    let index = Index {
        format: FORMAT,
        mods: Vec::from_iter(listings.into_values()),
    };
    let written = serde_json::to_vec_pretty(&index)
        .map_err(std::io::Error::from)
        .and_then(|json| content::write_file(&file, &json));
    problems.note(written.map_err(|error| unwritable(&file, error)))?;
    Some(index.mods.len())
}

/// In order of name.
fn zips_in(folder: &Path) -> Result<Vec<String>, Problem> {
    let entries = folder.read_dir().map_err(|error| {
        Problem::error(format!(
            "can't read the folder `{}`: {error}",
            folder.display()
        ))
    })?;
    let mut zips: Vec<_> = entries
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    zips.retain(|name| Library::is_zip_name(name.as_ref()) && !name.starts_with('.'));
    zips.sort();
    Ok(zips)
}

/// What the index in `file` lists, unless writing it anew would lose anything else that it holds.
fn replaceable_listings(file: &Path) -> Result<Vec<Listing>, Problem> {
    if file.metadata().map_or(true, |facts| facts.len() == 0) {
        return Ok(Vec::new());
    }
    let refuse = |reason: &str, help: &str| {
        let shown = file.display();
        Problem::error(format!("`{shown}` {reason}, so it is left as it is")).help(help)
    };
    const MOVE_IT: &str = "move it away, or keep the zips in another folder";
    let json: Value = parse(&content::read_file(file, limits::TEXT_BYTES)?).unwrap_or_default();
    if json["format"].as_f64() > Some(FORMAT.into()) {
        return Err(refuse("is from a later release", "update Night Falls"));
    }
    let index = serde_json::from_value::<Index<Listing>>(json.clone())
        .map_err(|_| refuse("is not an index of mods", MOVE_IT))?;
    match unknown_field(&json, &serde_json::to_value(&index).unwrap_or_default()) {
        Some(field) => Err(refuse(
            &format!("has the field `{field}`, which this release doesn't write"),
            MOVE_IT,
        )),
        None => Ok(index.mods),
    }
}

/// A field, at any depth, that `given` has and `known` lacks.
fn unknown_field<'a>(given: &'a Value, known: &Value) -> Option<&'a str> {
    match given {
        Value::Object(fields) => fields
            .iter()
            .find_map(|(name, value)| match known.get(name) {
                Some(known) => unknown_field(value, known),
                None => Some(name),
            }),
        Value::Array(items) => {
            (items.iter().enumerate()).find_map(|(place, item)| unknown_field(item, &known[place]))
        }
        _ => None,
    }
}

/// The zip's listing, and its mod's picture.
fn list(
    folder: &Path,
    file: &str,
    problems: &mut Problems,
) -> Option<(Listing, Option<std::sync::Arc<[u8]>>)> {
    let path = folder.join(file);
    let zip = problems.note(content::read_file(&path, limits::MOD_BYTES))?;
    let package = unzip(&zip, &path.to_string_lossy(), problems)?;
    let listing = Listing {
        picture: package.picture().map(|_| format!("{file}.png")),
        terms: VersionInfo::from(&package.manifest),
        api: package.manifest.api.to_string(),
        file: file.into(),
        size: zip.len() as u64,
        sha256: Hash::of([&*zip]),
    };
    Some((listing, package.picture()))
}

/// Refuses to write `zip` at `out`, if an index beside it lists that version or that file with
/// other bytes. Profiles name exact files, so what has been published must not change.
pub fn check_unpublished(out: &Path, manifest: &Manifest, zip: &[u8]) -> Result<(), Problem> {
    let index = out.with_file_name(INDEX_FILE);
    if !index.is_file() {
        return Ok(());
    }
    // As plain JSON, so that an index of a later format counts too.
    let json: Value = parse(&content::read_file(&index, limits::TEXT_BYTES)?).unwrap_or_default();
    let (hash, name) = (Hash::of([zip]), out.file_name().unwrap_or_default());
    for listing in json["mods"].as_array().into_iter().flatten() {
        let [id, version, file, sha256] = ["id", "version", "file", "sha256"]
            .map(|field| listing[field].as_str().unwrap_or_default());
        let is_this_version = id == manifest.id.as_ref() && version == manifest.version.to_string();
        if sha256.eq_ignore_ascii_case(&hash.0) || !is_this_version && name != file {
            continue;
        }
        let problem = Problem::error(format!(
            "`{}` already lists `{id}` {version} as `{file}`, with other contents",
            index.display()
        ));
        return Err(problem.help(match is_this_version {
            true => "raise the `version` in `mod.ron`: players' profiles name the published one by its hash",
            false => "give the new zip another name",
        }));
    }
    Ok(())
}
