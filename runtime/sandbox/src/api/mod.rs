//! The game's side of the WIT: a file for each interface, or for a few small ones.

mod commands;
mod events;
mod hud;
mod menus;
mod objects;
mod run;
mod services;
mod space;
mod story;
mod tables;
mod texts;

use content::ApiVersion;
use glam::Vec3;
use wasmtime::Result;
use wasmtime::component::{HasSelf, Linker};

use crate::bindings::nightfalls::api::{self as wit, types};
use crate::host::Host;

pub(crate) const PACKAGE: &str = "nightfalls:api/";

/// The interfaces that API 1.0 lacks, each with the minor version that added it.
pub(crate) const LATER_INTERFACES: [(&str, u32); 1] = [("texts", 1)];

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
    offer!(hud, sounds, settings, goals, messages, diagnostics);
    Ok(())
}

impl types::Host for Host {}

fn vector(types::Point { x, y, z }: types::Point) -> Vec3 {
    Vec3::new(x, y, z)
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
