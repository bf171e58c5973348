//! The Luau interpreter that ships in the program, compiled once for all script mods.

use content::{LuauFile, Problem};
use wasmtime::component::{Component, ComponentNamedList, Instance, Lift, Linker, Lower};
use wasmtime::{Result, Store};

use super::sources::FUEL_PER_BYTE;
use crate::bindings::GameModPre;
use crate::host::{Host, MEMORY_BYTES};
use crate::instance::{FUEL, HANDOVER_BYTES, new_store};

/// `script/build-luau` makes it, for the world in `luau/interpreter.wit`.
const COMPONENT: &[u8] = include_bytes!("../../../../luau/built/interpreter.wasm");

/// For a call that runs none of a script: enough to copy all of its memory.
const OWN_FUEL: u64 = 20 * FUEL;

pub(crate) struct Interpreter {
    pub ready: GameModPre<Host>,
    pub hash: blake3::Hash,
    /// Its memory with the SDK loaded and no script.
    blank: Vec<u8>,
}

impl Interpreter {
    pub fn compile(linker: &Linker<Host>) -> Result<Self> {
        let component = Component::from_binary(linker.engine(), COMPONENT)?;
        let mut interpreter = Self {
            ready: GameModPre::new(linker.instantiate_pre(&component)?)?,
            hash: blake3::hash(COMPONENT),
            blank: Vec::new(),
        };
        let (mut store, instance) = interpreter.instantiate(Self::host())?;
        call::<_, ()>(&mut store, instance, "prepare", ())?;
        interpreter.blank = Self::memory_of(&mut store, instance)?;
        Ok(interpreter)
    }

    /// For an instance that runs no mod.
    fn host() -> Host {
        Host::new("luau".parse().expect("it is a plain name"))
    }

    fn instantiate(&self, host: Host) -> Result<(Store<Host>, Instance)> {
        let mut store = new_store(self.ready.engine(), host)?;
        let instance = self.ready.instance_pre().instantiate(&mut store)?;
        Ok((store, instance))
    }

    /// A new instance with this `memory`, or with no script loaded.
    pub fn restore(&self, host: Host, memory: Option<&[u8]>) -> Result<(Store<Host>, Instance)> {
        let (mut store, instance) = self.instantiate(host)?;
        call::<_, ()>(
            &mut store,
            instance,
            "restore",
            (memory.unwrap_or(&self.blank),),
        )?;
        Ok((store, instance))
    }

    pub fn memory_of(store: &mut Store<Host>, instance: Instance) -> Result<Vec<u8>> {
        store.set_hostcall_fuel(MEMORY_BYTES);
        let (memory,) = call(store, instance, "image", ())?;
        store.set_hostcall_fuel(HANDOVER_BYTES);
        Ok(memory)
    }

    /// The first syntax error in `file`.
    pub fn check(&self, file: &LuauFile) -> Result<(), Problem> {
        let checked = self
            .restore(Self::host(), None)
            .and_then(|(mut store, instance)| {
                let check = instance.get_typed_func(&mut store, "check")?;
                // A script can't be loaded with more.
                store.set_fuel(FUEL + file.text().len() as u64 * FUEL_PER_BYTE)?;
                check.call(&mut store, (file.text(),))
            });
        match checked {
            Ok((None::<(u32, u32, u32, String)>,)) => Ok(()),
            Ok((Some((line, from, to, message)),)) => Err(file.mark(
                Problem::error(message),
                line as usize,
                from as usize..to as usize,
            )),
            Err(_) => {
                let problem = Problem::error("this script is too intricate to compile");
                Err(file.mark(problem.help("split it up, and nest less deeply"), 0, 0..0))
            }
        }
    }

    /// Where a script was, from the whole `memory` of its instance after a trap.
    pub fn traceback(&self, memory: &[u8]) -> Option<String> {
        let (mut store, instance) = self.instantiate(Self::host()).ok()?;
        let (places,): (String,) = call(&mut store, instance, "trace", (memory,)).ok()?;
        Some(places).filter(|places| !places.is_empty())
    }
}

fn call<Arguments: ComponentNamedList + Lower, Results: ComponentNamedList + Lift>(
    store: &mut Store<Host>,
    instance: Instance,
    name: &str,
    arguments: Arguments,
) -> Result<Results> {
    store.set_fuel(OWN_FUEL)?;
    instance
        .get_typed_func(&mut *store, name)?
        .call(store, arguments)
}
