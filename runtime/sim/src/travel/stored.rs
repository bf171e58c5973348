//! What is stored of travel.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::ModId;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Departure, Refusal, Travel};
use crate::mods::command::short;
use crate::save::part::StoredPart;
use crate::save::replication::{CellReader, CellWriter};
use crate::world::object::ObjectId;
use crate::world::tick::Tick;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StoredTravel {
    pub ticks_elsewhere: u64,
    pub first_id: ObjectId,
    pub journeys: u32,
    pub arrived: Option<Tick>,
    pub departure: Option<Departure>,
    pub refusal: Option<Refusal>,
    pub luggage: BTreeMap<ModId, Arc<ByteBuf>>,
}

impl From<&Travel> for StoredTravel {
    fn from(state: &Travel) -> Self {
        Self {
            ticks_elsewhere: state.ticks_elsewhere,
            first_id: state.first_id,
            journeys: state.journeys,
            arrived: state.arrived,
            departure: state.departure.clone(),
            refusal: state.refusal.clone(),
            luggage: state.luggage.clone(),
        }
    }
}

impl From<&StoredTravel> for Travel {
    fn from(stored: &StoredTravel) -> Self {
        Self {
            ticks_elsewhere: stored.ticks_elsewhere,
            first_id: stored.first_id,
            journeys: stored.journeys,
            arrived: stored.arrived,
            departure: stored.departure.clone(),
            refusal: stored.refusal.clone(),
            luggage: stored.luggage.clone(),
        }
    }
}

impl StoredPart for StoredTravel {
    fn is_valid(&self) -> bool {
        self.ticks_elsewhere < u64::MAX / 4
            && self.first_id.0 <= u32::MAX / 2
            && self
                .departure
                .iter()
                .all(|departure| short(&departure.room).is_ok())
    }

    /// Only mods' code reads their luggage.
    fn send(&self, cells: &mut CellWriter) {
        cells.write(&Self {
            luggage: BTreeMap::new(),
            ..self.clone()
        });
    }

    fn receive(cells: &mut CellReader) -> Option<Self> {
        cells.read()
    }
}
