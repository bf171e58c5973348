//! The bodies that mods steer: each walks, gives way to the others, and is stopped by solids.

use content::limits;
use glam::{Vec2, Vec3};

use super::separation;
use super::separation::CrowdMember;
use crate::collision::solids::Solids;
use crate::collision::walker::Walker;
use crate::combat::moves;
use crate::world::angles::level;
use crate::world::object::Object;
use crate::world::tick::Tick;
use crate::world::{ActiveObjects, World};

/// One tick for the roaming bodies. They keep clear of the rooted ones, which they can't push.
pub(crate) fn walk(world: &mut World, active_objects: &ActiveObjects) {
    let (roaming, rooted) = (&active_objects.roaming, &active_objects.rooted);
    for &index in rooted {
        fall(world, index);
    }
    for &index in &active_objects.thrown {
        let object = &mut world.objects[index];
        let pushed = object.coast(Vec2::ZERO).1;
        let to = go(object, pushed, &world.collision.solids);
        world.relocate(index, to);
    }
    if roaming.is_empty() {
        return;
    }
    let mut members = Vec::with_capacity(roaming.len() + rooted.len());
    for (indices, roams) in [(roaming, true), (rooted, false)] {
        for &index in indices {
            let stride = if roams {
                turn_and_stride(world, index)
            } else {
                Vec2::ZERO
            };
            let object = &world.objects[index];
            let body = object
                .kind
                .body
                .as_ref()
                .expect("only bodies are on the roll");
            members.push(CrowdMember::new(object.at, body, stride, roams));
        }
    }
    for (&index, way) in roaming.iter().zip(separation::settle(&members)) {
        let to = go(&mut world.objects[index], way, &world.collision.solids);
        world.relocate(index, to);
    }
}

/// A body that no mod moves stays where it was put, until a solid shoves it. Then it falls to a floor.
fn fall(world: &mut World, index: usize) {
    let object = &world.objects[index];
    let is_falling = (object.life.as_ref()).is_some_and(|life| !life.roams && life.falling > 0.0);
    if is_falling && !world.is_player(object.id) {
        let to = go(
            &mut world.objects[index],
            Vec2::ZERO,
            &world.collision.solids,
        );
        world.relocate(index, to);
    }
}

/// Turns a body, and gives the x and z that it means to cover.
fn turn_and_stride(world: &mut World, index: usize) -> Vec2 {
    let object = &world.objects[index];
    let stride = object
        .life
        .as_ref()
        .map_or(Vec2::ZERO, |life| life.steering * Tick::SECONDS);
    let (footwork, carried) = moves::root_motion(object);
    let yaw = world.turned(object, stride, true);
    let (waded, adrift) = world.collision.solids.wade(object, stride * footwork);
    let object = &mut world.objects[index];
    object.yaw = yaw;
    if let Some(life) = &mut object.life {
        life.steering = Vec2::ZERO;
        life.note_drift(life.fight.target.map(|_| stride), yaw);
    }
    let (waded, pushed) = object.coast(waded);
    waded + carried + adrift + pushed
}

/// Where `object` ends up when it tries to cover `way`.
fn go(object: &mut Object, way: Vec2, solids: &Solids) -> Vec3 {
    let (Some(body), Some(life)) = (&object.kind.body, &mut object.life) else {
        return object.at;
    };
    let (from, length) = (object.at, way.length());
    let to = if length < life.leeway {
        life.leeway -= length;
        from + Vec3::new(way.x, 0.0, way.y)
    } else {
        let (falling, fall) = life.next_fall(body, &object.props);
        let (footing, leeway) =
            solids.depenetrate(Walker::new(body, &object.props), from, way, fall);
        life.note_footing(falling, from, footing);
        (life.leeway, life.depth) = (leeway, solids.depth(footing.at));
        footing.at
    };
    let covered = level(to - from);
    life.velocity = covered / Tick::SECONDS;
    // One that is being thrown isn't walking.
    life.step(if life.momentum.is_some() {
        0.0
    } else {
        covered.length()
    });
    to.clamp(Vec3::splat(-limits::METRES), Vec3::splat(limits::METRES))
}
