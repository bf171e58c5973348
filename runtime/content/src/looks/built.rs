//! What the forge has built of a mod's models and motions, or will build when it is asked.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::model::Model;
use super::motion::Motion;
use crate::diagnostics::problem::{Problem, Problems};

/// Built when it is first used.
pub type Deferred<T> = LazyLock<Result<T, Problem>, Box<dyn FnOnce() -> Result<T, Problem> + Send>>;

/// A glTF file's animations, in the file's order.
pub type NamedMotions = Vec<(String, Arc<Motion>)>;

/// One mod's models and motions, by name.
#[derive(Debug, Default)]
pub struct BuiltAssets {
    /// From recipes. `None` is one that can't be built.
    pub models: BTreeMap<String, Option<Arc<Model>>>,
    pub motions: BTreeMap<String, Option<Arc<Motion>>>,
    /// Why those can't be built.
    pub errors: Problems,
    /// Each `mod:name` that a model is painted with, and what to say if there is no such material.
    pub materials: Vec<(String, Problem)>,
    /// The glTF files in `models`.
    pub imported_models: BTreeMap<String, Deferred<Arc<Model>>>,
    /// The animations of those, and of the glTF files in `clips`.
    pub model_animations: BTreeMap<String, Deferred<NamedMotions>>,
    pub clip_animations: BTreeMap<String, Deferred<NamedMotions>>,
}
