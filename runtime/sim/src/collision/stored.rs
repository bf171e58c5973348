//! What is stored of collision. The solids themselves are built again from the objects.

use serde::{Deserialize, Serialize};

use super::Collision;
use crate::save::part::StoredPart;
use crate::save::replication::{CellReader, CellWriter};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredCollision {
    are_solids_stale: bool,
}

impl From<&Collision> for StoredCollision {
    fn from(state: &Collision) -> Self {
        Self {
            are_solids_stale: state.is_stale,
        }
    }
}

impl From<&StoredCollision> for Collision {
    fn from(stored: &StoredCollision) -> Self {
        Self {
            is_stale: stored.are_solids_stale,
            solids: Default::default(),
        }
    }
}

impl StoredPart for StoredCollision {
    fn is_valid(&self) -> bool {
        true
    }

    fn send(&self, _: &mut CellWriter) {}

    fn receive(_: &mut CellReader) -> Option<Self> {
        Some(Self {
            are_solids_stale: false,
        })
    }
}
