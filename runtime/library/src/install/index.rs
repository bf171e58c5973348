//! An index: a folder of zips and one JSON file that lists them, which any web host can serve.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use content::{API, Package, Problem, Problems, limits};
use serde::{Deserialize, Serialize};

use super::fetch::{fetch, is_url};
use super::installer::Helpers;
use super::ledger::Hash;
use super::offer::{Files, Offer, Terms, unzip};
use super::unwritable;
use crate::embedded;
use crate::shelf::Library;

const FORMAT: u32 = 1;

pub const INDEX_FILE: &str = "index.json";

#[derive(Serialize, Deserialize)]
struct Index<T> {
    format: u32,
    mods: Vec<T>,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    #[serde(flatten)]
    terms: Terms,
    api: String,
    /// The zip's name, beside the index's file.
    file: String,
    size: u64,
    sha256: Hash,
    /// Likewise a name.
    #[serde(default)]
    picture: Option<String>,
}

/// Lists the zips in `folder`, and gives how many. If any is no sound mod, the index stays as it was.
pub fn write_index(folder: &Path, problems: &mut Problems) -> Option<usize> {
    let entries = folder.read_dir().map_err(|error| {
        Problem::error(format!(
            "can't read the folder `{}`: {error}",
            folder.display()
        ))
    });
    let mut zips: Vec<_> = problems
        .note(entries)?
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    zips.retain(|name| Library::is_zip_name(name.as_ref()) && !name.starts_with('.'));
    zips.sort();
    let mut listings = BTreeMap::<_, Listing>::new();
    problems.unless_errors(|problems| {
        for listing in zips
            .into_iter()
            .filter_map(|file| list(folder, file, problems))
            .collect::<Vec<_>>()
        {
            let (key, file) = (
                (listing.terms.id.clone(), listing.terms.version.clone()),
                listing.file.clone(),
            );
            if let Some(other) = listings.insert(key.clone(), listing) {
                let problem = Problem::error(format!(
                    "`{file}` and `{}` are both `{}` {}",
                    other.file, key.0, key.1
                ));
                problems.push(problem.help("remove one, or give it a version of its own"));
            }
        }
        Some(())
    })?;
    let (index, file) = (
        Index {
            format: FORMAT,
            mods: Vec::from_iter(listings.into_values()),
        },
        folder.join(INDEX_FILE),
    );
    let written = serde_json::to_vec_pretty(&index)
        .map_err(std::io::Error::from)
        .and_then(|json| content::write_file(&file, &json));
    problems.note(written.map_err(|error| unwritable(&file, error)))?;
    Some(index.mods.len())
}

fn list(folder: &Path, file: String, problems: &mut Problems) -> Option<Listing> {
    let path = folder.join(&file);
    let zip = problems.note(content::read_file(&path, limits::MOD_BYTES))?;
    let package = unzip(&zip, &path.to_string_lossy(), problems)?;
    let picture = package.picture().map(|png| (format!("{file}.png"), png));
    if let Some((name, png)) = &picture {
        let path = folder.join(name);
        problems.note(content::write_file(&path, png).map_err(|error| unwritable(&path, error)))?;
    }
    Some(Listing {
        picture: picture.map(|(name, _)| name),
        terms: Terms::from(&package.manifest),
        api: package.manifest.api.to_string(),
        file,
        size: zip.len() as u64,
        sha256: Hash::of([&*zip]),
    })
}

/// The examples that ship inside the program.
pub(super) fn embedded() -> impl Iterator<Item = Offer> {
    let packages =
        embedded::examples().filter_map(|files| Package::read(files, &mut Problems::default()));
    packages.map(|package| Offer::of(Arc::new(package), None))
}

/// `place` is the URL or path of an index's folder, or of its file. Versions that this game can't
/// run, or can't understand, are passed over.
pub(super) fn read(place: &str, helpers: &Helpers) -> Result<Vec<Offer>, Problem> {
    let (folder, file) = match place.strip_suffix(".json") {
        Some(stem) => (
            &place[..stem.rfind(['/', '\\']).map_or(0, |slash| slash + 1)],
            place.into(),
        ),
        None => (&*format!("{}/", place.trim_end_matches('/')), None),
    };
    let file = file.map_or_else(|| format!("{folder}{INDEX_FILE}"), String::from);
    let json = fetch(&file, limits::TEXT_BYTES, helpers.patience, helpers.tell)?;
    let index: Index<serde_json::Value> = serde_json::from_slice(
        json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json),
    )
    .map_err(|error| {
        Problem::error(format!("`{file}` is not an index: {error}"))
            .help("`nightfalls mod index DIR` writes one")
    })?;
    if index.format != FORMAT {
        return Err(
            Problem::error(format!("`{file}` is from a later release")).help("update Night Falls")
        );
    }
    let listings = index
        .mods
        .into_iter()
        .filter_map(|listing| serde_json::from_value::<Listing>(listing).ok());
    // A name alone, so that an index can't point at the user's own files or at other hosts.
    let beside = |name: &str| match is_url(folder) {
        _ if name.contains(['/', '\\']) => None,
        true => Some(format!(
            "{folder}{}",
            percent_encoding::utf8_percent_encode(name, IN_A_URL)
        )),
        false => Some(format!("{folder}{name}")),
    };
    let usable = listings.filter(|listing| listing.api.parse().is_ok_and(|api| API.runs(api)));
    let offers = usable.filter_map(
        |Listing {
             terms,
             file,
             size,
             sha256,
             picture,
             ..
         }| {
            let files = Files::Listed {
                place: beside(&file)?,
                size,
                sha256,
                picture: picture.as_deref().and_then(beside),
            };
            Some(Offer {
                terms,
                files,
                source: None,
            })
        },
    );
    Ok(offers.collect())
}

const IN_A_URL: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_');
