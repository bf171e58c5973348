//! What the forge has built of a mod's models and motions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::model::Model;
use super::motion::Motion;
use crate::diagnostics::problem::{Problem, Problems};

/// One mod's models and motions, by name. `None` is one that can't be built.
#[derive(Debug, Default)]
pub struct BuiltAssets {
    pub models: BTreeMap<String, Option<Arc<Model>>>,
    pub motions: BTreeMap<String, Option<Arc<Motion>>>,
    /// Why those can't be built.
    pub errors: Problems,
    /// Each `mod:name` that a model is painted with, and what to say if there is no such material.
    pub materials: Vec<(String, Problem)>,
}
