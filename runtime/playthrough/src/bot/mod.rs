//! A player for any room. It knows no mod: it learns its attack, its foes and their danger from
//! their kinds, and presses the same actions as a person would.

mod approach;
mod skill;

use content::Control;
use glam::Vec2;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sim::{Gaze, Input, Object, Tick, Walkways, World, level, turn_between, turn_towards, yaw_of};

use approach::Approach;
pub use skill::Skill;

/// Degrees a second that it turns the camera.
const TURNING: f32 = 480.0;
/// Degrees off its foe within which it will strike.
const AIM: f32 = 35.0;
/// Metres from a spot on its route at which it heads for the next.
const WAYPOINT: f32 = 0.3;
/// Metres from its route's end at which it stops.
const ARRIVED: f32 = 0.01;
/// Seconds that it follows one route before it looks again.
const ROUTE_SECONDS: f32 = 2.0;

pub(crate) struct Bot {
    skill: Skill,
    chance: Pcg32,
    /// Last first.
    route: Vec<Vec2>,
    /// When to plan again.
    replan: Tick,
    /// Searches in a row that found nothing. Each doubles the wait, because such a search is the
    /// costliest kind.
    failures: u32,
    /// When it will react to being able to strike.
    strike: Option<Tick>,
    fighting: bool,
}

/// The player's most damaging move.
struct Attack<'a> {
    action: usize,
    name: &'a str,
    reach: f32,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self {
            skill,
            chance: Pcg32::seed_from_u64(seed),
            route: Vec::new(),
            replan: Tick(0),
            failures: 0,
            strike: None,
            fighting: false,
        }
    }

    pub fn next(&mut self, world: &World, gaze: Gaze) -> Input {
        let mut input = Input::idle(gaze);
        let Some(me) = world.body_of(0).filter(|me| me.living().is_some()) else {
            return input;
        };
        let Some(attack) = Attack::best(me, world) else {
            return input;
        };
        let here = level(me.at);
        let foes = world.near(here, attack.reach).filter(|foe| me.opposes(foe));
        let ways = foes.map(|foe| level(foe.at) - here);
        let to_foe = ways.min_by(|a, b| a.length().total_cmp(&b.length()));

        if std::mem::replace(&mut self.fighting, to_foe.is_some()) && to_foe.is_none() {
            self.route.clear();
            self.replan = world.tick.after(self.reaction());
        }
        if world.tick >= self.replan {
            self.plan(world, me, attack.reach);
        }
        let way = self.follow(here);

        let wanted = to_foe.or(way).map_or(gaze.yaw, yaw_of);
        input.gaze.yaw = turn_towards(gaze.yaw, wanted, TURNING * Tick::SECONDS);
        input.steer(way.unwrap_or_default());
        let mut controls = me.controls(&world.catalogue);
        if let Some((run, _)) = controls.find(|(_, control)| **control == Control::Run)
            && self.skill.habits().runs
        {
            input.held.insert(run);
        }

        let aimed = to_foe.is_some() && turn_between(input.gaze.yaw, wanted).abs() <= AIM;
        if aimed && me.can_start(attack.name, Tick(world.tick.0 + 1)) {
            let strike = self
                .strike
                .unwrap_or_else(|| world.tick.after(self.reaction()));
            self.strike = (world.tick < strike).then_some(strike);
            if self.strike.is_none() {
                input.press(attack.action);
            }
        }
        input
    }

    /// Seconds, from half its usual to half as long again.
    fn reaction(&mut self) -> f32 {
        let chance = self.chance.next_u32() as f32 / u32::MAX as f32;
        self.skill.habits().reaction * (0.5 + chance)
    }

    fn plan(&mut self, world: &World, me: &Object, reach: f32) {
        let Some(body) = me.living() else { return };
        let foes: Vec<&Object> = world.objects.iter().filter(|o| me.opposes(o)).collect();
        if foes.is_empty() {
            self.route.clear();
            self.failures = 0;
            self.replan = world.tick.after(ROUTE_SECONDS);
            return;
        }
        let covering = foes.iter().map(|foe| foe.at).chain([me.at]);
        let mut walkways = Walkways::new(&world.solids, body, covering);
        let habits = self.skill.habits();
        // First as it would like to stand, then anywhere at all that it can strike from.
        let stances = [
            (reach * habits.standoff, habits.wary),
            (reach - ARRIVED, false),
        ];
        let route = stances
            .into_iter()
            .map(|(standoff, wary)| Approach::new(world, me, &foes, standoff, wary))
            .find_map(|approach| walkways.route(me.at, &approach));
        self.failures = if route.is_some() {
            0
        } else {
            self.failures + 1
        };
        self.route = route.unwrap_or_default();
        self.replan = world
            .tick
            .after(ROUTE_SECONDS * (1 << self.failures.min(8)) as f32);
    }

    /// The way to steer, until the route's end is reached.
    fn follow(&mut self, here: Vec2) -> Option<Vec2> {
        while let [.., _, next] = self.route[..]
            && next.distance(here) < WAYPOINT
        {
            self.route.pop();
        }
        let way = *self.route.last()? - here;
        // Short of full tilt over the last few centimetres, so as to stop on the spot.
        (way.length() > ARRIVED).then(|| (way / WAYPOINT).clamp_length_max(1.0))
    }
}

impl<'a> Attack<'a> {
    fn best(me: &'a Object, world: &'a World) -> Option<Self> {
        let body = me.living()?;
        let attacks = me
            .controls(&world.catalogue)
            .filter_map(|(action, control)| {
                let Control::Move(name) = control else {
                    return None;
                };
                let hits = body.moves.get(name)?.hits.iter();
                let reach = hits
                    .clone()
                    .map(|hit| hit.reach.of(&me.props).0)
                    .reduce(f32::min)?;
                let damage: f32 = hits.map(|hit| hit.damage.of(&me.props).0).sum();
                Some((
                    damage,
                    Self {
                        action,
                        name,
                        reach,
                    },
                ))
            });
        attacks
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, attack)| attack)
    }
}
