//! A kind that is another, with changes. Its file says `like`.

use std::sync::Arc;

use crate::diagnostics::problem::Problem;
use crate::patching::patch::{Author, Patch};
use crate::syntax::source::Source;

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    /// Its target is the kind that this is like.
    pub patch: Arc<Patch>,
    pub was: Vec<String>,
}

impl Variant {
    pub fn read(source: &Source, author: Author) -> Result<Self, Problem> {
        let top = source.top();
        Ok(Self {
            patch: Arc::new(Patch::read_variant(top, author)?),
            was: top.get("was").map_or(Ok(Vec::new()), |was| was.read())?,
        })
    }
}
