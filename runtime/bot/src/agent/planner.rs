//! Where the bot goes: to a goal that a mod has set, to a foe or to an exit, or failing those on an errand that
//! may open a way to one.

use glam::{Vec2, Vec3};
use sim::{Goal, Input, Navigator, Object, Tick, World, level};

use super::approach::Approach;
use super::destinations::Destinations;
use super::errands::Errands;
use super::route::{self, ARRIVED, Route};
use super::skill::SkillProfile;
use super::{Attack, HURRY_SECONDS, goals};
use crate::stuck::Stuck;

/// Seconds that it follows one route before it looks again.
const ROUTE_SECONDS: f32 = 2.0;
/// Seconds with no way to what it wants before it tries errands, as code may be about to open one.
const DOUBT_SECONDS: f32 = 1.0;
/// Seconds of pushing against something before it steps aside, and for which it does.
const BLOCKED_SECONDS: f32 = 1.0;
const SIDESTEP_SECONDS: f32 = 0.4;
/// Metres that count as getting somewhere.
const PROGRESS: f32 = 0.3;
/// How many times running it must be blocked to count as stuck.
const MOST_BLOCKS: u32 = 4;

#[derive(Default)]
pub(super) struct Planner {
    navigator: Option<Navigator>,
    route: Route,
    errands: Errands,
    destinations: Destinations,
    /// When it last planned, and when it will again.
    planned: Tick,
    replan: Tick,
    /// The mods' goals when it last planned, and how many foes there were.
    goals: Vec<Goal>,
    foes: usize,
    /// What it most wanted then, as a report would say, and where that was.
    wanted: Option<(String, Vec3)>,
    /// Since when it has had no way to anything that it wants.
    lost: Option<Tick>,
    /// `lost`, as it was when it last looked for an errand.
    errands_since: Option<Tick>,
    /// Whether it has found nothing new to try, and so takes an exit to a room that it has been in.
    is_going_back: bool,
    /// Plans in a row that found nothing at all to do. Each doubles the wait.
    failures: u32,
    /// Where it last got to, when, and how many times it has been blocked since.
    mark: (Vec3, Tick, u32),
}

impl Planner {
    /// Forgets all but which rooms it has been in.
    pub fn leave_room(&mut self) {
        self.destinations.leave_room();
        *self = Self {
            destinations: std::mem::take(&mut self.destinations),
            ..Self::default()
        };
    }

    /// Has it plan again after this many seconds, and stand until then.
    pub fn rest(&mut self, now: Tick, seconds: f32) {
        (self.route, self.replan) = (Route::default(), now.after(seconds));
    }

    /// Something else has steered it in this tick.
    pub fn interrupt(&mut self, now: Tick) {
        self.replan = self.replan.min(self.planned.after(HURRY_SECONDS));
        self.mark.1 = now;
    }

    /// Whether a plan is due, the goals have changed, or it has come to where a foe no longer is.
    pub fn is_due(&self, world: &World, me: &Object, is_fighting: bool) -> bool {
        let is_at_goal = || {
            world
                .goals()
                .any(|goal| goals::has_reached(world, goal, me))
        };
        let is_stale = || {
            self.route.is_done_at(me.at) && !is_fighting && !is_at_goal()
                || self.failures == 0 && !world.goals().eq(&self.goals)
        };
        world.tick >= self.replan || world.tick >= self.planned.after(HURRY_SECONDS) && is_stale()
    }

    pub fn plan(
        &mut self,
        world: &World,
        me: &Object,
        attack: Option<&Attack>,
        habits: &SkillProfile,
        is_fighting: bool,
    ) {
        let mut foes: Vec<_> = (world.objects.iter())
            .filter(|other| attack.is_some() && me.opposes(other))
            .collect();
        foes.sort_by(|a, b| me.distance_to(a).total_cmp(&me.distance_to(b)));
        if foes.len() < self.foes || !world.goals().eq(&self.goals) {
            self.errands.take_heart();
        }
        (self.planned, self.goals, self.foes) =
            (world.tick, world.goals().cloned().collect(), foes.len());
        let goal = self.goals.first().map(|goal| {
            let at = Vec3::new(goal.at.x, goal.height.unwrap_or(0.0), goal.at.y);
            (format!("the goal `{}` of `{}`", goal.name, goal.owner), at)
        });
        let thing = self.destinations.begin(world, me).or(foes.first().copied());
        self.wanted = goal.or_else(|| thing.map(|thing| (format!("`{}`", thing.name), thing.at)));
        let navigator = self
            .wanted
            .as_ref()
            .and_then(|_| route::navigator(&mut self.navigator, world, me));
        let Some(navigator) = navigator else {
            (self.lost, self.failures) = (None, 0);
            return self.rest(world.tick, ROUTE_SECONDS);
        };

        let to_goal = self.goals.iter().filter(|_| !is_fighting).find_map(|goal| {
            let places = goals::places_at(navigator, world, goal, me.at);
            navigator.route(me.at, &places)
        });
        let to_cure =
            || (!is_fighting).then(|| self.destinations.way_to_cure(world, me, navigator))?;
        let way = to_goal.or_else(to_cure).or_else(|| {
            let &Attack {
                reach, needs_sight, ..
            } = attack?;
            // First as it would like to stand, then anywhere at all that it can strike from.
            let stances = [
                (reach * habits.standoff, habits.wary),
                (reach - 2.0 * ARRIVED, false),
            ];
            stances.into_iter().find_map(|(standoff, is_wary)| {
                Approach {
                    world,
                    me,
                    foes: &foes,
                    standoff,
                    needs_sight,
                    is_wary,
                }
                .route(navigator)
            })
        });
        let has_tried_all = self
            .lost
            .is_some_and(|lost| self.errands_since >= Some(lost))
            && !self.errands.is_new;
        let way = way
            .or_else(|| Destinations::way_to_spawner(world, me, navigator))
            .or_else(|| {
                (!is_fighting).then(|| {
                    self.destinations.way_out(
                        world,
                        me,
                        navigator,
                        self.is_going_back || has_tried_all,
                    )
                })?
            });
        self.is_going_back = way.is_some() && (self.is_going_back || has_tried_all);
        if way.is_some() || is_fighting {
            self.errands.put_aside();
            (self.lost, self.failures) = (None, 0);
            (self.route, self.replan) = (
                Route::along(&way.unwrap_or_default()),
                world.tick.after(ROUTE_SECONDS),
            );
            return;
        }
        let errand = match world.tick < self.lost.get_or_insert(world.tick).after(DOUBT_SECONDS) {
            true => Some(Route::default()),
            false => {
                self.errands_since = self.lost;
                self.errands.plan(world, me, navigator)
            }
        };
        self.failures = if errand.is_some() {
            0
        } else {
            self.failures + 1
        };
        self.route = errand.unwrap_or_default();
        self.replan = world
            .tick
            .after(HURRY_SECONDS * (1 << self.failures.min(5)) as f32);
    }

    /// The way to steer in this tick. At the end of an errand it adds to `input`.
    pub fn steer(
        &mut self,
        world: &World,
        (me, seat): (&Object, usize),
        input: &mut Input,
    ) -> Option<Vec2> {
        let (way, (place, since, blocks)) = (self.route.follow(me.at), &mut self.mark);
        let is_there = self.route.is_done_at(me.at);
        let is_blocked = world.tick >= since.after(BLOCKED_SECONDS);
        if is_there && (way.is_none_or(|way| way.length() < 0.2) || is_blocked) {
            self.errands.arrive(world, seat, input);
            self.destinations.work(world, seat, input);
        }
        if way.is_none()
            || level(me.at - *place).length() > PROGRESS * (1 + 2 * u32::from(*blocks > 0)) as f32
        {
            (*place, *since, *blocks) = (me.at, world.tick, 0);
        } else if world.tick >= since.after(BLOCKED_SECONDS + SIDESTEP_SECONDS) {
            (*since, *blocks, self.replan) =
                (world.tick, *blocks + u32::from(!is_there), world.tick);
        } else if is_blocked && !is_there {
            return way
                .map(|way| way.perp().normalize() * if *blocks % 2 == 0 { 0.4 } else { -0.4 });
        }
        way
    }

    /// What it can't get to, if it has run out of things to try.
    pub fn stuck(&self, me: &Object) -> Option<Stuck> {
        let is_blocked = self.mark.2 >= MOST_BLOCKS;
        let is_lost = self
            .lost
            .is_some_and(|lost| self.planned >= lost.after(DOUBT_SECONDS))
            && !self.errands.has_hope;
        let (wanted, wanted_at) = self.wanted.clone().filter(|_| is_blocked || is_lost)?;
        Some(Stuck::new(me.at, wanted, wanted_at))
    }
}
