//! What takes up space: solids, terrain and water, and how a body stands and slides among them.

pub(crate) mod character;
pub(crate) mod colliders;
pub(crate) mod depenetration;
pub(crate) mod solids;
pub(crate) mod stored;
pub(crate) mod terrain;
pub(crate) mod water;

use std::sync::Arc;

use serde::Serialize;

use solids::Solids;

#[derive(Clone, Default, Serialize)]
pub struct Collision {
    #[serde(skip)]
    pub solids: Arc<Solids>,
    /// The solids are built again when the next tick begins, once for any number of changes.
    pub(crate) is_stale: bool,
}
