//! Writing an index, and keeping what it has published from being replaced.

use std::collections::BTreeMap;
use std::path::Path;

use content::{Manifest, Problem, Problems, limits};
use serde_json::Value;

use super::listing::ListedZip;
use super::site::{Site, newest};
use crate::install::InstallProgress;
use crate::install::fetching::index::{FORMAT, INDEX_FILE, Index, Listing, parse};
use crate::install::fetching::signed::signature_of;
use crate::install::installed_mods::Hash;
use crate::library::Library;
use crate::user::settings_file::unwritable;

/// Lists the zips in `folder`, writes their website, and gives how many. If any is not a valid mod, or the index that is
/// there isn't one that this release wrote, nothing is written.
pub fn write_index(folder: &Path, problems: &mut Problems) -> Option<usize> {
    let zips = problems.note(zips_in(folder))?;
    let before = problems.note(listings_in(folder))?;
    let mut mods = BTreeMap::<_, BTreeMap<_, ListedZip>>::new();
    problems.unless_errors(|problems| {
        for name in zips {
            let Some(zip) = read_listed_zip(folder, &name, problems) else {
                continue;
            };
            let (id, version) = (
                zip.listing.terms.id.clone(),
                zip.listing.terms.version.clone(),
            );
            if let Some(other) = mods
                .entry(id.clone())
                .or_default()
                .insert(version.clone(), zip)
            {
                let message = format!(
                    "`{name}` and `{}` are both `{id}` {version}",
                    other.listing.file
                );
                let help = "remove one, or give it a version of its own";
                problems.push(Problem::error(message).help(help));
            }
        }
        Some(())
    })?;
    for old in &before {
        let (id, version) = (&old.terms.id, &old.terms.version);
        match mods
            .get_mut(id)
            .and_then(|versions| versions.get_mut(version))
        {
            Some(now) if !now.listing.is_of_the_same_zip(old) => {
                let message =
                    format!("the zip of `{id}` {version} has changed since it was listed");
                let help = "profiles that name that version may no longer import; put the old zip back, and give the new one a version of its own";
                problems.push(Problem::warning(message).help(help));
            }
            Some(now) if !old.blurb.published.is_empty() => {
                now.listing.blurb.published.clone_from(&old.blurb.published)
            }
            _ => {}
        }
    }
    let zips = || mods.values().flat_map(BTreeMap::values);
    for (name, png) in
        zips().filter_map(|zip| zip.listing.picture.as_ref().zip(zip.picture.as_ref()))
    {
        let path = folder.join(name);
        problems.note(content::write_file(&path, png).map_err(|error| unwritable(&path, error)))?;
    }
    problems.note(write_listings(
        folder,
        zips().map(|zip| &zip.listing).collect(),
    ))?;

    let (site, mut front) = (Site::in_folder(folder), Vec::new());
    for versions in mods.values() {
        let listings = Vec::from_iter(versions.values().map(|zip| &zip.listing));
        let shown = newest(listings.iter().copied())?;
        problems.note(
            site.write_page(&listings, &versions[&shown.terms.version].about, &|id| {
                mods.contains_key(id)
            }),
        );
        front.push(shown);
    }
    problems.note(site.write_front(front));
    for gone in before
        .iter()
        .filter(|old| !mods.contains_key(&old.terms.id))
    {
        problems.note(site.remove_page(&gone.terms.id));
    }
    Some(zips().count())
}

/// Replaces the folder's index in one step. `mods` are in order of id, and then of version.
pub fn write_listings(folder: &Path, mods: Vec<&Listing>) -> Result<(), Problem> {
    let file = folder.join(INDEX_FILE);
    let json = serde_json::to_vec_pretty(&Index {
        format: FORMAT,
        mods,
    })
    .map_err(|error| unwritable(&file, error))?;
    if json.len() as u64 > limits::TEXT_BYTES {
        let message = format!(
            "the index would be larger than the {} MiB that the game reads",
            limits::TEXT_BYTES >> 20
        );
        return Err(Problem::error(message).help("take some old versions away"));
    }
    content::write_file(&file, &json).map_err(|error| unwritable(&file, error))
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

/// What the index in `folder` lists, unless writing it anew would lose anything else that it holds.
pub fn listings_in(folder: &Path) -> Result<Vec<Listing>, Problem> {
    let file = &folder.join(INDEX_FILE);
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

/// The zip called `file` in `folder`, with the signature beside it if it has one.
pub fn read_listed_zip(folder: &Path, file: &str, problems: &mut Problems) -> Option<ListedZip> {
    let path = folder.join(file);
    let (zip, shown) = (
        problems.note(content::read_file(&path, limits::MOD_BYTES))?,
        path.to_string_lossy(),
    );
    let signature = problems.note(signature_of(&shown, &InstallProgress::default()))?;
    ListedZip::read(&zip, signature, (Some(file), &shown), problems)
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
