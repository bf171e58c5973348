//! The world's cells, each with the version at which it last changed.

use std::collections::BTreeMap;

use sim::{Cell, Cells};

use crate::protocol::packets::Changes;

/// Versions for which a cell that has gone is remembered: a minute's worth. A guest who is farther
/// behind is sent everything.
const MEMORY: u64 = 900;

#[derive(Default)]
pub(super) struct CellVersions {
    cells: BTreeMap<Cell, (u64, Option<Vec<u8>>)>,
    pub version: u64,
}

impl CellVersions {
    /// If nothing has changed, neither does the version.
    pub fn follow(&mut self, mut now: Cells) {
        let (next, mut has_changed) = (self.version + 1, false);
        self.cells.retain(|name, (version, bytes)| {
            let fresh = now.remove(name);
            if fresh != *bytes {
                (*version, *bytes, has_changed) = (next, fresh, true);
            }
            bytes.is_some() || *version + MEMORY >= next
        });
        self.version += u64::from(has_changed || !now.is_empty());
        self.cells.extend(
            now.into_iter()
                .map(|(name, bytes)| (name, (next, Some(bytes)))),
        );
    }

    /// For a guest who says that they have the version `known`.
    pub fn changes(&self, known: u64) -> Changes {
        let is_remembered = self
            .version
            .checked_sub(known)
            .is_some_and(|behind| behind < MEMORY);
        let since = if is_remembered { known } else { 0 };
        let newer = self
            .cells
            .iter()
            .filter(|(_, (version, _))| *version > since);
        Changes {
            since,
            version: self.version,
            cells: newer
                .map(|(name, (_, bytes))| (*name, bytes.clone()))
                .collect(),
        }
    }
}
