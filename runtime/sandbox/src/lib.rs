//! Runs a mod's WebAssembly component behind the simulation's `Mod` trait. Whatever the component
//! does, the worst result is that this one mod stops.

mod commands;
mod compile;
mod host;
mod instance;
mod queries;

pub use compile::{Program, Sandbox};

#[allow(clippy::too_many_arguments)]
mod bindings {
    wasmtime::component::bindgen!({
        path: "../../mod-api/wit",
        imports: { default: trappable },
    });
}
