//! The game's side of the WIT: a file for each interface, or for a few small ones.

mod camera;
mod commands;
mod environment;
mod events;
mod hud;
mod looks;
mod menus;
mod objects;
mod run;
mod services;
mod space;
mod storage;
mod story;
mod tables;
mod texts;
mod widgets;

use content::ApiVersion;
use glam::Vec3;
use wasmtime::Result;
use wasmtime::component::{HasSelf, Linker};

use crate::bindings::nightfalls::api::{self as wit, types};
use crate::host::Host;

pub(crate) const PACKAGE: &str = "nightfalls:api/";

/// What API 1.0 lacks, each with the minor version that added it: whole interfaces, and the functions
/// that others have gained.
pub const ADDITIONS: [(&str, &[&str], u32); 11] = [
    ("texts", &[], 1),
    ("looks", &[], 1),
    ("camera", &[], 1),
    ("environment", &[], 1),
    ("storage", &[], 1),
    (
        "run",
        &[
            "total-ticks",
            "room",
            "travel",
            "travel-afresh",
            "travel-error",
            "journeys",
            "is-leaving",
            "has-arrived",
            "carry",
            "carried",
        ],
        1,
    ),
    (
        "objects",
        &[
            "sizes",
            "velocities",
            "is-on-ground",
            "moves",
            "has-part",
            "has-socket",
            "has-clip",
            "holder",
            "is-sheltered",
        ],
        1,
    ),
    ("commands", &["spawn-with", "push"], 1),
    ("space", &["cast"], 1),
    (
        "hud",
        &["show", "show-label", "hide-label", "set-hidden"],
        1,
    ),
    ("menus", &["show-with"], 1),
];

/// Offers every interface as `version` of it. A mod built for an earlier one finds what it needs.
pub(crate) fn link(linker: &mut Linker<Host>, version: ApiVersion) -> Result<()> {
    macro_rules! offer {
        ($($name:ident),*) => {$(
            let mut instance = linker.instance(&format!("{PACKAGE}{}@{version}.0", stringify!($name)))?;
            wit::$name::add_to_linker_instance::<_, HasSelf<_>>(&mut instance, |host| host)?;
        )*};
    }
    offer!(
        types, run, objects, commands, space, events, incoming, input
    );
    offer!(menus, story, tables, texts);
    offer!(looks, camera, environment, storage);
    offer!(hud, sounds, settings, goals, messages, diagnostics);
    Ok(())
}

impl types::Host for Host {}

fn vector(types::Point { x, y, z }: types::Point) -> Vec3 {
    Vec3::new(x, y, z)
}

fn point(Vec3 { x, y, z }: Vec3) -> types::Point {
    types::Point { x, y, z }
}

/// One beyond the world is brought to its edge, since a room can put a mod's objects right there.
/// One that isn't finite is left to be refused.
fn place(point: types::Point) -> Vec3 {
    let (at, edge) = (vector(point), Vec3::splat(content::limits::METRES));
    if at.is_finite() {
        at.clamp(-edge, edge)
    } else {
        at
    }
}
