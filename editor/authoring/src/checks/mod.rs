//! Mistakes in a room that reads cleanly but won't play as meant. One check to a file.

mod blocked_start;
mod dead_wire;
mod exits;
pub(crate) mod files;
mod mismatched_foe;
mod no_way_to_win;
pub(crate) mod review;
pub(crate) mod reviewer;
mod unreachable;

use content::{Fix, Layout, ModId, Placement, Problems, PropertyBinding, Room, ValueRef};
use glam::Vec3;
use playthrough::Setup;
use sim::World;

use crate::text::notation::{tidy, triple};

/// What a check looks at.
struct CheckInput<'a> {
    room: &'a Room,
    setup: &'a Setup,
    layout: &'a Layout,
    /// Before its first tick. Its first objects are the layout's placements, in order.
    world: &'a World,
}

pub(crate) fn run_all(room: &Room, setup: &Setup, problems: &mut Problems) {
    let sim = setup.at_rest();
    let survey = CheckInput {
        room,
        setup,
        layout: &setup.layout,
        world: sim.world(),
    };
    for check in [
        blocked_start::check,
        dead_wire::check,
        exits::check,
        no_way_to_win::check,
        mismatched_foe::check,
        unreachable::check,
    ] {
        check(&survey, problems);
    }
}

impl CheckInput<'_> {
    /// Where the room gives `object` the property that a field of its kind follows; or else the object itself.
    fn property_spot<T>(&self, object: &Placement, field: &PropertyBinding<T>) -> ValueRef<'_> {
        self.room
            .spot(object.index)
            .field("props")
            .field(field.followed().unwrap_or_default())
    }

    /// Whether the mod `id` is a game of its own, with a player that this room's isn't and isn't like.
    fn is_another_game(&self, id: &ModId) -> bool {
        !self.world.owners.contains(id)
            && self
                .world
                .catalogue
                .kinds()
                .any(|kind| kind.player.is_some() && kind.author == *id)
    }
}

/// The fix that puts an object at `at`. A part has none, as it would move in every copy.
fn move_to(object: &Placement, at: Vec3) -> Option<Fix> {
    (!object.is_part).then(|| Fix::Write(triple(at.map(tidy))))
}
