//! All that an index and its website show of one zip.

use std::io::{Cursor, Read};
use std::sync::Arc;
use std::time::SystemTime;

use content::{Problems, english};
use serde::{Deserialize, Serialize};

use crate::install::describe;
use crate::install::fetching::candidate::{VersionInfo, unzip};
use crate::install::fetching::index::{Blurb, Listing};
use crate::install::fetching::signed::signer_of;
use crate::install::installed_mods::Hash;
use crate::signing::signature::Signature;

const README_BYTES: u64 = 256 << 10;
const MOST_CHANGES: usize = 200;

/// What only a mod's own page has.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct About {
    /// Markdown.
    pub readme: String,
    /// What it adds, and what it changes in other mods.
    pub changes: Vec<String>,
}

pub struct ListedZip {
    pub listing: Listing,
    pub about: About,
    pub picture: Option<Arc<[u8]>>,
}

/// In UTC, as RFC 3339 writes it, so that later times sort later.
pub fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

impl ListedZip {
    /// `file` is its name beside the index, or `None` for `ID-VERSION.zip`. `origin` is for messages.
    pub fn read(
        zip: &[u8],
        signature: Option<Signature>,
        (file, origin): (Option<&str>, &str),
        problems: &mut Problems,
    ) -> Option<Self> {
        let signer = problems.note(signer_of(zip, signature.as_ref(), origin))?;
        let package = unzip(zip, origin, problems)?;
        let manifest = &package.manifest;
        let file = file.map_or_else(
            || format!("{}-{}.zip", manifest.id, manifest.version),
            String::from,
        );
        let mut changes = Vec::from_iter(describe(&package).iter().map(|line| english(line)));
        if changes.len() > MOST_CHANGES {
            let more = changes.drain(MOST_CHANGES..).len();
            changes.push(format!("and {more} more"));
        }
        let listing = Listing {
            picture: package.picture().map(|_| format!("{file}.png")),
            terms: VersionInfo::from(manifest),
            blurb: Blurb {
                published: now(),
                ..Blurb::of(&package)
            },
            api: manifest.api.to_string(),
            file,
            size: zip.len() as u64,
            sha256: Hash::of([zip]),
            key: signer.map(|signer| signer.key),
            signature,
        };
        Some(Self {
            listing,
            about: About {
                readme: readme(zip).unwrap_or_default(),
                changes,
            },
            picture: package.picture(),
        })
    }
}

/// The one beside the mod's manifest.
fn readme(zip: &[u8]) -> Option<String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).ok()?;
    let names = Vec::from_iter(zip.file_names().map(str::to_lowercase));
    let tops = names
        .iter()
        .filter_map(|name| name.strip_suffix(content::MANIFEST_FILE));
    let top = tops.min_by_key(|top| top.len())?;
    let wanted =
        ["readme.md", "readme.markdown", "readme.txt", "readme"].map(|name| format!("{top}{name}"));
    let place = wanted
        .iter()
        .find_map(|wanted| names.iter().position(|name| name == wanted))?;
    let mut bytes = Vec::new();
    zip.by_index(place)
        .ok()?
        .take(README_BYTES)
        .read_to_end(&mut bytes)
        .ok()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    Some(match bytes.len() as u64 {
        README_BYTES => format!("{text}\n\nThe rest is in the zip."),
        _ => text.into_owned(),
    })
}
