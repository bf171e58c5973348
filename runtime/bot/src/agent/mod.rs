//! A player for any room. It knows no mod: it learns its moves, its foes and their danger from
//! their kinds, and presses the same actions as a person would.

mod approach;
mod destinations;
mod duel;
mod errands;
pub(crate) mod goals;
mod move_choice;
mod planner;
pub(crate) mod route;
mod skill;
mod threats;

use content::{Control, Skill};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sim::{
    Answer, Gaze, Input, Menu, Object, Tick, World, level, turn_between, turn_towards, yaw_of,
};

use crate::stuck::Stuck;
use duel::Duel;
pub(crate) use move_choice::action_for;
use move_choice::{ReachCache, choices};
use planner::Planner;
use skill::SkillProfile;

/// Degrees a second that it turns the camera.
const TURNING: f32 = 480.0;
/// Degrees off its foe within which it will strike.
const AIM: f32 = 35.0;
/// Seconds between presses at a goal or choices from a menu, and the least between routes to foes or goals that move.
const HURRY_SECONDS: f32 = 0.5;

pub(crate) struct Bot {
    seat: usize,
    habits: SkillProfile,
    chance: Pcg32,
    duel: Duel,
    planner: Planner,
    /// When it will react to being able to strike.
    strike: Option<Tick>,
    fighting: bool,
    /// How many times the players had travelled when it last played.
    journeys: Option<u32>,
}

/// The player's most damaging move.
struct Attack<'a> {
    action: usize,
    name: &'a str,
    reach: f32,
    /// Whether a solid stops it.
    needs_sight: bool,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64, seat: usize) -> Self {
        Self {
            seat,
            habits: SkillProfile::of(skill),
            chance: Pcg32::seed_from_u64(seed),
            duel: Duel::new(Pcg32::seed_from_u64(!seed)),
            planner: Planner::default(),
            strike: None,
            fighting: false,
            journeys: None,
        }
    }

    /// What it can't get to, if it has run out of things to try.
    pub fn stuck(&self, world: &World) -> Option<Stuck> {
        self.planner.stuck(world.body_of(self.seat)?)
    }

    /// Its plans and its times are of one room, so in another it begins again. It says whether it did.
    fn follow_journey(&mut self, world: &World) -> bool {
        let now = world.travel.journeys;
        let has_travelled = self.journeys.replace(now).is_some_and(|then| then != now);
        if has_travelled {
            self.duel = Duel::new(Pcg32::seed_from_u64(self.chance.next_u64()));
            (self.strike, self.fighting) = Default::default();
            self.planner.leave_room();
        }
        has_travelled
    }

    pub fn next(&mut self, world: &World, mut gaze: Gaze) -> Input {
        if self.follow_journey(world)
            && let Some(player) = world.players.get(self.seat)
        {
            gaze = player.input.gaze;
        }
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
            self.planner.interrupt(world.tick);
            return input;
        }
        let (attack, here) = (Attack::best(me, world, &mut self.duel.lore), level(me.at));
        let foes = attack.iter().flat_map(|attack| {
            let near = world.near(here, attack.reach);
            near.filter(|foe| {
                !me.is_afloat()
                    && me.opposes(foe)
                    && me.distance_to(foe) <= attack.reach
                    && (!attack.needs_sight || world.sees(me, foe))
            })
        });
        let ways = foes.map(|foe| level(foe.at) - here);
        let to_foe = ways.min_by(|a, b| a.length().total_cmp(&b.length()));

        if std::mem::replace(&mut self.fighting, to_foe.is_some()) && to_foe.is_none() {
            let seconds = self.reaction();
            self.planner.rest(world.tick, seconds);
        }
        if self.planner.is_due(world, me, to_foe.is_some()) {
            self.planner
                .plan(world, me, attack.as_ref(), &self.habits, to_foe.is_some());
        }
        let way = self.planner.steer(world, (me, self.seat), &mut input);
        if world.tick.0.is_multiple_of(Tick::covering(HURRY_SECONDS)) {
            let reached = world
                .goals()
                .filter(|goal| goals::has_reached(world, goal, me));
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
        !me.is_afloat() && self.duel.fight(world, me, &self.habits, input).is_some()
    }

    /// Seconds, from half its usual to half as long again.
    fn reaction(&mut self) -> f32 {
        let chance = self.chance.next_u32() as f32 / u32::MAX as f32;
        self.habits.reaction * (0.5 + chance)
    }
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
                        needs_sight: choice.data.blade.is_some()
                            || choice.data.hits.iter().any(|hit| !hit.through_walls),
                    },
                ))
            });
        attacks
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, attack)| attack)
    }
}
