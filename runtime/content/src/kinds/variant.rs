//! A kind that is another with its own name, size and defaults. Its file says `like`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::kind::Kind;
use crate::diagnostics::problem::Problems;
use crate::ids::KindId;
use crate::syntax::source::Source;
use crate::values::property::Literal;
use crate::values::quantity::Size;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Variant {
    pub like: KindId,
    name: String,
    #[serde(default)]
    pub was: Vec<String>,
    #[serde(default)]
    doc: Option<String>,
    #[serde(default)]
    size: Option<Size>,
    #[serde(default)]
    props: BTreeMap<String, Literal>,
}

impl Variant {
    /// The kind `id`, given the one that it is like.
    pub fn of(&self, model: &Kind, id: &KindId, source: &Source, problems: &mut Problems) -> Kind {
        let mut kind = Kind {
            id: id.clone(),
            name: self.name.clone(),
            was: self.was.clone(),
            doc: self.doc.as_ref().unwrap_or(&model.doc).clone(),
            usual_size: self.size.unwrap_or(model.usual_size),
            ..model.clone()
        };
        let spot = source.top().field("props");
        kind.patch(&id.owner(), &self.props, spot, problems);
        kind
    }
}
