//! The bodies that mods steer: each walks, gives way to the others, and is stopped by solids.

use content::limits;
use glam::{Vec2, Vec3};

use crate::compass::level;
use crate::jostling::{self, Jostler};
use crate::moves;
use crate::object::Object;
use crate::solids::Solids;
use crate::tick::Tick;
use crate::walking::GRAVITY;
use crate::water::Walker;
use crate::world::World;

/// One tick for the bodies at `roaming`. They keep clear of those at `rooted`, which they can't push.
pub(crate) fn walk(world: &mut World, roaming: &[usize], rooted: &[usize]) {
    if roaming.is_empty() {
        return;
    }
    let mut jostlers = Vec::with_capacity(roaming.len() + rooted.len());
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
            jostlers.push(Jostler::new(object.at, body, stride, roams));
        }
    }
    for (&index, way) in roaming.iter().zip(jostling::settle(&jostlers)) {
        let to = go(&mut world.objects[index], way, &world.solids);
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
    let (footwork, carried) = moves::carriage(object);
    let yaw = world.turned(object, stride, true);
    let (waded, adrift) = world.solids.wade(object, stride * footwork);
    let object = &mut world.objects[index];
    object.yaw = yaw;
    if let Some(life) = &mut object.life {
        life.steering = Vec2::ZERO;
        life.sidle(life.fight.target.map(|_| stride), yaw);
    }
    waded + carried + adrift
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
        let falling = life.falling + GRAVITY * Tick::SECONDS;
        let footing = solids.shuffle(
            Walker::new(body, &object.props),
            from,
            way,
            falling * Tick::SECONDS,
        );
        life.falling = if footing.is_standing { 0.0 } else { falling };
        (life.leeway, life.depth) = (footing.leeway, solids.depth(footing.at));
        footing.at
    };
    life.step(level(to - from).length());
    to.clamp(Vec3::splat(-limits::METRES), Vec3::splat(limits::METRES))
}
