//! Runs a mod's WebAssembly component, or its Luau, behind the simulation's `Mod` trait. Whatever
//! the code does, the worst result is that this one mod stops.

mod api;
mod compile;
mod host;
mod instance;
mod luau;

pub use api::ADDITIONS;
pub use compile::{Program, Sandbox};
pub use host::MEMORY_BYTES;
pub use instance::FUEL;

mod bindings {
    wasmtime::component::bindgen!({
        path: "../../mod-api/wit",
        imports: { default: trappable },
    });
}
