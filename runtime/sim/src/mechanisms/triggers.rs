//! Boxes that notice the bodies in them.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use crate::collision::character::KNEE;
use crate::world::World;
use crate::world::angles::level;
use crate::world::event::{Crossing, Event};
use crate::world::object::Object;
use crate::world::spatial_grid::QueryBudget;

/// Bodies in triggers at one time. The rest go unnoticed, so that one mod's heap of triggers can't
/// use up the budget of those that hear of them.
const MOST_OCCUPANTS: usize = 20_000;

/// Tells of each body that has entered or left the objects at `triggers`, or one that is gone.
pub(crate) fn watch(world: &mut World, triggers: &[usize], budget: &mut QueryBudget) {
    let before = std::mem::take(&mut world.mechanisms.occupants);
    let (mut now, mut room) = (BTreeMap::new(), MOST_OCCUPANTS);
    for trigger in triggers.iter().map(|&index| &world.objects[index]) {
        let size = trigger.scale * trigger.kind.size.0;
        let near = budget.near(world, level(trigger.at), level(size).length() / 2.0);
        let inside = near.filter(|other| other.id != trigger.id && holds(trigger, size, other));
        let bodies: Vec<_> = inside.map(|body| body.id).take(room).collect();
        room -= bodies.len();
        now.insert(trigger.id, bodies);
    }
    let changes = [
        (&before, &now, Event::Left as fn(_) -> _),
        (&now, &before, Event::Entered),
    ];
    for (these, those, event) in changes {
        for (&trigger, bodies) in these {
            let others = those.get(&trigger).map_or(&[][..], Vec::as_slice);
            let only_here = bodies
                .iter()
                .filter(|body| others.binary_search(body).is_err());
            world
                .pending_events
                .extend(only_here.map(|&body| event(Crossing { trigger, body })));
        }
    }
    world.mechanisms.occupants = now;
}

/// Whether some of the upright line through the middle of `other` is in the box. None is lower than
/// a knee, so that a plate on a slope notices one who stands on its uphill side.
fn holds(trigger: &Object, size: Vec3, other: &Object) -> bool {
    let within = Quat::from_rotation_y(-trigger.yaw.to_radians()) * (other.at - trigger.at);
    other.living().is_some_and(|body| {
        level(within).abs().cmple(level(size) / 2.0).all()
            && (-body.height.0..=size.y.max(KNEE)).contains(&within.y)
    })
}
