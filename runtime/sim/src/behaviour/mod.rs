//! Bodies that act from their kinds' `behaviour`: they guard or patrol, notice an enemy, chase and fight it, flee, and give up.

mod attacks;
pub(crate) mod mind;
mod senses;
mod steering;

use content::Behaviour;
use glam::{Vec2, Vec3};

use crate::combat::moves;
use crate::world::World;
use crate::world::angles::{level, turn_towards};
use crate::world::object::{Object, ObjectId};
use crate::world::spatial_grid::QueryBudget;
use crate::world::tick::Tick;
use mind::{Hunt, Mind};
use steering::{Gait, Steering};

/// Ticks from one look round to the next. Bodies take turns.
const LOOK_INTERVAL: u64 = 6;
/// Seconds for which it knows where an enemy has gone, so that a corner doesn't lose it.
const TRAIL_SECONDS: f32 = 2.0;
/// Metres within which it faces its enemy, and not the way that it walks.
const FACING_METRES: f32 = 4.0;
/// Metres from a post or a patrol point that count as there.
const ARRIVED: f32 = 0.4;

/// What a body means to do in this tick.
#[derive(Default)]
struct Intent {
    /// The x and z, in metres a second.
    velocity: Vec2,
    faces: Option<ObjectId>,
    /// A yaw to turn towards as it stands.
    turns_to: Option<f32>,
    performs: Option<String>,
    /// An enemy that it has just noticed, and tells others of.
    alarm: Option<ObjectId>,
}

/// One tick for the bodies at `thinking`.
pub(crate) fn think(world: &mut World, thinking: &[usize]) {
    let (mut steering, mut budget) = (Steering::default(), QueryBudget::default());
    // So that the same ones aren't always last when a tick's paths run out.
    let first = (world.tick.0 as usize).wrapping_mul(steering::MOST_PATHS) % thinking.len().max(1);
    for &index in thinking[first..].iter().chain(&thinking[..first]) {
        let Some(mut mind) = world.objects[index]
            .life
            .as_mut()
            .and_then(|life| life.mind.take())
        else {
            continue;
        };
        let me = &world.objects[index];
        let intent = me.kind.behaviour.as_ref().map(|behaviour| {
            Thinker {
                world,
                me,
                behaviour,
                mind: &mut mind,
                steering: &mut steering,
                budget: &mut budget,
            }
            .decide()
        });
        act(world, index, mind, intent.unwrap_or_default(), &mut budget);
    }
    steering.finish(world);
}

fn act(
    world: &mut World,
    index: usize,
    mut mind: Box<Mind>,
    intent: Intent,
    budget: &mut QueryBudget,
) {
    let me = &mut world.objects[index];
    if let Some((yaw, body)) = intent.turns_to.zip(me.kind.body.as_ref()) {
        me.yaw = turn_towards(me.yaw, yaw, body.turning.of(&me.props).0 * Tick::SECONDS);
    }
    mind.facing = intent.faces;
    if let Some(life) = &mut me.life {
        // A mod's steering comes first.
        if life.steering == Vec2::ZERO {
            life.steering = intent.velocity;
        }
        (life.fight.target, life.mind) = (intent.faces, Some(mind));
    }
    if let Some(name) = &intent.performs {
        moves::perform(world, index, name);
    }
    if let Some(enemy) = intent.alarm {
        for ally in senses::allies_in_call(world, &world.objects[index], budget) {
            if let Some(index) = world.index_of(ally) {
                world.objects[index].provoke(enemy);
            }
        }
    }
}

/// One body making up its mind.
struct Thinker<'a> {
    world: &'a World,
    me: &'a Object,
    behaviour: &'a Behaviour,
    mind: &'a mut Mind,
    steering: &'a mut Steering,
    budget: &'a mut QueryBudget,
}

impl Thinker<'_> {
    fn decide(&mut self) -> Intent {
        let alarm = self.notice();
        let intent = match self.keep_hunting() {
            Some(hunt) => self.hunt(hunt),
            None => self.watch(),
        };
        Intent { alarm, ..intent }
    }

    fn is_time_to_look(&self) -> bool {
        (self.world.tick.0 + u64::from(self.me.id.0)).is_multiple_of(LOOK_INTERVAL)
    }

    /// Takes in what has provoked it and what it senses. Gives an enemy that has roused it in this tick.
    fn notice(&mut self) -> Option<ObjectId> {
        let (world, me) = (self.world, self.me);
        let given = me
            .target()
            .filter(|target| Some(*target) != self.mind.facing);
        let provoker = (self.mind.provoker.take().or(given)).and_then(|id| world.object(id));
        let provoker = provoker.filter(|enemy| me.opposes(enemy));
        let is_looking = self.is_time_to_look() && self.mind.returning_to.is_none();
        let enemy = provoker.or_else(|| is_looking.then(|| self.nearest_sensed())?)?;
        let post = self.mind.hunt.map(|hunt| hunt.post);
        self.mind.hunt = Some(Hunt {
            quarry: enemy.id,
            last_known: enemy.at,
            noticed: world.tick,
            post: post.or(self.mind.returning_to.take()).unwrap_or(me.at),
        });
        if post.is_none() {
            self.mind.forget_path();
        }
        post.is_none().then_some(enemy.id)
    }

    /// Its hunt, unless it has no more reason to go on.
    fn keep_hunting(&mut self) -> Option<Hunt> {
        let (now, props) = (self.world.tick, &self.me.props);
        let hunt = self.mind.hunt.as_mut()?;
        let quarry = self
            .world
            .object(hunt.quarry)
            .filter(|quarry| self.me.opposes(quarry) && quarry.placed <= hunt.noticed);
        if let Some(quarry) = quarry.filter(|_| now <= hunt.noticed.after(TRAIL_SECONDS)) {
            hunt.last_known = quarry.at;
        }
        let has_strayed = self.me.at.distance(hunt.post) > self.behaviour.leash.of(props).0;
        let has_forgotten =
            now.0 > hunt.noticed.after(self.behaviour.memory.of(props).0).0 + LOOK_INTERVAL;
        if quarry.is_none() || has_strayed || has_forgotten {
            self.mind.returning_to = has_strayed.then_some(hunt.post);
            self.mind.hunt = None;
            self.mind.forget_path();
        }
        self.mind.hunt
    }

    fn hunt(&mut self, hunt: Hunt) -> Intent {
        let (world, me, now) = (self.world, self.me, self.world.tick);
        let Some(quarry) = world.object(hunt.quarry) else {
            return Intent::default();
        };
        let facing = Intent {
            faces: Some(quarry.id),
            ..Intent::default()
        };
        if me.under_way().is_some() {
            self.mind.rested = now.after(self.behaviour.rest.of(&me.props).0);
            return facing;
        }
        if self.is_fleeing() {
            return Intent {
                velocity: self.away_from(quarry.at, Gait::Run),
                ..Intent::default()
            };
        }
        if self.is_time_to_look() || hunt.noticed == now {
            self.mind.sees_quarry = world.sees(me, quarry);
        }
        let is_in_sight = self.mind.sees_quarry && now.0 <= hunt.noticed.0 + 2 * LOOK_INTERVAL;
        if !is_in_sight {
            return Intent {
                velocity: self.towards(hunt.last_known, Gait::Run),
                ..Intent::default()
            };
        }
        let metres = me.distance_to(quarry);
        let keeps_away = self.behaviour.keeps_away.of(&me.props).0;
        let stands_at = self.fighting_distance(quarry).max(keeps_away);
        let chosen = (now >= self.mind.rested)
            .then(|| self.choose_move(metres))
            .flatten();
        let velocity = match metres {
            _ if metres < keeps_away => self.away_from(quarry.at, Gait::Walk),
            _ if metres > stands_at => self.towards(quarry.at, Gait::Run),
            _ => Vec2::ZERO,
        };
        let is_squaring_up = chosen.is_some() || metres <= stands_at.max(FACING_METRES);
        Intent {
            velocity,
            faces: facing.faces.filter(|_| is_squaring_up),
            performs: chosen.filter(|_| me.bearing(quarry.at) <= attacks::AIM),
            ..facing
        }
    }

    fn is_fleeing(&mut self) -> bool {
        let (now, props) = (self.world.tick, &self.me.props);
        if self.health_share() <= self.behaviour.flees_at.of(props).0 {
            self.mind
                .flees_until
                .get_or_insert(now.after(self.behaviour.flees_for.of(props).0));
        }
        self.mind.flees_until.is_some_and(|until| now < until)
    }

    fn health_share(&self) -> f32 {
        self.me
            .life
            .as_ref()
            .map_or(0.0, |life| life.health.now / life.health.most)
    }

    /// Goes on with its patrol, or back to its post.
    fn watch(&mut self) -> Intent {
        let (world, me) = (self.world, self.me);
        let Some((home, yaw)) = me.life.as_ref().map(|life| life.home) else {
            return Intent::default();
        };
        let leash = self.behaviour.leash.of(&me.props).0;
        self.mind
            .returning_to
            .take_if(|post| me.at.distance(*post) <= leash / 2.0);
        if world.tick < self.mind.waits_until {
            return Intent::default();
        }
        let point = self.mind.next_point.and_then(|id| world.object(id));
        let goal = point.map_or(home, |point| point.at);
        if !is_at(me, goal) && !self.mind.has_run_out_of_path() {
            let gait = if self.mind.returning_to.is_some() {
                Gait::Run
            } else {
                Gait::Walk
            };
            return Intent {
                velocity: self.towards(goal, gait),
                ..Intent::default()
            };
        }
        self.mind.returning_to = None;
        let from = point.unwrap_or(me);
        let next = from
            .kind
            .patrol_field()
            .map(|field| field.of(&from.props))
            .unwrap_or_default();
        if next.is_empty() && point.is_none() {
            return Intent {
                turns_to: Some(yaw).filter(|yaw| *yaw != me.yaw),
                ..Intent::default()
            };
        }
        let pause = from
            .kind
            .patrol_point
            .as_ref()
            .map_or(0.0, |point| point.pause.of(&from.props).0);
        // Finding a point by its id looks at every object, so even one that is missing is looked for seldom.
        self.mind.waits_until = world.tick.after(pause.max(0.1));
        self.mind.next_point = world
            .objects
            .iter()
            .find(|other| *other.name == next)
            .map(|other| other.id);
        self.mind.forget_path();
        Intent::default()
    }
}

fn is_at(body: &Object, place: Vec3) -> bool {
    /// Metres over or under its feet.
    const SAME_STOREY: f32 = 2.0;
    level(body.at - place).length() <= ARRIVED && (body.at.y - place.y).abs() <= SAME_STOREY
}
