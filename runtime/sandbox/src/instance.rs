//! One running copy of a mod, in a store of its own.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use content::ModId;
use sim::{Call, CommandBuffer, Image, Mod, ModError, ModMetrics, World};
use wasmtime::{Engine, Store, Trap, component};

use crate::bindings::exports::nightfalls::api::guest::Guest;
use crate::bindings::{GameMod, GameModPre};
use crate::host::Host;
use crate::luau::script::Script;

/// For each call: about one unit for each instruction.
pub const FUEL: u64 = 50_000_000;
/// The same for `start`, in which a script may build a whole level.
const START_FUEL: u64 = 10 * FUEL;
/// The most that a mod can hand over at once, its saved state included.
pub(crate) const HANDOVER_BYTES: usize = 16 << 20;

pub(crate) struct Instance {
    id: ModId,
    ready: GameModPre<Host>,
    /// There if the component is the interpreter.
    script: Option<Script>,
    /// `None` until it is started or loaded, and after any failure, which poisons a store.
    live: Option<Live>,
    readings: ModMetrics,
    storage_reads: BTreeSet<String>,
}

struct Live {
    store: Store<Host>,
    instance: component::Instance,
    bindings: GameMod,
}

/// Instantiating runs a mod's code too, so it is on the same budget as a call.
pub(crate) fn new_store(engine: &Engine, host: Host) -> wasmtime::Result<Store<Host>> {
    let mut store = Store::new(engine, host);
    store.limiter(|host| host);
    store.set_hostcall_fuel(HANDOVER_BYTES);
    store.set_fuel(FUEL)?;
    Ok(store)
}

impl Instance {
    pub fn new(id: ModId, ready: GameModPre<Host>, script: Option<Script>) -> Self {
        Self {
            id,
            ready,
            script,
            live: None,
            readings: ModMetrics::default(),
            storage_reads: BTreeSet::new(),
        }
    }

    fn begin(&mut self, image: Option<&Image>) -> wasmtime::Result<()> {
        let host = Host::new(self.id.clone());
        let (mut store, instance) = match &mut self.script {
            Some(script) => script.instantiate(host, image)?,
            None => {
                let mut store = new_store(self.ready.engine(), host)?;
                let instance = self.ready.instance_pre().instantiate(&mut store)?;
                (store, instance)
            }
        };
        let bindings = GameMod::new(&mut store, &instance)?;
        self.live = Some(Live {
            store,
            instance,
            bindings,
        });
        Ok(())
    }

    fn enter<T>(
        &mut self,
        seen: Option<(Arc<World>, Call)>,
        export: impl FnOnce(&Guest, &mut Store<Host>) -> wasmtime::Result<T>,
    ) -> Result<(T, CommandBuffer), ModError> {
        let began = Instant::now();
        let mut live = (self.live.take()).ok_or_else(|| ModError("isn't running".into()))?;
        let store = &mut live.store;
        let fuel = match seen {
            Some((_, Call::Start)) => START_FUEL,
            _ => FUEL,
        };
        store.set_fuel(fuel).map_err(|error| explain(&error))?;
        store.data_mut().fuel = fuel;
        store.data_mut().begin_call(seen);
        let answer =
            export(live.bindings.nightfalls_api_guest(), store).map_err(|error| {
                match &self.script {
                    Some(script) => script.locate(explain(&error), &error, store),
                    None => explain(&error),
                }
            });

        self.readings.fuel += store.data().fuel - store.get_fuel().unwrap_or(0);
        let host = store.data_mut();
        self.readings.log.append(&mut host.log);
        self.storage_reads.append(&mut host.storage_reads);
        self.readings.memory = if answer.is_ok() { host.memory } else { 0 };
        self.readings.time += began.elapsed();
        let answer = (answer?, host.end_call());
        self.live = Some(live);
        Ok(answer)
    }
}

impl Mod for Instance {
    fn id(&self) -> &ModId {
        &self.id
    }

    fn call(&mut self, call: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError> {
        if call == Call::Start {
            self.begin(None).map_err(|error| explain(&error))?;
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
        self.begin(None).map_err(|error| explain(&error))?;
        self.enter(None, |guest, store| {
            store.data_mut().saved_by = saved_by.map(String::from);
            guest.call_load(store, state)
        })?;
        Ok(())
    }

    fn image(&mut self) -> Result<Option<Image>, ModError> {
        let running = self.script.as_mut().zip(self.live.as_mut());
        let image = running.map(|(script, live)| script.image(&mut live.store, live.instance));
        image.transpose().map_err(|error| explain(&error))
    }

    fn restore(&mut self, image: &Image) -> bool {
        self.script
            .as_ref()
            .is_some_and(|script| script.fits(image))
            && self.begin(Some(image)).is_ok()
    }

    fn take_storage_reads(&mut self) -> BTreeSet<String> {
        std::mem::take(&mut self.storage_reads)
    }

    fn take_metrics(&mut self) -> ModMetrics {
        let fresh = ModMetrics {
            memory: self.readings.memory,
            ..ModMetrics::default()
        };
        std::mem::replace(&mut self.readings, fresh)
    }
}

fn explain(error: &wasmtime::Error) -> ModError {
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
