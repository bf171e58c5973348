//! An index: a folder of zips and one JSON file that lists them, which any web host can serve.

use std::sync::Arc;

use content::{API, Package, Problem, Problems, limits};
use serde::{Deserialize, Serialize};

use super::candidate::{Candidate, Files, VersionInfo};
use super::download::{fetch, is_url};
use super::provenance::{Provenance, index_address};
use crate::install::installed_mods::Hash;
use crate::install::installer::InstallHooks;
use crate::signing::key::AuthorKey;
use crate::signing::signature::Signature;
use crate::sources::embedded;

pub(crate) const FORMAT: u32 = 1;

pub const INDEX_FILE: &str = "index.json";

#[derive(Serialize, Deserialize)]
pub(crate) struct Index<T> {
    pub format: u32,
    pub mods: Vec<T>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Listing {
    #[serde(flatten)]
    pub terms: VersionInfo,
    #[serde(flatten)]
    pub blurb: Blurb,
    pub api: String,
    /// The zip's name, beside the index's file.
    pub file: String,
    pub size: u64,
    pub(crate) sha256: Hash,
    /// Likewise a name.
    #[serde(default)]
    pub picture: Option<String>,
    /// For other programs. The game takes the key from the signature.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<AuthorKey>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signature: Option<Signature>,
}

impl Listing {
    pub fn is_of_the_same_zip(&self, other: &Self) -> bool {
        self.sha256 == other.sha256
    }
}

/// What helps a player to choose a mod. Nothing depends on it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Blurb {
    pub authors: Vec<String>,
    pub tags: Vec<String>,
    pub license: String,
    /// The first few, by name.
    pub rooms: Vec<RoomName>,
    /// When it was first listed, as RFC 3339 writes it. Empty if that isn't known.
    pub published: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomName {
    pub name: String,
    /// What players see.
    pub title: String,
}

impl Blurb {
    const MOST_ROOMS: usize = 16;

    pub(crate) fn of(package: &Package) -> Self {
        let rooms = package
            .room_names()
            .take(Self::MOST_ROOMS)
            .map(|name| RoomName {
                name: name.clone(),
                title: content::brief(&package.room_title(name), 60),
            });
        let manifest = &package.manifest;
        Self {
            authors: manifest.authors.clone(),
            tags: manifest.tags.clone(),
            license: manifest.license.clone(),
            rooms: rooms.collect(),
            published: String::new(),
        }
    }

    /// The date on which it was published.
    pub fn day(&self) -> &str {
        self.published
            .get(..10)
            .filter(|day| {
                day.bytes()
                    .all(|byte| byte.is_ascii_digit() || byte == b'-')
            })
            .unwrap_or_default()
    }
}

/// JSON, with or without a byte-order mark.
pub(crate) fn parse<T: serde::de::DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json))
}

/// The examples that ship inside the program.
pub(crate) fn embedded() -> impl Iterator<Item = Candidate> {
    let packages =
        embedded::examples().filter_map(|files| Package::read(files, &mut Problems::ignored()));
    packages.map(|package| Candidate::of(Arc::new(package), Provenance::Examples))
}

/// `place` is the URL or path of an index's folder, or of its file. Versions that this game can't
/// run, or can't understand, are passed over.
pub(crate) fn read(place: &str, helpers: &InstallHooks) -> Result<Vec<Candidate>, Problem> {
    let (folder, file) = match place.strip_suffix(".json") {
        Some(stem) => (
            &place[..stem.rfind(['/', '\\']).map_or(0, |slash| slash + 1)],
            place.into(),
        ),
        None => (&*format!("{}/", place.trim_end_matches('/')), None),
    };
    let file = file.map_or_else(|| format!("{folder}{INDEX_FILE}"), String::from);
    let json = fetch(&file, limits::TEXT_BYTES, &helpers.progress)?;
    let index: Index<serde_json::Value> = parse(&json).map_err(|error| {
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
        true => Some(format!("{folder}{}", in_a_url(name))),
        false => Some(format!("{folder}{name}")),
    };
    let source = Provenance::Index(index_address(place));
    let usable = listings.filter(|listing| listing.api.parse().is_ok_and(|api| API.runs(api)));
    let offers = usable.filter_map(
        |Listing {
             terms,
             file,
             size,
             sha256,
             picture,
             blurb,
             signature,
             ..
         }| {
            let signer = signature
                .as_ref()
                .map(|signature| signature.claimed().clone());
            let files = Files::Listed {
                signature,
                blurb,
                place: beside(&file)?,
                size,
                sha256,
                picture: picture.as_deref().and_then(beside),
            };
            Some(Candidate {
                terms,
                files,
                source: source.clone(),
                signer,
            })
        },
    );
    Ok(offers.collect())
}

/// A file's name, as one part of a URL's path.
pub(crate) fn in_a_url(name: &str) -> String {
    const ESCAPED: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC
        .remove(b'-')
        .remove(b'.')
        .remove(b'_');
    percent_encoding::utf8_percent_encode(name, ESCAPED).to_string()
}
