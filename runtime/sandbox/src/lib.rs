//! Runs a mod's WebAssembly component behind the simulation's `Mod` trait. Whatever the component
//! does, the worst result is that this one mod stops.

mod api;
mod compile;
mod host;
mod instance;

pub use compile::{Program, Sandbox};
pub use host::MEMORY_BYTES;
pub use instance::FUEL;

mod bindings {
    wasmtime::component::bindgen!({
        path: "../../mod-api/wit",
        imports: { default: trappable },
    });
}
