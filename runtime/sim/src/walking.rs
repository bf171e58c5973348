//! A player's body going where its input and its move take it.

use content::{Control, limits};
use glam::{Vec2, Vec3};

use crate::compass::{heading, level, turn_between, turn_towards, yaw_of};
use crate::input::Input;
use crate::moves;
use crate::tick::Tick;
use crate::world::World;

/// Metres a second, each second. Heavier than life, as a drop in a game should feel.
pub(crate) const GRAVITY: f32 = 20.0;
/// Degrees a second.
pub(crate) const TURNING: f32 = 720.0;

pub(crate) fn walk(world: &mut World, index: usize, input: &Input) {
    let object = &world.objects[index];
    let (Some(body), Some(life)) = (object.living(), &object.life) else {
        return;
    };
    let (wish, running) = wish(world, index, input);
    let speed = if running { &body.run } else { &body.walk }
        .of(&object.props)
        .0;
    let mut yaw = object.yaw;
    let mut walked = wish * speed * Tick::SECONDS;
    let mut carried = Vec2::ZERO;
    if let Some((footwork, way)) = moves::carriage(object) {
        (walked, carried) = (walked * footwork, way);
    } else if wish != Vec2::ZERO {
        let turned = turn_towards(yaw, yaw_of(wish), TURNING * Tick::SECONDS);
        yaw = turn_between(0.0, turned);
    }

    let from = object.at;
    let falling = life.falling + GRAVITY * Tick::SECONDS;
    let (to, standing) = world
        .solids
        .walk(body, from, walked + carried, falling * Tick::SECONDS);
    let to = to.clamp(Vec3::splat(-limits::METRES), Vec3::splat(limits::METRES));

    world.relocate(index, to);
    let object = &mut world.objects[index];
    object.yaw = yaw;
    if let Some(life) = &mut object.life {
        life.falling = if standing { 0.0 } else { falling };
        life.step(level(to - from).length().min(walked.length()));
    }
}

/// The x and z that the input asks for, up to length 1, and whether at a run.
fn wish(world: &World, index: usize, input: &Input) -> (Vec2, bool) {
    let (mut stick, mut running) = (input.stick, false);
    for (action, control) in world.objects[index].controls(&world.catalogue) {
        match control {
            _ if !input.held.contains(action) => {}
            Control::Forward => stick.y += 1.0,
            Control::Back => stick.y -= 1.0,
            Control::Left => stick.x -= 1.0,
            Control::Right => stick.x += 1.0,
            Control::Run => running = true,
            Control::Move(_) => {}
        }
    }
    let ahead = heading(input.gaze.yaw);
    let wish = ahead.perp() * stick.x + ahead * stick.y;
    (wish.clamp_length_max(1.0), running)
}
