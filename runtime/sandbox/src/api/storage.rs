//! `storage`: what a mod keeps from run to run.

use wasmtime::Result;

use crate::bindings::nightfalls::api::storage;
use crate::host::Host;

/// Bytes that cost one unit of work to copy.
pub(super) const BYTES_PER_UNIT: usize = 16;

impl storage::Host for Host {
    fn get(&mut self, key: String) -> Result<Option<Vec<u8>>> {
        sim::short(&key)?;
        let (world, orders) = self.world_and_orders(key.len())?;
        let value = orders.stored(&key, world).map(|value| value.to_vec());
        if let Some(value) = &value {
            self.storage_reads.insert(key);
            self.charge(value.len() / BYTES_PER_UNIT)?;
        }
        Ok(value)
    }

    fn set(&mut self, key: String, value: Option<Vec<u8>>) -> Result<()> {
        let work = key.len() + value.as_ref().map_or(0, Vec::len) / BYTES_PER_UNIT;
        let (world, orders) = self.world_and_orders(work)?;
        Ok(orders.store(key, value, world)?)
    }
}
