//! Moves: starting one, carrying it through its hits and shots, and regaining the effort.

use std::sync::Arc;

use content::{Force, Fraction, Kind, Shot, Value, did_you_mean};
use glam::{Quat, Vec2};

use super::blades;
use super::criticals;
use super::projectiles;
use super::projectiles::Launch;
use super::reach::CHEST;
use super::state::ActiveMove;
use crate::mods::command::MOST_DAMAGE;
use crate::mods::{ModError, ensure};
use crate::world::angles::{heading, level};
use crate::world::event::{Hit, Impact};
use crate::world::object::Object;
use crate::world::spatial_grid::QueryBudget;
use crate::world::tick::Tick;
use crate::world::{SLACK, World};

/// How many looks at a body cost as much as a line of sight.
const SIGHT: usize = 10;

/// Whether a mod has named one of `kind`'s moves.
pub fn declared(kind: &Kind, name: &str) -> Result<(), ModError> {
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

/// The share of its walking that `object`'s move or guard leaves it in this tick, and the x and z
/// that its move carries it.
pub(crate) fn root_motion(object: &Object) -> (f32, Vec2) {
    let Some((action, progress)) = object.under_way() else {
        return (
            object.guard().map_or(1.0, |guard| guard.footwork.0),
            Vec2::ZERO,
        );
    };
    let next = progress + Tick::SECONDS / action.seconds.of(&object.props).0.max(f32::EPSILON);
    (
        action.footwork.0,
        heading(object.yaw) * action.carried(progress, next, &object.props),
    )
}

/// For a mod. It does nothing if the move can't start.
pub(crate) fn perform(world: &mut World, index: usize, name: &str) {
    let object = &world.objects[index];
    if object.can_start(name, world.tick) && criticals::allows(world, object, name) {
        start(world, index, name, None);
    }
}

/// Pays for a move that is allowed, and begins it in place of any other. `action` is the player's that asked.
pub(crate) fn start(world: &mut World, index: usize, name: &str, action: Option<String>) {
    let victim = criticals::seize(world, index, name);
    let (now, object) = (world.tick, &mut world.objects[index]);
    force(object, name);
    let Some((body, life)) = object.kind.body.as_ref().zip(object.life.as_mut()) else {
        return;
    };
    let (chosen, props) = (&body.moves[name], &mut object.props);
    let (cost, winded) = (chosen.effort.of(props).0, body.winded.of(props).0);
    life.effort.add(-cost);
    if cost > 0.0 && winded > 0.0 {
        life.fight.rested =
            now.after(chosen.seconds.of(props).0 * chosen.cancel.map_or(1.0, |at| at.0) + winded);
    }
    life.ready
        .insert(name.into(), now.after(chosen.cooldown.of(props).0));
    if let Some(count) = &chosen.uses {
        let left = props.get(count).and_then(Value::number).unwrap_or(1.0) - 1.0;
        props.set(count, Value::Number(left));
    }
    if let Some(active_move) = &mut life.active_move {
        (active_move.action, active_move.victim) = (action, victim);
    }
}

/// Begins a move at no cost, whatever `object` is doing.
pub(crate) fn force(object: &mut Object, name: &str) {
    let progress = object.under_way().map(|(_, progress)| progress);
    let action = object
        .kind
        .body
        .as_ref()
        .and_then(|body| body.moves.get(name));
    if let Some((action, life)) = action.zip(object.life.as_mut()) {
        life.roams |= action.speed.of(&object.props).0 != 0.0;
        let cut_short = life
            .active_move
            .take()
            .map(|active_move| active_move.name)
            .zip(progress);
        life.active_move = Some(Box::new(ActiveMove {
            name: name.into(),
            cut_short,
            stood: (object.at, object.yaw),
            ..ActiveMove::default()
        }));
    }
}

/// One tick of the move under way: its hits are dealt, its shots leave, and it may end.
pub(crate) fn advance(world: &mut World, index: usize, budget: &mut QueryBudget) {
    let attacker = &world.objects[index];
    let (Some((action, _)), Some(active_move)) = (
        attacker.under_way(),
        attacker
            .life
            .as_ref()
            .and_then(|life| life.active_move.as_ref()),
    ) else {
        return;
    };
    let (done, props) = (active_move.done + 1, &attacker.props);
    let seconds = action.seconds.of(props).0;
    let is_now = |at: Fraction| Tick::covering(at.0 * seconds).max(1) == done;
    let blow = |target: &Object, damage: f32, force: &Force| Hit {
        attacker: attacker.id,
        target: target.id,
        damage: (damage * force.times.0 * criticals::ratio(attacker, action)).min(MOST_DAMAGE),
        cause: Arc::from(&*active_move.name),
        force: Impact {
            is_critical: active_move.victim.is_some(),
            ..Impact::of(force, props, attacker.at, true)
        },
    };
    let can_hit = |target: &&Object| {
        attacker.opposes(target) && active_move.victim.is_none_or(|victim| victim == target.id)
    };
    let mut hits = Vec::new();
    for hit in action.hits.iter().filter(|hit| is_now(hit.at)) {
        let (ahead, reach) = (heading(attacker.yaw) * hit.ahead.0, hit.reach.of(props).0);
        let centre = attacker.at + glam::Vec3::new(ahead.x, 0.0, ahead.y);
        let height = attacker
            .kind
            .body
            .as_ref()
            .map_or(0.0, |body| body.height.0);
        for target in budget.near(world, level(centre), reach).filter(can_hit) {
            if target.distance_from(centre, height) <= reach + SLACK
                && (hit.through_walls || budget.spend(SIGHT) && world.sees(attacker, target))
            {
                hits.push(blow(target, hit.damage.of(props).0, &hit.force));
            }
        }
    }
    let mut struck = Vec::new();
    if let Some(blade) = &action.blade {
        for (window, target) in blades::sweep(world, attacker, active_move, budget)
            .into_iter()
            .filter(|(_, target)| can_hit(target))
        {
            hits.push(blow(target, blade.damage.of(props).0, &blade.force));
            struck.push((window, target.id));
        }
    }
    let shots = action.shots.iter().filter(|shot| is_now(shot.at));
    let launches: Vec<_> = shots
        .filter_map(|shot| {
            Some((
                aim(shot, attacker, world)?,
                shot.damage.as_ref().map(|damage| damage.of(props).0),
            ))
        })
        .collect();
    let leap = (action.leap.as_ref().filter(|leap| is_now(leap.at)))
        .map(|leap| (leap.ahead.of(props).0, leap.up.of(props).0));
    let healed = action
        .heals
        .iter()
        .find(|(at, _)| is_now(*at))
        .map_or(0.0, |(_, health)| health.of(props).0);

    let object = &mut world.objects[index];
    if let Some((ahead, up)) = leap {
        object.leap(ahead, up);
    }
    if let Some(life) = &mut object.life {
        life.health.add(healed);
        match &mut life.active_move {
            Some(active_move) if done < Tick::covering(seconds) => {
                (active_move.done, active_move.stood) = (done, (object.at, object.yaw));
                active_move.struck.append(&mut struck);
            }
            active_move => *active_move = None,
        }
    }
    world.combat.incoming.append(&mut hits);
    for (launch, damage) in launches {
        projectiles::shoot(world, launch, damage);
    }
}

fn aim(shot: &Shot, attacker: &Object, world: &World) -> Option<Launch> {
    let facing = Quat::from_rotation_y(attacker.yaw.to_radians());
    let at = attacker.at + facing * (shot.from.0 * attacker.scale);
    let target = attacker
        .target()
        .filter(|_| shot.aimed)
        .and_then(|id| world.object(id));
    let slope = target.map_or(0.0, |target| {
        let way = target.at + glam::Vec3::Y * target.size().y * CHEST - at;
        libm::atan2f(way.y, level(target.at - attacker.at).length())
    });
    let (rise, run) = libm::sincosf(shot.rise.0.to_radians() + slope);
    let ahead = heading(attacker.yaw + shot.yaw.0) * run;
    Some(Launch {
        kind: world.catalogue.kind(&shot.kind)?.clone(),
        at,
        direction: glam::Vec3::new(ahead.x, rise, ahead.y),
        attacker: attacker.id,
    })
}

/// Regains effort, and raises or lowers its guard.
pub(crate) fn recover(object: &mut Object, now: Tick) {
    /// The share of the way that a guard goes in a tick.
    const RAISING: f32 = 0.2;
    let share = object.guard().map(|guard| guard.recovery.0);
    if let (Some(body), Some(life)) = (&object.kind.body, &mut object.life) {
        let height = &mut life.fight.guard_height;
        *height = (*height + if share.is_some() { RAISING } else { -RAISING }).clamp(0.0, 1.0);
        if now >= life.fight.rested {
            life.effort
                .add(body.recovery.of(&object.props).0 * share.unwrap_or(1.0) * Tick::SECONDS);
        }
    }
}
