//! A player's body going where its input and its move take it.

use content::{Control, limits};
use glam::{Vec2, Vec3};

use crate::compass::{heading, level, turn_between, turn_towards, yaw_of};
use crate::input::Input;
use crate::moves;
use crate::tick::Tick;
use crate::world::World;

/// Metres a second, each second. Heavier than life, as a drop in a game should feel.
const GRAVITY: f32 = 20.0;
/// Degrees a second.
const TURNING: f32 = 720.0;
/// The share of the gap to its true speed that a body's pace closes in a tick.
const EASING: f32 = 0.2;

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
    if let Some((action, done)) = moves::under_way(object) {
        walked *= action.footwork.0;
        // The last tick carries only for the time that is left, so the distance is exact.
        let left = action.seconds.of(&object.props).0 - done as f32 * Tick::SECONDS;
        carried = heading(yaw) * action.speed.of(&object.props).0 * left.clamp(0.0, Tick::SECONDS);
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
        let stepped = level(to - from).length().min(walked.length());
        life.falling = if standing { 0.0 } else { falling };
        life.travelled += stepped;
        life.pace += (stepped / Tick::SECONDS - life.pace) * EASING;
        if life.pace < 0.001 {
            life.pace = 0.0;
        }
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
