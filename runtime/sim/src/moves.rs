//! Moves: starting one, carrying it through its hits and shots, and regaining the effort.

use std::sync::Arc;

use content::{Control, Fraction, Kind, Move, Shot, did_you_mean};
use glam::{Quat, Vec2};

use crate::compass::{heading, level};
use crate::event::Hit;
use crate::flight::{self, Launch};
use crate::input::Input;
use crate::mods::{Stop, ensure};
use crate::neighbours::Allowance;
use crate::object::Object;
use crate::tick::Tick;
use crate::world::World;

/// The move that `object` is making, and how many ticks of it are done.
pub(crate) fn under_way(object: &Object) -> Option<(&Move, u64)> {
    let (name, done) = object.life.as_ref()?.acting.as_ref()?;
    Some((object.kind.body.as_ref()?.moves.get(name)?, *done))
}

/// Whether a mod has named one of `kind`'s moves.
pub fn declared(kind: &Kind, name: &str) -> Result<(), Stop> {
    let moves = kind.body.iter().map(|body| &body.moves);
    ensure(moves.clone().any(|moves| moves.contains_key(name)), || {
        let all = moves.flat_map(|moves| moves.keys());
        format!(
            "named the move `{name}`, which `{}` doesn't have; {}",
            kind.id,
            did_you_mean(name, all)
        )
    })
}

/// The share of its walking that `object`'s move leaves it in this tick, and the x and z that the
/// move carries it; `None` if it is making none.
pub(crate) fn carriage(object: &Object) -> Option<(f32, Vec2)> {
    let (action, done) = under_way(object)?;
    // The last tick carries only for the time that is left, so the distance is exact.
    let left = action.seconds.of(&object.props).0 - done as f32 * Tick::SECONDS;
    let carried =
        heading(object.yaw) * action.speed.of(&object.props).0 * left.clamp(0.0, Tick::SECONDS);
    Some((action.footwork.0, carried))
}

/// Starts the first move that a player's `input` asks for and that can start.
pub(crate) fn start_asked(world: &mut World, index: usize, input: &Input) {
    let object = &world.objects[index];
    let Some(body) = object.living() else { return };
    let chosen = object
        .controls(&world.catalogue)
        .find_map(|(key, control)| {
            let Control::Move(name) = control else {
                return None;
            };
            let repeats = body.moves.get(name)?.repeats;
            let asked = input.pressed.contains(key) || repeats && input.held.contains(key);
            (asked && object.can_start(name, world.tick)).then(|| name.clone())
        });
    if let Some(name) = chosen {
        let object = &mut world.objects[index];
        object.yaw = input.gaze.yaw;
        start(object, name, world.tick);
    }
}

/// Does nothing if it can't start.
pub(crate) fn start(object: &mut Object, name: String, now: Tick) {
    let action = object
        .kind
        .body
        .as_ref()
        .and_then(|body| body.moves.get(&name));
    if object.can_start(&name, now)
        && let Some((action, life)) = action.zip(object.life.as_mut())
    {
        life.effort.add(-action.effort.of(&object.props).0);
        life.ready
            .insert(name.clone(), now.after(action.cooldown.of(&object.props).0));
        life.roams |= action.speed.of(&object.props).0 > 0.0;
        life.acting = Some((name, 0));
    }
}

/// One tick of the move under way: its hits are dealt, its shots leave, and it may end.
pub(crate) fn advance(world: &mut World, index: usize, allowance: &mut Allowance) {
    let attacker = &world.objects[index];
    let Some((action, done)) = under_way(attacker) else {
        return;
    };
    let (done, seconds) = (done + 1, action.seconds.of(&attacker.props).0);
    let is_now = |at: Fraction| Tick::covering(at.0 * seconds).max(1) == done;
    let mut hits = Vec::new();
    for hit in action.hits.iter().filter(|hit| is_now(hit.at)) {
        let name = attacker.life.as_ref().and_then(|life| life.doing());
        let cause: Arc<str> = name.unwrap_or_default().into();
        let within = allowance.near(world, level(attacker.at), hit.reach.of(&attacker.props).0);
        hits.extend(
            within
                .filter(|target| attacker.opposes(target))
                .map(|target| Hit {
                    attacker: attacker.id,
                    target: target.id,
                    damage: hit.damage.of(&attacker.props).0,
                    cause: cause.clone(),
                }),
        );
    }
    let shots = action.shots.iter().filter(|shot| is_now(shot.at));
    let launches: Vec<_> = shots
        .filter_map(|shot| aim(shot, attacker, world))
        .collect();

    if let Some(life) = &mut world.objects[index].life {
        match &mut life.acting {
            Some((_, ticks)) if done < Tick::covering(seconds) => *ticks = done,
            acting => *acting = None,
        }
    }
    world.incoming.append(&mut hits);
    for launch in launches {
        flight::shoot(world, launch);
    }
}

fn aim(shot: &Shot, attacker: &Object, world: &World) -> Option<Launch> {
    let facing = Quat::from_rotation_y(attacker.yaw.to_radians());
    let (rise, run) = libm::sincosf(shot.rise.0.to_radians());
    let ahead = heading(attacker.yaw + shot.yaw.0) * run;
    Some(Launch {
        kind: world.catalogue.kind(&shot.kind)?.clone(),
        at: attacker.at + facing * (shot.from.0 * attacker.scale),
        direction: glam::Vec3::new(ahead.x, rise, ahead.y),
        attacker: attacker.id,
    })
}

pub(crate) fn recover(object: &mut Object) {
    if let (Some(body), Some(life)) = (&object.kind.body, &mut object.life) {
        life.effort
            .add(body.recovery.of(&object.props).0 * Tick::SECONDS);
    }
}
