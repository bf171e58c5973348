//! The game as a plain value. It has no window, clock or files, and the same inputs always give
//! the same state. It knows bodies, moves, hits and solids; what they mean is up to mods.

mod compass;
mod footing;
mod frame;
mod hud;
mod input;
mod mods;
mod moves;
mod neighbours;
mod object;
mod orbit;
mod orders;
mod sim;
mod solids;
mod tick;
mod walking;
mod walkways;
mod world;

pub use compass::{heading, level, turn_between, turn_towards, yaw_of};
pub use frame::{Frame, Pose};
pub use hud::{Anchor, Element, Face, Rgba, Shown, TextStyle};
pub use input::{Actions, Gaze, Input};
pub use mods::{Fault, Mod, Stop};
pub use object::{Gauge, Life, Object, ObjectId};
pub use orbit::Orbit;
pub use orders::{Order, Orders};
pub use sim::Sim;
pub use solids::Solids;
pub use tick::Tick;
pub use walkways::{Errand, Region, Walkways};
pub use world::{Cue, Event, Outcome, Player, Toast, World};
