//! One running copy of a mod, in a store of its own.

use std::sync::Arc;

use content::ModId;
use sim::{Mod, Orders, Stop, World};
use wasmtime::{Store, Trap};

use crate::bindings::exports::nightfalls::api::guest::Guest;
use crate::bindings::{GameMod, GameModPre};
use crate::host::Host;

/// For each call: about one unit for each instruction.
const FUEL: u64 = 50_000_000;
/// The most that a mod can hand over at once, its saved state included.
const HANDOVER_BYTES: usize = 16 << 20;

pub(crate) struct Instance {
    id: ModId,
    ready: GameModPre<Host>,
    /// `None` until it is started or loaded, and after any failure, which poisons a store.
    live: Option<(Store<Host>, GameMod)>,
}

impl Instance {
    pub fn new(id: ModId, ready: GameModPre<Host>) -> Self {
        Self {
            id,
            ready,
            live: None,
        }
    }

    /// Instantiating runs the mod's code too, so it is on the same budget as a call.
    fn begin(&mut self) -> Result<(), Stop> {
        let mut store = Store::new(self.ready.engine(), Host::new(self.id.clone()));
        store.limiter(|host| host);
        store.set_hostcall_fuel(HANDOVER_BYTES);
        store.set_fuel(FUEL).map_err(explain)?;
        let bindings = self.ready.instantiate(&mut store).map_err(explain)?;
        self.live = Some((store, bindings));
        Ok(())
    }

    fn call<T>(
        &mut self,
        world: Option<&Arc<World>>,
        call: impl FnOnce(&Guest, &mut Store<Host>) -> wasmtime::Result<T>,
    ) -> Result<(T, Orders), Stop> {
        let (mut store, bindings) = self
            .live
            .take()
            .ok_or_else(|| Stop("isn't running".into()))?;
        store.set_fuel(FUEL).map_err(explain)?;
        store.data_mut().begin_call(world);
        let answer = call(bindings.nightfalls_api_guest(), &mut store).map_err(explain)?;
        let orders = store.data_mut().end_call();
        self.live = Some((store, bindings));
        Ok((answer, orders))
    }
}

impl Mod for Instance {
    fn id(&self) -> &ModId {
        &self.id
    }

    fn start(&mut self, world: &Arc<World>) -> Result<Orders, Stop> {
        self.begin()?;
        Ok(self
            .call(Some(world), |guest, store| guest.call_start(store))?
            .1)
    }

    fn tick(&mut self, world: &Arc<World>) -> Result<Orders, Stop> {
        Ok(self
            .call(Some(world), |guest, store| guest.call_tick(store))?
            .1)
    }

    fn save(&mut self) -> Result<Vec<u8>, Stop> {
        Ok(self.call(None, |guest, store| guest.call_save(store))?.0)
    }

    fn load(&mut self, state: &[u8]) -> Result<(), Stop> {
        self.begin()?;
        self.call(None, |guest, store| guest.call_load(store, state))?;
        Ok(())
    }
}

fn explain(error: wasmtime::Error) -> Stop {
    if let Some(stop) = error.downcast_ref::<Stop>() {
        return stop.clone();
    }
    Stop(match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => "ran too long in one call, as an endless loop does".into(),
        Some(Trap::StackOverflow) => "overflowed its stack, as endless recursion does".into(),
        _ => format!("crashed: {}", error.root_cause()),
    })
}
