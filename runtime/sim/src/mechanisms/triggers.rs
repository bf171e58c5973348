//! Boxes that notice the bodies in them.

use std::collections::BTreeMap;

use content::Body;
use glam::{Vec2, Vec3};
use rapier3d::prelude::{Aabb, Ray, RayCast};

use crate::collision::solids::PlacedSolid;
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
        let near = budget.near(world, level(trigger.at), trigger.trigger_radius());
        let inside = near.filter(|other| {
            other.id != trigger.id
                && other
                    .living()
                    .is_some_and(|body| trigger.holds(other.at, body.height.0))
        });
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

impl Object {
    /// Metres over the ground from its foot to the farthest corner of its box.
    pub(crate) fn trigger_radius(&self) -> f32 {
        let size = PlacedSolid::from(self).size();
        let leaning = if self.tilt == Vec2::ZERO { 0.0 } else { size.y };
        level(size).length() / 2.0 + leaning
    }

    /// Whether its box holds some of the upright line of this `height` that rises from `foot`. No box is
    /// lower than a step, so that a plate on a slope notices one who stands on its uphill side.
    pub(crate) fn holds(&self, foot: Vec3, height: f32) -> bool {
        let placed = PlacedSolid::from(self);
        let (size, start) = (placed.size(), placed.own(foot));
        let top = size.y.max(Body::USUAL_STEP);
        if self.tilt == Vec2::ZERO {
            return level(start).abs().cmple(level(size) / 2.0).all()
                && (-height..=top).contains(&start.y);
        }
        let bounds = Aabb::new((size / -2.0).with_y(0.0), (size / 2.0).with_y(top));
        bounds.intersects_local_ray(
            &Ray::new(start, placed.orientation().inverse() * Vec3::Y),
            height,
        )
    }
}
