//! The game's side of one mod's store: what the mod may see in this call, and what it has spent.

use std::sync::Arc;

use content::ModId;
use sim::{Order, Orders, Stop, World};
use wasmtime::{ResourceLimiter, Result};

/// Fuel doesn't count the game's work for a mod, so it has this budget for each call: about one
/// unit for each object that a query looks at.
const WORK: usize = 5_000_000;
/// What any call into the game costs, however little it asks.
const WORK_PER_CALL: usize = 20;
const MEMORY_BYTES: usize = 256 << 20;
const TABLE_ELEMENTS: usize = 100_000;

pub(crate) struct Host {
    pub id: ModId,
    world: Option<Arc<World>>,
    orders: Orders,
    work_left: usize,
}

impl Host {
    pub fn new(id: ModId) -> Self {
        Self {
            id,
            world: None,
            orders: Orders::default(),
            work_left: WORK,
        }
    }

    pub fn begin_call(&mut self, world: Option<&Arc<World>>) {
        self.world = world.cloned();
        self.work_left = WORK;
    }

    pub fn end_call(&mut self) -> Orders {
        self.world = None;
        std::mem::take(&mut self.orders)
    }

    pub fn charge(&mut self, work: usize) -> Result<()> {
        let left = self.work_left.checked_sub(work + WORK_PER_CALL);
        self.work_left =
            left.ok_or_else(|| Stop("asked too much of the game in one call".into()))?;
        Ok(())
    }

    /// The world, for a query that costs `work`.
    pub fn world(&mut self, work: usize) -> Result<&World> {
        self.charge(work)?;
        let out_of_reach = || Stop("used the world while it was saving or loading".into());
        Ok(self.world.as_deref().ok_or_else(out_of_reach)?)
    }

    pub fn give(&mut self, order: Order) -> Result<()> {
        self.world(0)?;
        Ok(self.orders.give(order)?)
    }
}

/// Rather than `StoreLimits`, so that the fault says which limit was passed.
impl ResourceLimiter for Host {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > MEMORY_BYTES {
            let cause = format!("needed more than {} MiB of memory", MEMORY_BYTES >> 20);
            return Err(Stop(cause).into());
        }
        Ok(true)
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > TABLE_ELEMENTS {
            return Err(Stop(format!("needed a table of over {TABLE_ELEMENTS} entries")).into());
        }
        Ok(true)
    }

    fn instances(&self) -> usize {
        16
    }

    fn tables(&self) -> usize {
        8
    }

    fn memories(&self) -> usize {
        1
    }
}
