//! The little that has to be known of a glTF file to read its mod. The forge reads the rest.

use std::borrow::Cow;
use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::art_names::folded;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GltfOutline {
    /// The URIs of the buffers and images that are in other files.
    pub side_files: BTreeSet<String>,
    pub has_meshes: bool,
    pub has_animations: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document<'a> {
    #[serde(borrow)]
    buffers: Vec<Linked<'a>>,
    images: Vec<Linked<'a>>,
    meshes: Vec<IgnoredAny>,
    animations: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Linked<'a> {
    #[serde(borrow, default)]
    uri: Cow<'a, str>,
}

impl GltfOutline {
    /// A file that can't be read is taken to have meshes, so that the forge says what is wrong with it.
    pub fn of(bytes: &[u8]) -> Self {
        let read = json_of(bytes).and_then(|json| serde_json::from_slice::<Document>(json).ok());
        let links = read
            .iter()
            .flat_map(|read| read.buffers.iter().chain(&read.images));
        let uris = links.map(|link| &*link.uri);
        let uris = uris.filter(|uri| !uri.is_empty() && !uri.starts_with("data:"));
        Self {
            side_files: uris.map(String::from).collect(),
            has_meshes: read.as_ref().is_none_or(|read| !read.meshes.is_empty()),
            has_animations: read.is_some_and(|read| !read.animations.is_empty()),
        }
    }
}

impl GltfOutline {
    /// The path of each side file, from the folder of the glTF file.
    pub fn side_paths(&self) -> impl Iterator<Item = String> {
        self.side_files.iter().map(|uri| {
            percent_decode_str(uri)
                .decode_utf8_lossy()
                .replace('\\', "/")
        })
    }
}

/// A binary file has a header of 12 bytes, and then the length and the type of its first chunk.
fn json_of(bytes: &[u8]) -> Option<&[u8]> {
    if !bytes.starts_with(b"glTF") {
        return Some(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    }
    let length = u32::from_le_bytes(*bytes.get(12..)?.first_chunk()?);
    bytes.get(20..)?.get(..length as usize)
}

/// The path within its mod of what the file at `path` calls `uri`. `None` if that is outside the mod, or hidden.
pub(crate) fn side_file_path(path: &str, uri: &str) -> Option<String> {
    let uri = percent_decode_str(uri).decode_utf8_lossy();
    if uri.starts_with(['/', '\\']) || uri.contains(':') {
        return None;
    }
    let mut parts: Vec<_> = path.split('/').collect();
    parts.pop();
    for part in uri.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ if part.starts_with('.') => return None,
            _ => parts.push(part),
        }
    }
    Some(folded(&parts.join("/")))
}
