//! A player for any room. It knows no mod: it learns its moves, its foes and their danger from
//! their kinds, and presses the same actions as a person would.

mod approach;
mod duel;
mod move_choice;
mod seeking;
mod skill;
mod threats;

use content::{Control, Skill};
use glam::{Vec2, Vec3};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sim::{
    Answer, Gaze, Goal, Input, Menu, NavGrid, Object, Tick, World, level, turn_between,
    turn_towards, yaw_of,
};

use approach::Approach;
use duel::Duel;
pub(crate) use move_choice::action_for;
use move_choice::{ReachCache, choices};
use seeking::NearGoal;
use skill::SkillProfile;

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
/// Seconds between presses at a goal or choices from a menu, and the least between routes to foes or goals that move.
const HURRY_SECONDS: f32 = 0.5;

pub(crate) struct Bot {
    seat: usize,
    habits: SkillProfile,
    chance: Pcg32,
    duel: Duel,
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
    /// The mods' goals when it last planned.
    goals: Vec<Goal>,
    /// When it last planned.
    planned: Tick,
}

/// The player's most damaging move.
struct Attack<'a> {
    action: usize,
    name: &'a str,
    reach: f32,
    /// A blade does, since it strikes nothing through a solid.
    needs_sight: bool,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64, seat: usize) -> Self {
        Self {
            seat,
            habits: SkillProfile::of(skill),
            chance: Pcg32::seed_from_u64(seed),
            duel: Duel::new(Pcg32::seed_from_u64(!seed)),
            route: Vec::new(),
            replan: Tick(0),
            failures: 0,
            strike: None,
            fighting: false,
            goals: Vec::new(),
            planned: Tick(0),
        }
    }

    pub fn next(&mut self, world: &World, gaze: Gaze) -> Input {
        let mut input = Input::idle(gaze);
        let Some(me) = world
            .body_of(self.seat)
            .filter(|me| me.living().is_some() && !world.is_watching(&world.players[self.seat]))
        else {
            return input;
        };
        if let Some(menu) = world.menu_of(&world.players[self.seat]) {
            input.answer = world
                .tick
                .0
                .is_multiple_of(Tick::covering(HURRY_SECONDS))
                .then(|| answer(menu));
            return input;
        }
        if self.duels(world, me, &mut input) {
            self.replan = self.replan.min(self.planned.after(HURRY_SECONDS));
            return input;
        }
        let (attack, here) = (Attack::best(me, world, &mut self.duel.lore), level(me.at));
        let foes = attack.iter().flat_map(|attack| {
            let near = world.near(here, attack.reach);
            near.filter(|foe| me.opposes(foe) && (!attack.needs_sight || world.sees(me, foe)))
        });
        let ways = foes.map(|foe| level(foe.at) - here);
        let to_foe = ways.min_by(|a, b| a.length().total_cmp(&b.length()));

        if std::mem::replace(&mut self.fighting, to_foe.is_some()) && to_foe.is_none() {
            self.route.clear();
            self.replan = world.tick.after(self.reaction());
        }
        let is_stale = self.is_stale(world, here, to_foe.is_some());
        if world.tick >= self.replan || is_stale && world.tick >= self.planned.after(HURRY_SECONDS)
        {
            self.plan(world, me, attack.as_ref(), to_foe.is_some());
        }
        let way = follow(&mut self.route, here);
        if world.tick.0.is_multiple_of(Tick::covering(HURRY_SECONDS)) {
            let reached = world
                .goals()
                .filter(|goal| seeking::has_reached(goal, here));
            let actions = reached.filter_map(|goal| world.catalogue.action(goal.action.as_ref()?));
            for action in actions {
                input.press(action);
            }
        }

        let wanted = to_foe.or(way).map_or(gaze.yaw, yaw_of);
        input.gaze.yaw = turn_towards(gaze.yaw, wanted, TURNING * Tick::SECONDS);
        input.steer(way.unwrap_or_default());
        if let Some(run) = action_for(me, world, &Control::Run)
            && self.habits.runs
        {
            input.held.insert(run);
        }

        let aimed = to_foe.is_some() && turn_between(input.gaze.yaw, wanted).abs() <= AIM;
        if let Some(attack) = attack
            && aimed
            && me.can_start(attack.name, Tick(world.tick.0 + 1))
        {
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

    /// Whether there is a fight on that it can evade in, for which it has filled in `input`.
    pub fn duels(&mut self, world: &World, me: &Object, input: &mut Input) -> bool {
        self.duel.fight(world, me, &self.habits, input).is_some()
    }

    /// Seconds, from half its usual to half as long again.
    fn reaction(&mut self) -> f32 {
        let chance = self.chance.next_u32() as f32 / u32::MAX as f32;
        self.habits.reaction * (0.5 + chance)
    }

    /// Whether the goals have changed, or it has come to where a foe no longer is.
    fn is_stale(&self, world: &World, here: Vec2, is_fighting: bool) -> bool {
        let has_arrived = matches!(self.route[..], [end] if end.distance(here) < WAYPOINT);
        let is_at_goal = world.goals().any(|goal| seeking::has_reached(goal, here));
        has_arrived && !is_fighting && !is_at_goal
            || self.failures == 0 && !world.goals().eq(&self.goals)
    }

    fn plan(&mut self, world: &World, me: &Object, attack: Option<&Attack>, is_fighting: bool) {
        let Some(body) = me.walker() else { return };
        (self.planned, self.goals) = (world.tick, world.goals().cloned().collect());
        let foes = world
            .objects
            .iter()
            .filter(|o| attack.is_some() && me.opposes(o));
        let foes: Vec<&Object> = foes.collect();
        if foes.is_empty() && self.goals.is_empty() {
            self.route.clear();
            self.failures = 0;
            self.replan = world.tick.after(ROUTE_SECONDS);
            return;
        }
        let goals = self
            .goals
            .iter()
            .map(|goal| Vec3::new(goal.at.x, 0.0, goal.at.y));
        let covering = foes.iter().map(|foe| foe.at).chain(goals).chain([me.at]);
        let mut nav_grid = NavGrid::new(&world.collision.solids, body, covering);
        let mut goals = self.goals.iter().filter(|_| !is_fighting);
        let route = goals
            .find_map(|goal| nav_grid.route(me.at, &NearGoal(goal)))
            .or_else(|| {
                let &Attack {
                    reach, needs_sight, ..
                } = attack.filter(|_| !foes.is_empty())?;
                // First as it would like to stand, then anywhere at all that it can strike from.
                let stances = [
                    (reach * self.habits.standoff, self.habits.wary),
                    (reach - ARRIVED, false),
                ];
                (stances.into_iter())
                    .map(|(standoff, wary)| {
                        Approach::new(world, me, &foes, standoff, needs_sight, wary)
                    })
                    .find_map(|approach| nav_grid.route(me.at, &approach))
            });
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
}

/// The way to steer along `route`, which is last first, until its end is reached.
pub(crate) fn follow(route: &mut Vec<Vec2>, here: Vec2) -> Option<Vec2> {
    while let [.., _, next] = route[..]
        && next.distance(here) < WAYPOINT
    {
        route.pop();
    }
    let way = *route.last()? - here;
    // Short of full tilt over the last few centimetres, so as to stop on the spot.
    (way.length() > ARRIVED).then(|| (way / WAYPOINT).clamp_length_max(1.0))
}

/// What its mod suggests; failing that, the way out.
fn answer(menu: &Menu) -> Answer {
    let first = || {
        menu.items
            .iter()
            .position(|item| item.is_enabled)
            .filter(|_| !menu.is_closable)
    };
    menu.suggested
        .or_else(first)
        .map_or(Answer::Dismiss, |place| Answer::Item(place as u8))
}

impl<'a> Attack<'a> {
    fn best(me: &'a Object, world: &'a World, lore: &mut ReachCache) -> Option<Self> {
        let attacks = choices(me, world)
            .filter(|choice| choice.data.critical.is_none())
            .filter_map(|choice| {
                let reach = lore
                    .blows(me, choice.name)
                    .iter()
                    .map(|(_, reach)| *reach)
                    .reduce(f32::min)?;
                let blows = choice
                    .data
                    .hits
                    .iter()
                    .map(|hit| &hit.damage)
                    .chain(choice.data.blade.iter().map(|blade| &blade.damage));
                let damage: f32 = blows.map(|damage| damage.of(&me.props).0).sum();
                Some((
                    damage,
                    Self {
                        action: choice.action,
                        name: choice.name,
                        reach,
                        needs_sight: choice.data.blade.is_some(),
                    },
                ))
            });
        attacks
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, attack)| attack)
    }
}
