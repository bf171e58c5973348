//! A script's way to an object: round what is in the way, and through whatever turns on it.

use content::{Control, Skill, WorkedBy};
use glam::Vec3;
use sim::{Gaze, Input, Navigator, Object, Place, Tick, World, level, turn_towards, yaw_of};

use crate::agent::goals::is_level_with;
use crate::agent::route::{self, Route};
use crate::agent::{self, Bot};

/// Seconds between looks at whether it is getting anywhere, and how many in a row can find that it isn't.
const CHECK_SECONDS: f32 = 1.0;
const PATIENCE: u32 = 5;
/// Metres that count as getting somewhere.
const PROGRESS: f32 = 0.4;
/// Seconds after which it gives up however busy it is, as when a mod keeps putting the player back.
const MOST_SECONDS: f32 = 600.0;
/// The shares of the distance to aim for, in turn. Stopping a little short of the first is still inside.
const SHARES: [f32; 2] = [0.7, 0.98];

pub(crate) struct Trip {
    fighter: Bot,
    navigator: Option<Navigator>,
    route: Route,
    /// When it next looks, and where it was when it last did.
    check: Tick,
    mark: Vec3,
    stalls: u32,
    ticks: u64,
}

/// Some within a `share` of `metres` from `thing`, or with none, of its reach.
fn places_near(
    navigator: &mut Navigator,
    (world, me): (&World, &Object),
    (thing, metres): (&Object, Option<f32>),
    share: f32,
) -> Vec<Place> {
    let by = thing.kind.switch.as_ref().map(|switch| &switch.by);
    if metres.is_none() && matches!(by, Some(WorkedBy::Use { .. })) {
        return navigator.places_to_work(thing, share);
    }
    let metres = metres.unwrap_or(0.0);
    let mut places = navigator.places_in_circle(level(thing.at), (share * metres).max(0.01), me.at);
    places.retain(|place| is_level_with(world, (thing.at, metres), place.at));
    places
}

impl Trip {
    pub fn new(seat: usize, seed: u64) -> Self {
        Self {
            fighter: Bot::new(Skill::Expert, seed, seat),
            navigator: None,
            route: Route::default(),
            check: Tick(0),
            mark: Vec3::MAX,
            stalls: 0,
            ticks: 0,
        }
    }

    /// One tick of going within some metres of a thing, or within reach. `None` once it is stuck.
    pub fn next(
        &mut self,
        world: &World,
        me: &Object,
        goal: (&Object, Option<f32>),
        gaze: Gaze,
    ) -> Option<Input> {
        self.ticks += 1;
        if self.ticks > Tick::covering(MOST_SECONDS) {
            return None;
        }
        let mut input = Input::idle(gaze);
        if me.living().is_none() || self.fighter.duels(world, me, &mut input) {
            (self.check, self.mark) = (world.tick, Vec3::MAX);
            return Some(input);
        }
        if world.tick >= self.check {
            let navigator = route::navigator(&mut self.navigator, world, me)?;
            let way = SHARES.into_iter().find_map(|share| {
                let places = places_near(navigator, (world, me), goal, share);
                navigator.route(me.at, &places)
            });
            self.route = Route::along(&way.unwrap_or_default());
            self.stalls = if level(me.at - self.mark).length() > PROGRESS {
                0
            } else {
                self.stalls + 1
            };
            (self.check, self.mark) = (world.tick.after(CHECK_SECONDS), me.at);
        }
        if let Some(way) = self.route.follow(me.at) {
            input.gaze.yaw = turn_towards(gaze.yaw, yaw_of(way), 180.0 * Tick::SECONDS);
            input.steer(way);
            if let Some(run) = agent::action_for(me, world, &Control::Run) {
                input.held.insert(run);
            }
        }
        (self.stalls < PATIENCE).then_some(input)
    }
}
