//! The kind that a glTF model is when no kind's file has its name.

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::art_names::stem;
use super::asset::Asset;
use super::files::MODELS;
use super::package::Package;
use crate::diagnostics::fix::quoted;
use crate::diagnostics::problem::{Problems, brief};
use crate::ids::KindId;
use crate::kinds::kind::Kind;
use crate::syntax::source::Source;

/// A kit has hundreds, so each is written when it is first asked for.
pub(crate) type ModelKind = OnceLock<Option<(Arc<Kind>, Source)>>;

impl Package {
    /// Its size isn't known until its model has been built.
    pub(crate) fn model_kind(&self, id: &KindId) -> Option<&(Arc<Kind>, Source)> {
        let made = self.model_kinds.get(id)?.get_or_init(|| {
            let source = self.model_kind_source(id, None)?;
            let mut kind = Kind::read(id.clone(), &source, &mut Problems::ignored())?;
            kind.is_sized_by_model = true;
            Some((kind.into(), source))
        });
        made.as_ref()
    }

    pub(crate) fn model_kind_source(&self, id: &KindId, size: Option<Vec3>) -> Option<Source> {
        let file = self.models.get(id.name())?;
        let (name, model) = (quoted(&title(file)), quoted(id.name()));
        let doc = quoted(&brief(&file.key, 200));
        let size = size.map_or(String::new(), |Vec3 { x, y, z }| {
            format!("\n    size: ({x}, {y}, {z}),")
        });
        let text = format!(
            "(\n    name: {name},\n    doc: {doc},{size}\n    solids: [(shape: Model({model}))],\n    look: (parts: [(shape: Model({model}))]),\n)\n"
        );
        Source::parse(file.path.clone(), text.as_bytes(), &mut Problems::ignored())
    }
}

/// `models/kit/wall_half.glb` is "Wall half". Sketchfab calls every file `scene`, so that goes by its folder.
fn title(file: &Asset) -> String {
    let own = match Vec::from_iter(stem(&file.key, MODELS.1).split('/'))[..] {
        [_, .., folder, "scene"] => folder,
        [.., own] => own,
        [] => "",
    };
    let words = brief(&own.replace(['_', '-'], " "), 64);
    let mut letters = words.trim().chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).collect()
}
