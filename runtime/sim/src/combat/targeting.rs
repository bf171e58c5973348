//! Targets: a player's lock-on, and the way that a body turns.

use content::Control;
use glam::Vec2;

use crate::world::World;
use crate::world::angles::{heading, level, turn_between, turn_towards, yaw_of};
use crate::world::input::Input;
use crate::world::object::Object;
use crate::world::tick::Tick;

/// Degrees a second at which a locked camera turns.
const FOLLOWING: f32 = 420.0;
/// Degrees, either way, from a player's gaze within which a foe can be locked on to, and how many of
/// them count as a metre when the nearest is chosen.
const SIGHT: f32 = 75.0;
const DEGREES_PER_METRE: f32 = 6.0;
/// A lock holds up to this many times the range at which it can be taken.
const HOLD: f32 = 1.25;

impl World {
    /// The yaw that faces `object`'s target.
    pub(crate) fn way_to_target(&self, object: &Object) -> Option<f32> {
        let way = level(self.object(object.target()?)?.at - object.at);
        (way != Vec2::ZERO).then(|| yaw_of(way))
    }

    /// The yaw of a body after this tick. It faces its target, if it has one and `heeds` it, or else
    /// the `way` that it walks. In a move it turns only while that tracks.
    pub(crate) fn turned(&self, object: &Object, way: Vec2, heeds: bool) -> f32 {
        let wanted = match object
            .under_way()
            .filter(|(action, _)| !action.turns_freely)
        {
            Some((action, progress)) if progress < action.tracks.0 => self.way_to_target(object),
            Some(_) => None,
            None => self
                .way_to_target(object)
                .filter(|_| heeds)
                .or_else(|| (way != Vec2::ZERO).then(|| yaw_of(way))),
        };
        let Some((wanted, body)) = wanted.zip(object.kind.body.as_ref()) else {
            return object.yaw;
        };
        turn_between(
            0.0,
            turn_towards(
                object.yaw,
                wanted,
                body.turning.of(&object.props).0 * Tick::SECONDS,
            ),
        )
    }
}

/// Takes, keeps or drops the lock of the player at `index`, and turns their gaze from `was` to follow it.
pub(crate) fn lock_on(world: &mut World, index: usize, was: f32, input: &mut Input) {
    let me = &world.objects[index];
    let lock = me
        .controls(&world.catalogue)
        .find_map(|(key, control)| match control {
            Control::Lock(range) => Some((range.0, input.pressed.contains(key))),
            _ => None,
        });
    let (range, is_pressed) = lock.unwrap_or((f32::INFINITY, false));
    let nearest = |gaze: f32| {
        let off = |foe: &Object| turn_between(gaze, yaw_of(level(foe.at - me.at))).abs();
        let seen = world
            .near(level(me.at), range)
            .filter(|foe| me.opposes(foe) && off(foe) <= SIGHT && world.can_strike(me, foe, range));
        let cost = |foe: &Object| foe.at.distance(me.at) + off(foe) / DEGREES_PER_METRE;
        seen.min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .map(|foe| foe.id)
    };
    let target = match me.target().map(|id| world.object(id)) {
        _ if me.living().is_none() => None,
        None if is_pressed => nearest(input.gaze.yaw),
        Some(Some(foe))
            if !is_pressed
                && !foe.is_dead()
                && foe.at.distance(me.at) <= HOLD * range
                // A pillar doesn't break a lock, but a floor does.
                && (me.height_apart(foe) == 0.0 || world.sees(me, foe)) =>
        {
            Some(foe.id)
        }
        _ => None,
    };
    if let Some(life) = &mut world.objects[index].life {
        life.fight.target = target;
    }
    if let Some(yaw) = world.way_to_target(&world.objects[index]) {
        let ahead = heading(input.gaze.yaw);
        input.gaze.yaw = turn_between(0.0, turn_towards(was, yaw, FOLLOWING * Tick::SECONDS));
        input.steer(ahead.perp() * input.stick.x + ahead * input.stick.y);
    }
}
