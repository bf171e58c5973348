//! A file in a mod's `models`, `clips`, `textures` or `sounds`. The forge reads it.

use std::collections::BTreeMap;

use super::gltf_outline::GltfOutline;
use crate::diagnostics::problem::Problems;
use crate::syntax::source::Source;
use crate::system::file_bytes::FileBytes;

#[derive(Clone, Debug)]
pub struct Asset {
    /// For messages.
    pub path: String,
    /// Its key among its mod's files.
    pub(crate) key: String,
    pub bytes: FileBytes,
    /// Of a glTF file.
    pub outline: Option<GltfOutline>,
    /// By the URIs in that outline.
    pub side_files: BTreeMap<String, SideFile>,
}

/// A buffer or a picture that a glTF file keeps in another file.
#[derive(Clone, Debug)]
pub enum SideFile {
    /// With its key among the mod's files.
    Found(String, FileBytes),
    Missing,
    OutsideTheMod,
}

impl Asset {
    pub fn is_recipe(&self) -> bool {
        self.key.ends_with(".ron")
    }

    pub fn is_in_clips(&self) -> bool {
        self.key.starts_with(super::files::CLIPS.0)
    }

    /// Whether it is a glTF file with something to show.
    pub fn has_meshes(&self) -> bool {
        (self.outline.as_ref()).is_some_and(|outline| outline.has_meshes)
    }

    pub fn has_animations(&self) -> bool {
        (self.outline.as_ref()).is_some_and(|outline| outline.has_animations)
    }

    /// Its text, if it is a recipe.
    pub fn source(&self, problems: &mut Problems) -> Option<Source> {
        Source::parse(self.path.clone(), &self.bytes, problems)
    }

    /// Its own key among its mod's files, and those of its side files.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        let sides = self.side_files.values().filter_map(|side| match side {
            SideFile::Found(key, _) => Some(key.as_str()),
            SideFile::Missing | SideFile::OutsideTheMod => None,
        });
        [self.key.as_str()].into_iter().chain(sides)
    }
}
