//! A player's body going where its input and its move take it.

use content::{Control, limits};
use glam::{Vec2, Vec3};

use crate::collision::walker::Walker;
use crate::combat::moves;
use crate::world::World;
use crate::world::angles::{heading, level, yaw_of};
use crate::world::input::Input;
use crate::world::object::Object;
use crate::world::tick::Tick;

pub(crate) fn walk(world: &mut World, index: usize, input: &Input) {
    let is_held = |wanted: Control| {
        world.objects[index]
            .controls(&world.catalogue)
            .any(|(key, control)| *control == wanted && input.held.contains(key))
    };
    let (wants_guard, wants_run) = (is_held(Control::Guard), is_held(Control::Run));
    if let Some(life) = &mut world.objects[index].life {
        life.fight.wants_guard = wants_guard;
    }
    let object = &world.objects[index];
    let (Some(body), false) = (object.living(), object.is_frozen()) else {
        return;
    };
    let (wish, running) = (
        wish(world, index, input),
        wants_run && object.guard().is_none(),
    );
    let speed = if running { &body.run } else { &body.walk }
        .of(&object.props)
        .0;
    let (footwork, carried) = moves::root_motion(object);
    let (walked, adrift) = world
        .collision
        .solids
        .wade(object, wish * speed * Tick::SECONDS * footwork);
    // A guard that has no target is held towards the gaze.
    let facing = if object.guard().is_some() {
        heading(input.gaze.yaw)
    } else {
        wish
    };
    let yaw = world.turned(object, facing, !running || wish == Vec2::ZERO);
    let is_sidling = object.target().is_some() || object.guard().is_some();

    let (walked, pushed) = world.objects[index].coast(walked);
    let object = &world.objects[index];
    let Some((body, life)) = object.living().zip(object.life.as_ref()) else {
        return;
    };
    let (from, (falling, fall)) = (object.at, life.next_fall(body, &object.props));
    let footing = world.collision.solids.walk(
        Walker::new(body, &object.props),
        from,
        round_bodies(world, object, walked + carried + adrift + pushed),
        fall,
    );
    let to = footing
        .at
        .clamp(Vec3::splat(-limits::METRES), Vec3::splat(limits::METRES));

    world.relocate(index, to);
    let object = &mut world.objects[index];
    object.yaw = yaw;
    if let Some(life) = &mut object.life {
        life.note_footing(falling, from, footing);
        life.velocity = level(to - from) / Tick::SECONDS;
        life.depth = world.collision.solids.depth(to);
        life.step(level(to - from).length().min(walked.length()));
        life.note_drift(is_sidling.then_some(walked), yaw);
    }
}

/// `way`, less what would take `walker` further into bodies that block.
fn round_bodies(world: &World, walker: &Object, mut way: Vec2) -> Vec2 {
    let Some(own) = walker.living().filter(|_| way != Vec2::ZERO) else {
        return way;
    };
    let here = level(walker.at);
    for other in world.near(
        here,
        own.radius.0 + world.catalogue.widest_body() + way.length(),
    ) {
        if let Some(body) = other.living().filter(|body| {
            body.blocks
                && other.id != walker.id
                && (-own.height.0..body.height.0).contains(&(walker.at.y - other.at.y))
        }) {
            let (towards, metres) = (level(other.at) - here).normalize_and_length();
            let gap = (metres - own.radius.0 - body.radius.0).max(0.0);
            way -= towards * (way.dot(towards) - gap).max(0.0);
        }
    }
    way
}

/// The yaw of a move that is `steered`: the way that the input walks, or else backwards.
pub(crate) fn way_of_roll(world: &World, index: usize, input: &Input) -> f32 {
    yaw_of(wish(world, index, input).normalize_or(-heading(input.gaze.yaw)))
}

/// The x and z that the input asks for, up to length 1.
fn wish(world: &World, index: usize, input: &Input) -> Vec2 {
    let mut stick = input.stick;
    for (action, control) in world.objects[index].controls(&world.catalogue) {
        match control {
            _ if !input.held.contains(action) => {}
            Control::Forward => stick.y += 1.0,
            Control::Back => stick.y -= 1.0,
            Control::Left => stick.x -= 1.0,
            Control::Right => stick.x += 1.0,
            _ => {}
        }
    }
    let ahead = heading(input.gaze.yaw);
    (ahead.perp() * stick.x + ahead * stick.y).clamp_length_max(1.0)
}
