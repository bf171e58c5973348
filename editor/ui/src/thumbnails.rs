//! The palette's pictures of kinds. The editor's window draws them.

use std::collections::{BTreeMap, BTreeSet};

use content::KindId;
use egui::TextureId;

#[derive(Default)]
pub struct Thumbnails {
    textures: BTreeMap<KindId, TextureId>,
    /// The kinds whose pictures are from before an edit.
    stale: BTreeSet<KindId>,
}

impl Thumbnails {
    pub(crate) fn get(&self, kind: &KindId) -> Option<TextureId> {
        self.textures.get(kind).copied()
    }

    /// Those of the kinds that `have_changed`. Each is still shown until its successor is ready.
    pub(crate) fn outdate(&mut self, have_changed: impl Fn(&KindId) -> bool) {
        self.stale
            .extend(self.textures.keys().filter(|id| have_changed(id)).cloned());
    }

    /// Whether this kind has no picture, or a stale one.
    pub fn is_wanted(&self, kind: &KindId) -> bool {
        !self.textures.contains_key(kind) || self.stale.contains(kind)
    }

    /// The kind is being drawn as it is now.
    pub fn begin(&mut self, kind: &KindId) {
        self.stale.remove(kind);
    }

    pub fn insert(&mut self, kind: KindId, texture: TextureId) {
        self.textures.insert(kind, texture);
    }
}
