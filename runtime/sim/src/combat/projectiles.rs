//! Projectiles: launching one, and sweeping it along until it meets something.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{Kind, ModId, Moment, Placement, limits};
use glam::Vec3;
use rapier3d::prelude::{Capsule, Ray, RayCast};
use serde::Serialize;

use crate::mods::command::MOST_DAMAGE;
use crate::world::World;
use crate::world::angles::{level, yaw_of};
use crate::world::event::{Hit, Impact};
use crate::world::object::{Object, ObjectId};
use crate::world::spatial_grid::QueryBudget;
use crate::world::tick::Tick;

/// Past this many objects in the world, moves' shots are duds, and nothing is spawned or dropped with no code.
pub(crate) const CROWDED: usize = 2 * limits::OBJECTS;

#[derive(Clone, Debug)]
pub struct Launch {
    pub kind: Arc<Kind>,
    pub at: Vec3,
    /// Of any length but 0.
    pub direction: Vec3,
    pub attacker: ObjectId,
}

#[derive(Clone, Debug, Serialize)]
pub struct Flight {
    /// Metres a second.
    pub(crate) velocity: Vec3,
    pub(super) attacker: ObjectId,
    /// The attacker's, kept since the attacker may go first.
    pub(super) team: Option<String>,
    pub(super) launched: Tick,
    /// Whether a move let it go. Any mod's kind can shoot it, so it counts against none.
    pub(crate) is_shot: bool,
    /// In place of its kind's.
    pub(crate) damage: Option<f32>,
}

impl Object {
    /// Its velocity, if it is a projectile that would strike `body`.
    pub fn flying_at(&self, body: &Object) -> Option<Vec3> {
        let flight = self.flight.as_ref()?;
        (flight.team.as_ref() != Some(&body.living()?.team)).then_some(flight.velocity)
    }
}

/// A launch by a move.
pub(crate) fn shoot(world: &mut World, launch: Launch, damage: Option<f32>) {
    if world.objects.len() < CROWDED {
        let maker = launch.kind.id.owner();
        let flight = super::projectiles::launch(world, launch, &maker);
        (flight.is_shot, flight.damage) = (true, damage);
    }
}

pub(crate) fn launch<'a>(world: &'a mut World, launch: Launch, maker: &ModId) -> &'a mut Flight {
    let Launch {
        kind,
        at,
        direction,
        attacker,
    } = launch;
    // One that falls would soon point the wrong way.
    let flies_straight =
        (kind.projectile.as_ref()).is_some_and(|flying| flying.gravity.of(&kind.defaults).0 == 0.0);
    let pitch = libm::atan2f(direction.y, level(direction).length()).to_degrees();
    let placement = Placement {
        yaw: yaw_of(level(direction)),
        tilt: glam::Vec2::new(if flies_straight { pitch } else { 0.0 }, 0.0),
        ..Placement::usual(&kind, at)
    };
    let speed =
        (kind.projectile.as_ref()).map_or(0.0, |flying| flying.speed.of(&placement.props).0);
    let body = world.object(attacker).and_then(|o| o.kind.body.as_ref());
    let flight = Flight {
        velocity: direction.normalize_or_zero() * speed,
        attacker,
        team: body.map(|body| body.team.clone()),
        launched: world.tick,
        is_shot: false,
        damage: None,
    };
    let index = world.spawn(&placement, Some(maker));
    world.objects[index].flight.insert(Box::new(flight))
}

/// One tick for the projectiles at `flying`. Those that end are removed, so indices change.
pub(crate) fn fly(world: &mut World, flying: &[usize], budget: &mut QueryBudget) {
    if flying.is_empty() {
        return;
    }
    let widest = world.catalogue.widest_body();
    let mut ended = BTreeSet::new();
    for &index in flying {
        let object = &world.objects[index];
        let Some((flight, projectile)) =
            object.flight.as_ref().zip(object.kind.projectile.as_ref())
        else {
            ended.insert(object.id);
            continue;
        };
        let fall = Vec3::NEG_Y * projectile.gravity.of(&object.props).0 * Tick::SECONDS;
        let velocity = flight.velocity + fall;
        let (way, most) = ((flight.velocity + fall / 2.0) * Tick::SECONDS).normalize_and_length();
        let (from, radius) = (object.at, projectile.radius.0);

        let to_ground = if way.y < 0.0 {
            ((radius - from.y) / way.y).max(0.0)
        } else {
            most
        };
        let mut flown = world
            .collision
            .solids
            .reach(from, way, radius, most)
            .min(to_ground);
        let middle = level(from + way * flown / 2.0);
        let near = budget.near(world, middle, flown / 2.0 + radius + widest);
        let foes = near.filter(|other| {
            other
                .living()
                .is_some_and(|body| flight.team.as_ref() != Some(&body.team))
        });
        let met = foes
            .filter_map(|foe| Some((meeting(foe, Ray::new(from, way), radius, flown)?, foe.id)));
        let first = met.min_by(|a, b| a.0.total_cmp(&b.0));
        let hit = first.map(|(metres, target)| {
            flown = metres;
            Hit {
                attacker: flight.attacker,
                target,
                damage: (flight
                    .damage
                    .unwrap_or(projectile.damage.of(&object.props).0)
                    * projectile.force.times.0)
                    .min(MOST_DAMAGE),
                force: Impact::of(&projectile.force, &object.props, from - way, false),
                cause: object.kind.id.as_ref().into(),
            }
        });

        let to = from + way * flown;
        let is_spent = world.tick
            >= flight
                .launched
                .after(projectile.seconds.of(&object.props).0);
        let is_over =
            hit.is_some() || flown < most || is_spent || to.abs().max_element() > limits::METRES;
        world.combat.incoming.extend(hit);
        let object = &mut world.objects[index];
        object.at = to;
        if let Some(flight) = &mut object.flight {
            flight.velocity = velocity;
        }
        if is_over {
            ended.insert(object.id);
            world.cue(index, Moment::Felled);
        }
    }
    world.remove(&ended);
}

/// The metres along `path`, up to `most`, at which a ball of `radius` touches `foe`.
pub(crate) fn meeting(foe: &Object, path: Ray, radius: f32, most: f32) -> Option<f32> {
    let ([foot, head], girth) = foe.capsule()?;
    Capsule::new(foot, head, girth + radius).cast_local_ray(&path, most, true)
}
