//! The [`Mod`] trait, and what turns it into the component's exports.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bindings::exports::nightfalls::api::guest::Guest;
use crate::events::{self, Hit};
use crate::host::{diagnostics, incoming, run};
use crate::state::Saved;
use crate::{random, state};

/// A mod's rules, and all that it remembers: only this struct outlives a save or a reload. A later
/// version can add fields to it, and they begin with their defaults. A struct inside one of its
/// lists, maps or options needs `#[serde(default)]` for that.
pub trait Mod: Default + Serialize + DeserializeOwned + 'static {
    /// Called before the first tick in each room. The mod has a state for each room.
    fn start(&mut self) {}

    /// Called for each hit before it lands. Gives its damage, or `None` to cancel it.
    fn alter(&mut self, hit: &Hit) -> Option<f32> {
        Some(hit.damage)
    }

    /// Called 60 times a second, after bodies have moved and hits have landed.
    fn tick(&mut self);

    /// Makes the state from what another version of this mod saved. The usual way fits if fields
    /// were only added or removed. If it fails, the player is told and the mod starts afresh.
    fn upgrade(saved: Saved) -> Result<Self, String> {
        saved.read()
    }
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
        random::begin_call();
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

    fn alter() {
        random::begin_call();
        for (hit, index) in incoming::hits().into_iter().map(events::hit).zip(0..) {
            let damage = Self::with(|state| state.alter(&hit));
            if damage != Some(hit.damage) {
                incoming::set_damage(index, damage);
            }
        }
    }

    fn tick() {
        random::begin_call();
        Self::with(M::tick);
    }

    fn save() -> Vec<u8> {
        Self::with(|state| state::write(state))
    }

    fn load(saved: Vec<u8>) {
        Self::begin(|| {
            let state = match run::saved_by() {
                Some(version) => M::upgrade(Saved {
                    version,
                    bytes: saved,
                }),
                None => state::read(&saved),
            };
            state.unwrap_or_else(|reason| {
                diagnostics::abort(&format!("can't take up its saved state ({reason})"));
                M::default()
            })
        });
    }
}
