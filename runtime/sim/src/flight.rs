//! Projectiles: launching one, and sweeping it along until it meets something.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{Kind, ModId, Moment, Placement, limits};
use glam::Vec3;
use rapier3d::prelude::{Capsule, Ray, RayCast};
use serde::{Deserialize, Serialize};

use crate::compass::{level, yaw_of};
use crate::event::Hit;
use crate::neighbours::Allowance;
use crate::object::{Object, ObjectId};
use crate::tick::Tick;
use crate::world::World;

/// Past this many objects in the world, moves' shots are duds.
const CROWDED: usize = 2 * limits::OBJECTS;

#[derive(Clone, Debug)]
pub struct Launch {
    pub kind: Arc<Kind>,
    pub at: Vec3,
    /// Of any length but 0.
    pub direction: Vec3,
    pub attacker: ObjectId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Flight {
    /// Metres a second.
    pub(crate) velocity: Vec3,
    attacker: ObjectId,
    /// The attacker's, kept since the attacker may go first.
    team: Option<String>,
    launched: Tick,
    /// Whether a move let it go. Any mod's kind can shoot it, so it counts against none.
    pub(crate) is_shot: bool,
}

/// A launch by a move.
pub(crate) fn shoot(world: &mut World, launch: Launch) {
    if world.objects.len() < CROWDED {
        let maker = launch.kind.id.owner();
        self::launch(world, launch, &maker).is_shot = true;
    }
}

pub(crate) fn launch<'a>(world: &'a mut World, launch: Launch, maker: &ModId) -> &'a mut Flight {
    let Launch {
        kind,
        at,
        direction,
        attacker,
    } = launch;
    let placement = Placement {
        yaw: yaw_of(level(direction)),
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
    };
    let index = world.spawn(&placement, Some(maker));
    world.objects[index].flight.insert(Box::new(flight))
}

/// One tick for the projectiles at `flying`. Those that end are removed, so indices change.
pub(crate) fn fly(world: &mut World, flying: &[usize], allowance: &mut Allowance) {
    if flying.is_empty() {
        return;
    }
    let bodies = world
        .catalogue
        .kinds()
        .filter_map(|kind| kind.body.as_ref());
    let widest = bodies.map(|body| body.radius.0).fold(0.0, f32::max);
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
        let mut flown = world.solids.reach(from, way, radius, most).min(to_ground);
        let middle = level(from + way * flown / 2.0);
        let near = allowance.near(world, middle, flown / 2.0 + radius + widest);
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
                damage: projectile.damage.of(&object.props).0,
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
        world.incoming.extend(hit);
        let object = &mut world.objects[index];
        object.at = to;
        object
            .flight
            .iter_mut()
            .for_each(|flight| flight.velocity = velocity);
        if is_over {
            ended.insert(object.id);
            world.cue(index, Moment::Felled);
        }
    }
    world.remove(&ended);
}

/// The metres along `path`, up to `most`, at which a ball of `radius` touches `foe`.
fn meeting(foe: &Object, path: Ray, radius: f32, most: f32) -> Option<f32> {
    let body = foe.kind.body.as_ref()?;
    let low = body.radius.0.min(body.height.0 / 2.0);
    let [foot, head] = [low, body.height.0 - low].map(|rise| foe.at + Vec3::Y * rise);
    Capsule::new(foot, head, body.radius.0 + radius).cast_local_ray(&path, most, true)
}
