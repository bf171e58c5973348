//! Mistakes in a room that reads cleanly but won't play as meant. One check to a file.

mod blocked_start;
mod dead_wire;
pub(crate) mod files;
pub(crate) mod review;
pub(crate) mod reviewer;
mod unreachable;

use content::{Fix, Layout, Placement, Problems, Room};
use glam::Vec3;
use playthrough::Setup;
use sim::World;

use crate::text::notation::{tidy, triple};

/// What a check looks at.
struct CheckInput<'a> {
    room: &'a Room,
    layout: &'a Layout,
    /// Before its first tick. Its first objects are the layout's placements, in order.
    world: &'a World,
}

pub(crate) fn run_all(room: &Room, setup: &Setup, problems: &mut Problems) {
    let sim = setup.at_rest();
    let survey = CheckInput {
        room,
        layout: &setup.layout,
        world: sim.world(),
    };
    for check in [blocked_start::check, dead_wire::check, unreachable::check] {
        check(&survey, problems);
    }
}

/// The fix that puts an object at `at`. A part has none, as it would move in every copy.
fn move_to(object: &Placement, at: Vec3) -> Option<Fix> {
    (!object.is_part).then(|| Fix::Write(triple(at.map(tidy))))
}
