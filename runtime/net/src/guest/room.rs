//! What a guest has of one epoch: the room that it was welcomed to, and that room's cells.

use playthrough::Setup;
use sim::{Cells, Sim};

use super::replica::Replica;
use crate::protocol::packets::{Changes, Update};
use crate::protocol::transfers::MOST_BYTES;

#[derive(Default)]
pub(super) struct Room {
    pub epoch: u32,
    /// `None` until the guest has loaded it.
    pub setup: Option<Setup>,
    cells: Cells,
    pub version: u64,
    /// `None` until the host has given the guest a seat.
    pub replica: Option<Replica>,
}

impl Room {
    pub fn of(epoch: u32) -> Self {
        Self {
            epoch,
            ..Self::default()
        }
    }

    /// `None` if it is passed over.
    pub fn update(
        &mut self,
        Update {
            epoch,
            seat,
            played,
            changes,
        }: Update,
    ) -> Option<()> {
        let Changes {
            since,
            version,
            cells,
        } = changes;
        let setup = self
            .setup
            .as_ref()
            .filter(|_| epoch == self.epoch && (since..=version).contains(&self.version))?;
        if since == 0 {
            self.cells.clear();
        }
        for (name, bytes) in cells {
            match bytes {
                Some(bytes) => self.cells.insert(name, bytes),
                None => self.cells.remove(&name),
            };
        }
        self.version = version;
        if self
            .cells
            .values()
            .map(|bytes| size_of_val(bytes) + bytes.len())
            .sum::<usize>()
            > MOST_BYTES
        {
            (self.cells, self.version) = (Cells::new(), 0);
        }
        let before = self.replica.as_ref().map(|replica| &replica.told);
        let told = Sim::of_cells(
            &self.cells,
            &setup.layout,
            setup.catalogue.clone(),
            &setup.cache,
            before,
        )?;
        told.world().players.get(seat)?;
        match &mut self.replica {
            Some(replica) => replica.correct(told, seat, played),
            None => self.replica = Some(Replica::new(told, seat)),
        }
        Some(())
    }
}
