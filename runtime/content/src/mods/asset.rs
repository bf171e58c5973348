//! A file in a mod's `models`, `clips`, `textures` or `sounds`. The forge reads it.

use std::sync::Arc;

use crate::diagnostics::problem::Problems;
use crate::syntax::source::Source;

#[derive(Clone, Debug)]
pub struct Asset {
    /// For messages.
    pub path: String,
    pub bytes: Arc<[u8]>,
}

impl Asset {
    pub fn is_recipe(&self) -> bool {
        self.path.to_ascii_lowercase().ends_with(".ron")
    }

    /// Its text, if it is a recipe.
    pub fn source(&self, problems: &mut Problems) -> Option<Source> {
        Source::parse(self.path.clone(), &self.bytes, problems)
    }
}
