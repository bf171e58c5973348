//! Mistakes in a room that reads cleanly but won't play as meant. One check to a file.

mod blocked_start;
mod unreachable_foe;

use content::{Layout, Problems, Room};
use playthrough::Setup;
use sim::{Sim, World};

/// What a check looks at.
struct Survey<'a> {
    room: &'a Room,
    layout: &'a Layout,
    /// Before its first tick. Its first objects are the layout's placements, in order.
    world: &'a World,
}

pub(crate) fn run_all(room: &Room, setup: &Setup, problems: &mut Problems) {
    let sim = Sim::new(&setup.layout, setup.catalogue.clone(), 0, 1, &mut []);
    let survey = Survey {
        room,
        layout: &setup.layout,
        world: sim.world(),
    };
    for check in [blocked_start::check, unreachable_foe::check] {
        check(&survey, problems);
    }
}
