//! Objects that the room's own make with no code: what spawners make, and what the dead drop.

use content::{KindId, Placement, Spawner, Value};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::combat::projectiles::CROWDED;
use crate::world::World;
use crate::world::angles::heading;
use crate::world::object::{Object, ObjectId};
use crate::world::tick::Tick;

/// Metres from its place at which a spawner makes each but the first of those that are there together.
const SCATTER: f32 = 0.5;

/// What a spawner that has begun remembers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Brood {
    /// Those that it has made and that are still there.
    members: Vec<ObjectId>,
    next: Tick,
}

/// One tick for the spawners among the objects at `mechanisms`.
pub(crate) fn work(world: &mut World, mechanisms: &[usize]) {
    for &index in mechanisms {
        if world.objects[index].kind.spawner.is_some() {
            let kind = world.objects[index].kind.clone();
            if let Some(spawner) = &kind.spawner {
                work_one(world, index, spawner);
            }
        }
    }
}

fn work_one(world: &mut World, index: usize, spawner: &Spawner) {
    let object = &mut world.objects[index];
    let (is_on, left, props) = (
        object.is_on(),
        spawner.left(&object.props),
        object.props.clone(),
    );
    let begun = object
        .mechanism
        .as_mut()
        .and_then(|mechanism| mechanism.brood.take());
    let Some(mut brood) = begun.or_else(|| (is_on && left >= 1.0).then(Brood::default)) else {
        return;
    };
    brood
        .members
        .retain(|id| world.object(*id).is_some_and(|member| !member.is_dead()));
    let at_once = spawner.at_once.of(&props).0;
    let has_room = at_once == 0.0 || (brood.members.len() as f32) < at_once;
    if !has_room {
        brood.next = world.tick.after(spawner.every.of(&props).0);
    } else if is_on && left >= 1.0 && world.tick >= brood.next {
        let object = &mut world.objects[index];
        object.props.set(&spawner.count, Value::Number(left - 1.0));
        let aside = heading(left * 137.5)
            * if brood.members.is_empty() {
                0.0
            } else {
                SCATTER
            };
        let at = outlet(world, &world.objects[index], spawner);
        brood.members.extend(world.make(
            index,
            spawner.kind.of(&props),
            at + Vec3::new(aside.x, 0.0, aside.y),
        ));
        brood.next = world.tick.after(spawner.every.of(&props).0);
    }
    let object = &mut world.objects[index];
    if spawner.left(&object.props) < 1.0 && brood.members.is_empty() {
        let id = object.id;
        world.signal(id, spawner.target.of(&props).0, None);
        world.mechanisms.story.set(&spawner.sets.of(&props));
    } else if let Some(mechanism) = &mut object.mechanism {
        mechanism.brood = Some(brood);
    }
}

/// Where it makes things: at its offset, or if a wall is on that side of it, on the first other side that has none.
fn outlet(world: &World, object: &Object, spawner: &Spawner) -> Vec3 {
    /// Metres: the radius of what must have a clear way, over the spawner's own top.
    const CLEARANCE: f32 = 0.25;
    let over = Vec3::Y * (object.kind.size.0.y * object.scale.y + CLEARANCE + 0.05);
    let offsets = [0.0, 180.0, 90.0, -90.0f32].map(|turn| {
        Quat::from_rotation_y((object.yaw + turn).to_radians()) * (spawner.at.0 * object.scale)
    });
    let is_clear = |offset: &Vec3| {
        let (solids, far) = (&world.collision.solids, offset.length());
        offset
            .try_normalize()
            .is_none_or(|way| solids.clearance(object.at + over, way, CLEARANCE, far) >= far)
    };
    object.at + offsets.into_iter().find(is_clear).unwrap_or(offsets[0])
}

impl World {
    /// Has the object at `maker` make one of a `kind`, which faces as it does.
    pub(super) fn make(
        &mut self,
        maker: usize,
        kind: Option<KindId>,
        at: Vec3,
    ) -> Option<ObjectId> {
        let kind = self
            .catalogue
            .kind(&kind?)
            .filter(|kind| kind.can_be_spawned() && self.objects.len() < CROWDED)?;
        let (maker, bound) = (&self.objects[maker], Vec3::splat(content::limits::METRES));
        let placement = Placement {
            yaw: maker.yaw,
            ..Placement::usual(
                kind,
                self.collision.solids.above_ground(at.clamp(-bound, bound)),
            )
        };
        let index = self.spawn(&placement, Some(&maker.kind.id.owner()));
        Some(self.objects[index].id)
    }
}
