//! What takes up space: solids, terrain and water, and how a body stands and slides among them.

pub(crate) mod character;
pub(crate) mod colliders;
pub(crate) mod contact;
pub(crate) mod contact_query;
pub(crate) mod depenetration;
pub(crate) mod floors;
pub(crate) mod shapes;
pub(crate) mod solids;
pub(crate) mod terrain;
pub(crate) mod updates;
pub(crate) mod walker;
pub(crate) mod water;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::world::object::ObjectId;
use solids::Solids;

/// Nothing of it is stored: the solids follow from the objects.
#[derive(Clone, Default)]
pub struct Collision {
    pub solids: Arc<Solids>,
    /// The objects that have come, gone or moved since `solids` was brought up to date.
    pub(crate) changed: BTreeSet<ObjectId>,
}
