//! Moves: starting one, carrying it through its hits, and regaining the effort.

use content::{Control, Moment, Move};

use crate::compass::level;
use crate::input::Input;
use crate::object::{Object, ObjectId};
use crate::tick::Tick;
use crate::world::{Event, World};

/// The move that `object` is making, and how many ticks of it are done.
pub(crate) fn under_way(object: &Object) -> Option<(&Move, u64)> {
    let (name, done) = object.life.as_ref()?.acting.as_ref()?;
    Some((object.kind.body.as_ref()?.moves.get(name)?, *done))
}

/// Starts the first move that `input` asks for and that can start.
pub(crate) fn start(world: &mut World, index: usize, input: &Input) {
    let object = &world.objects[index];
    let Some(body) = object.living() else { return };
    let chosen = object
        .controls(&world.catalogue)
        .find_map(|(key, control)| {
            let Control::Move(name) = control else {
                return None;
            };
            let action = body.moves.get(name)?;
            let asked = input.pressed.contains(key) || action.repeats && input.held.contains(key);
            (asked && object.can_start(name, world.tick)).then_some((name, action))
        });
    let Some((name, action)) = chosen else { return };
    let cost = action.effort.of(&object.props).0;
    let ready = world.tick.after(action.cooldown.of(&object.props).0);
    let name = name.clone();

    let object = &mut world.objects[index];
    object.yaw = input.gaze.yaw;
    if let Some(life) = &mut object.life {
        life.effort.add(-cost);
        life.ready.insert(name.clone(), ready);
        life.acting = Some((name, 0));
    }
}

/// One tick of the move under way: its hits land, and it may end.
pub(crate) fn advance(world: &mut World, index: usize) {
    let attacker = &world.objects[index];
    let Some((action, done)) = under_way(attacker) else {
        return;
    };
    let (done, seconds) = (done + 1, action.seconds.of(&attacker.props).0);
    let landing =
        (action.hits.iter()).filter(|hit| Tick::covering(hit.at.0 * seconds).max(1) == done);
    let blows: Vec<(ObjectId, f32)> = landing
        .flat_map(|hit| {
            let within = world.near(level(attacker.at), hit.reach.of(&attacker.props).0);
            let foes = within.filter(|target| attacker.opposes(target));
            foes.map(|target| (target.id, hit.damage.of(&attacker.props).0))
        })
        .collect();

    let attacker = attacker.id;
    if let Some(life) = &mut world.objects[index].life {
        match &mut life.acting {
            Some((_, ticks)) if done < Tick::covering(seconds) => *ticks = done,
            acting => *acting = None,
        }
    }
    for (target, damage) in blows {
        strike(world, attacker, target, damage);
    }
}

fn strike(world: &mut World, attacker: ObjectId, target: ObjectId, damage: f32) {
    let Some(index) = world.index_of(target) else {
        return;
    };
    if let Some(life) = &mut world.objects[index].life {
        life.struck = Some(world.tick);
    }
    world.untold.push(Event::Hit {
        attacker,
        target,
        damage,
    });
    world.cue(index, Moment::Struck);
    world.harm(target, damage, Some(attacker));
}

pub(crate) fn recover(object: &mut Object) {
    if let (Some(body), Some(life)) = (&object.kind.body, &mut object.life) {
        life.effort
            .add(body.recovery.of(&object.props).0 * Tick::SECONDS);
    }
}
