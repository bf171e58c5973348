//! One running copy of a mod, in a store of its own.

use std::sync::Arc;
use std::time::Instant;

use content::ModId;
use sim::{Call, CommandBuffer, Mod, ModError, ModMetrics, World};
use wasmtime::{Store, Trap};

use crate::bindings::exports::nightfalls::api::guest::Guest;
use crate::bindings::{GameMod, GameModPre};
use crate::host::Host;

/// For each call: about one unit for each instruction.
pub const FUEL: u64 = 50_000_000;
/// The most that a mod can hand over at once, its saved state included.
const HANDOVER_BYTES: usize = 16 << 20;

pub(crate) struct Instance {
    id: ModId,
    ready: GameModPre<Host>,
    /// `None` until it is started or loaded, and after any failure, which poisons a store.
    live: Option<(Store<Host>, GameMod)>,
    readings: ModMetrics,
}

impl Instance {
    pub fn new(id: ModId, ready: GameModPre<Host>) -> Self {
        Self {
            id,
            ready,
            live: None,
            readings: ModMetrics::default(),
        }
    }

    /// Instantiating runs the mod's code too, so it is on the same budget as a call.
    fn begin(&mut self) -> Result<(), ModError> {
        let mut store = Store::new(self.ready.engine(), Host::new(self.id.clone()));
        store.limiter(|host| host);
        store.set_hostcall_fuel(HANDOVER_BYTES);
        store.set_fuel(FUEL).map_err(explain)?;
        let bindings = self.ready.instantiate(&mut store).map_err(explain)?;
        self.live = Some((store, bindings));
        Ok(())
    }

    fn enter<T>(
        &mut self,
        seen: Option<(Arc<World>, Call)>,
        export: impl FnOnce(&Guest, &mut Store<Host>) -> wasmtime::Result<T>,
    ) -> Result<(T, CommandBuffer), ModError> {
        let began = Instant::now();
        let (mut store, bindings) =
            (self.live.take()).ok_or_else(|| ModError("isn't running".into()))?;
        store.set_fuel(FUEL).map_err(explain)?;
        store.data_mut().begin_call(seen);
        let answer = export(bindings.nightfalls_api_guest(), &mut store);

        self.readings.fuel += FUEL - store.get_fuel().unwrap_or(0);
        let host = store.data_mut();
        self.readings.log.append(&mut host.log);
        self.readings.memory = if answer.is_ok() { host.memory } else { 0 };
        self.readings.time += began.elapsed();
        let answer = (answer.map_err(explain)?, host.end_call());
        self.live = Some((store, bindings));
        Ok(answer)
    }
}

impl Mod for Instance {
    fn id(&self) -> &ModId {
        &self.id
    }

    fn call(&mut self, call: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError> {
        if call == Call::Start {
            self.begin()?;
        }
        let done = self.enter(Some((world.clone(), call)), |guest, store| match call {
            Call::Start => guest.call_start(store),
            Call::Alter => guest.call_alter(store),
            Call::Tick => guest.call_tick(store),
        });
        Ok(done?.1)
    }

    fn save(&mut self) -> Result<Vec<u8>, ModError> {
        Ok(self.enter(None, |guest, store| guest.call_save(store))?.0)
    }

    fn load(&mut self, state: &[u8], saved_by: Option<&str>) -> Result<(), ModError> {
        self.begin()?;
        self.enter(None, |guest, store| {
            store.data_mut().saved_by = saved_by.map(String::from);
            guest.call_load(store, state)
        })?;
        Ok(())
    }

    fn take_metrics(&mut self) -> ModMetrics {
        let fresh = ModMetrics {
            memory: self.readings.memory,
            ..ModMetrics::default()
        };
        std::mem::replace(&mut self.readings, fresh)
    }
}

fn explain(error: wasmtime::Error) -> ModError {
    if let Some(stop) = error.downcast_ref::<ModError>() {
        return stop.clone();
    }
    ModError(match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => "ran too long in one call, as an endless loop does".into(),
        Some(Trap::StackOverflow) => "overflowed its stack, as endless recursion does".into(),
        // wasmtime keeps this error's type to itself.
        None if error.root_cause().to_string().contains("too much data") => {
            format!(
                "handed the game more than {} MiB at once",
                HANDOVER_BYTES >> 20
            )
        }
        _ => format!("crashed: {}", error.root_cause()),
    })
}
