//! The end of a tick, for the bodies that have died and the things that vanish. Mods have been told of both.

use std::collections::BTreeSet;

use crate::world::World;
use crate::world::event::{Event, SwitchChange};
use crate::world::object::ObjectId;

pub(crate) fn clear(world: &mut World) {
    let mut gone = BTreeSet::new();
    for event in std::mem::take(&mut world.events) {
        match event {
            Event::Death { object, killer } => {
                let Some(index) = world
                    .index_of(object)
                    .filter(|&index| world.objects[index].is_dead())
                else {
                    continue;
                };
                follow_death(world, index, killer);
                gone.extend((!world.objects[index].remains()).then_some(object));
            }
            Event::Switched(SwitchChange {
                object,
                user,
                is_on: true,
            }) => {
                let targets = world.object(object).and_then(|thing| {
                    let switch = thing
                        .kind
                        .switch
                        .as_ref()
                        .filter(|switch| switch.vanishes)?;
                    Some(switch.target.of(&thing.props).0)
                });
                if let Some(targets) = targets {
                    world.signal(object, targets, user);
                    gone.insert(object);
                }
            }
            _ => {}
        }
    }
    world.remove(&gone);
    world.settle_solids();
}

fn follow_death(world: &mut World, index: usize, killer: Option<ObjectId>) {
    let dead = &world.objects[index];
    let (id, kind, props, at) = (dead.id, dead.kind.clone(), dead.props.clone(), dead.at);
    let Some(death) = &kind.death else { return };
    world.signal(id, death.target.of(&props).0, killer);
    world.mechanisms.story.set(&death.sets.of(&props));
    let dropped = death.drops.of(&props);
    if dropped.is_some() && world.chance(id) < death.chance.of(&props).0 {
        world.make(
            index,
            dropped,
            at.with_y(world.collision.solids.floor_at(at)),
        );
    }
}
