//! The [`Mod`] trait, and what turns it into the component's exports.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bindings::exports::nightfalls::api::guest::Guest;
use crate::bindings::nightfalls::api::diagnostics;

/// A mod's rules and all that it remembers. The state is saved with its field names, so with
/// `#[serde(default)]` a later version can add fields and still read it.
pub trait Mod: Default + Serialize + DeserializeOwned + 'static {
    /// Called once, before the first tick.
    fn start(&mut self) {}

    /// Called 60 times a second, after bodies have moved and hits have landed.
    fn tick(&mut self);
}

thread_local! {
    static STATE: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// The exports of the mod whose state is `M`.
pub struct Exported<M>(PhantomData<M>);

impl<M: Mod> Exported<M> {
    fn begin(make: impl FnOnce() -> M) {
        // Without this, the game would see a panic as a bare trap with no message.
        std::panic::set_hook(Box::new(|panic| {
            let message = panic.payload_as_str().unwrap_or("no message");
            diagnostics::abort(&match panic.location() {
                Some(at) => format!("panicked at {}:{}: {message}", at.file(), at.line()),
                None => format!("panicked: {message}"),
            });
        }));
        STATE.set(Some(Box::new(make())));
    }

    fn with<T>(work: impl FnOnce(&mut M) -> T) -> T {
        STATE.with_borrow_mut(|state| {
            let state = state.as_mut().and_then(|state| state.downcast_mut());
            work(state.expect("the game calls `start` or `load` first"))
        })
    }
}

impl<M: Mod> Guest for Exported<M> {
    fn start() {
        Self::begin(M::default);
        Self::with(M::start);
    }

    fn tick() {
        Self::with(M::tick);
    }

    fn save() -> Vec<u8> {
        let mut bytes = Vec::new();
        Self::with(|state| ciborium::into_writer(state, &mut bytes)).expect("saving the state");
        bytes
    }

    fn load(state: Vec<u8>) {
        Self::begin(|| ciborium::from_reader(state.as_slice()).expect("reading the saved state"));
    }
}
