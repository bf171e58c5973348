//! The game's side of one mod's store: what the mod may see in this call, and what it has spent.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{Kind, ModId};
use glam::{Vec2, Vec3};
use sim::{Call, Command, CommandBuffer, ModError, ObjectId, World};
use wasmtime::{ResourceLimiter, Result};

use crate::luau::sources::Sources;

/// Fuel doesn't count the game's work for a mod, so it has this budget for each call: about one
/// unit for each number that a query gives.
const WORK: usize = 5_000_000;
/// What any call into the game costs, however little it asks.
const WORK_PER_CALL: usize = 20;
const WORK_PER_SPAWN: usize = 100;
/// In one call: enough for one about each hit of the busiest tick.
const MOST_LOG_LINES: usize = 20_000;
/// The most that a mod can have.
pub const MEMORY_BYTES: usize = 256 << 20;
const TABLE_ELEMENTS: usize = 100_000;

pub(crate) struct Host {
    pub id: ModId,
    /// `None` while it saves or loads.
    seen: Option<(Arc<World>, Call)>,
    /// While it loads what another of its versions saved.
    pub saved_by: Option<String>,
    orders: CommandBuffer,
    work_left: usize,
    /// This call's lines.
    pub log: Vec<String>,
    /// Bytes.
    pub memory: usize,
    /// All that this call has been given.
    pub fuel: u64,
    /// A script mod's, and the names of those that it has been given the fuel to compile.
    pub sources: Option<Arc<Sources>>,
    pub scripts_read: BTreeSet<String>,
    /// Whether this call has been given the fuel for a script's state.
    pub has_state_fuel: bool,
    /// The keys of its storage that it has read in this call.
    pub storage_reads: BTreeSet<String>,
}

fn out_of_reach() -> ModError {
    ModError("used the world while it was saving or loading".into())
}

impl Host {
    pub fn new(id: ModId) -> Self {
        Self {
            orders: CommandBuffer::by(id.clone()),
            id,
            seen: None,
            saved_by: None,
            work_left: WORK,
            log: Vec::new(),
            memory: 0,
            fuel: 0,
            sources: None,
            scripts_read: BTreeSet::new(),
            has_state_fuel: false,
            storage_reads: BTreeSet::new(),
        }
    }

    pub fn begin_call(&mut self, seen: Option<(Arc<World>, Call)>) {
        self.seen = seen;
        self.work_left = WORK;
        self.has_state_fuel = false;
    }

    pub fn end_call(&mut self) -> CommandBuffer {
        (self.seen, self.saved_by) = (None, None);
        std::mem::replace(&mut self.orders, CommandBuffer::by(self.id.clone()))
    }

    pub fn call(&self) -> Result<Call> {
        Ok(self.seen.as_ref().ok_or_else(out_of_reach)?.1)
    }

    pub fn charge(&mut self, work: usize) -> Result<()> {
        let left = self.work_left.checked_sub(work + WORK_PER_CALL);
        self.work_left =
            left.ok_or_else(|| ModError("asked too much of the game in one call".into()))?;
        Ok(())
    }

    /// The world, for a query that costs `work`.
    pub fn world(&mut self, work: usize) -> Result<&World> {
        self.charge(work)?;
        Ok(&self.seen.as_ref().ok_or_else(out_of_reach)?.0)
    }

    /// The world, for a query about a `name` that the mod has handed over.
    pub fn world_for(&mut self, name: &str) -> Result<&World> {
        sim::short(name)?;
        self.world(name.len())
    }

    pub fn kind_named(&mut self, name: &str) -> Result<Arc<Kind>> {
        let id = self.id.clone();
        Ok(self.world_for(name)?.kind(name, &id)?.clone())
    }

    pub fn give(&mut self, order: Command) -> Result<()> {
        self.charge(0)?;
        let (world, _) = self.seen.as_ref().ok_or_else(out_of_reach)?;
        Ok(self.orders.give(order, world)?)
    }

    /// The world, for a query that costs `work`, and this call's commands.
    pub fn world_and_orders(&mut self, work: usize) -> Result<(&World, &mut CommandBuffer)> {
        self.charge(work)?;
        let (world, _) = self.seen.as_ref().ok_or_else(out_of_reach)?;
        Ok((world, &mut self.orders))
    }

    /// The x and z of each corner of a way for a body to `goal`.
    pub fn find_path(&mut self, body: ObjectId, goal: Vec3) -> Result<Vec<Vec2>> {
        let (world, _) = self.seen.as_ref().ok_or_else(out_of_reach)?;
        Ok(self.orders.path(world, body, goal))
    }

    /// Gives an order that makes an object, and says what its id will be.
    pub fn make(&mut self, order: Command) -> Result<u32> {
        self.charge(WORK_PER_SPAWN)?;
        let (world, _) = self.seen.as_ref().ok_or_else(out_of_reach)?;
        let id = self.orders.next_id(world);
        self.give(order).map(|()| id.0)
    }

    pub fn note(&mut self, line: String) -> Result<()> {
        self.log.push(line);
        Ok(sim::ensure(self.log.len() <= MOST_LOG_LINES, || {
            format!("logged more than {MOST_LOG_LINES} lines in one call")
        })?)
    }
}

/// Rather than `StoreLimits`, so that the fault says which limit was passed.
impl ResourceLimiter for Host {
    fn memory_growing(&mut self, now: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        // Exceptions are kept in a heap of their own, which counts too.
        let desired = self.memory.saturating_add(desired - now);
        if desired > MEMORY_BYTES {
            let cause = format!("needed more than {} MiB of memory", MEMORY_BYTES >> 20);
            return Err(ModError(cause).into());
        }
        self.memory = desired;
        Ok(true)
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > TABLE_ELEMENTS {
            return Err(
                ModError(format!("needed a table of over {TABLE_ELEMENTS} entries")).into(),
            );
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
