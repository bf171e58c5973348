//! What each subject's stored state does for itself.
//!
//! Saves hold stored types by their fields' names, so a name never changes or goes, and a new field
//! needs `#[serde(default)]`. Plain records that never change once made, such as a `Hit` or a `Toast`,
//! are stored as they are, and the same holds for them.

use glam::Vec3;

use super::replication::{CellReader, CellWriter};
use crate::mods::command::in_the_world;

pub(crate) trait StoredPart: Sized {
    /// Whether play could have led to it. It is held to the limits on mods' commands, so to tighten
    /// one of those is to refuse saves that were valid.
    fn is_valid(&self) -> bool;

    /// Writes what a guest needs of it.
    fn send(&self, cells: &mut CellWriter);

    /// Reads the same, in the same order.
    fn receive(cells: &mut CellReader) -> Option<Self>;
}

/// Whether an object could be at `at`. A copy of a prefab at the world's edge has parts beyond it.
pub(crate) fn is_plausible(at: Vec3) -> bool {
    in_the_world(at / 4.0).is_ok()
}
