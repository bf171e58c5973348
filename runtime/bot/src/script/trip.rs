//! A script's way to an object: round what is in the way, and through whatever turns on it.

use content::{Control, Skill, WorkedBy};
use glam::{Vec2, Vec3};
use sim::{Gaze, Input, NavGrid, Object, PathGoal, Tick, World, level, turn_towards, yaw_of};

use crate::agent::{self, Bot};

/// Seconds between looks at whether it is getting anywhere, and how many in a row can find that it isn't.
const CHECK_SECONDS: f32 = 1.0;
const PATIENCE: u32 = 5;
/// Metres that count as getting somewhere, and as its object having moved.
const PROGRESS: f32 = 0.4;
/// Seconds after which it gives up however busy it is, as when a mod keeps putting the player back.
const MOST_SECONDS: f32 = 600.0;

pub(crate) struct Trip {
    fighter: Bot,
    /// Last first.
    route: Vec<Vec2>,
    /// When it next looks, and where it and its object were when it last did.
    check: Tick,
    marks: [Vec2; 2],
    stalls: u32,
    /// It has once got nowhere, as it can along the very foot of a cliff.
    is_wary: bool,
    ticks: u64,
}

/// Within `metres` of `thing`, or with none, well within reach of it.
struct NearObject<'a> {
    world: &'a World,
    thing: &'a Object,
    metres: Option<f32>,
    /// Whether to keep a little off cliffs.
    is_wary: bool,
}

impl PathGoal for NearObject<'_> {
    fn is_done_at(&self, spot: Vec2) -> bool {
        /// The share of the distance to aim for, so that stopping a little short is still inside.
        const SHARE: f32 = 0.7;
        let Self { world, thing, .. } = self;
        match (
            self.metres,
            thing.kind.switch.as_ref().map(|switch| &switch.by),
        ) {
            (None, Some(WorkedBy::Use { reach, .. })) => {
                let hand = Vec3::new(spot.x, thing.at.y + 0.9, spot.y);
                world
                    .reach_from(hand, thing)
                    .is_some_and(|metres| metres <= SHARE * reach.of(&thing.props).0)
            }
            (metres, _) => self.left_from(spot) <= (SHARE * metres.unwrap_or(0.0)).max(0.2),
        }
    }

    fn left_from(&self, spot: Vec2) -> f32 {
        spot.distance(level(self.thing.at))
    }

    fn toll_at(&self, spot: Vec2) -> f32 {
        const MARGIN: f32 = 0.6;
        let is_steep = |way: &Vec2| {
            self.world
                .collision
                .solids
                .ground(spot + *way * MARGIN)
                .is_steep()
        };
        if self.is_wary && [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().any(is_steep) {
            4.0
        } else {
            0.0
        }
    }
}

impl Trip {
    pub fn new(seat: usize, seed: u64) -> Self {
        Self {
            fighter: Bot::new(Skill::Expert, seed, seat),
            route: Vec::new(),
            check: Tick(0),
            marks: [Vec2::MAX; 2],
            stalls: 0,
            is_wary: false,
            ticks: 0,
        }
    }

    /// One tick of going within `metres` of `thing`, or within reach. `None` once it is stuck.
    pub fn next(
        &mut self,
        world: &World,
        me: &Object,
        (thing, metres): (&Object, Option<f32>),
        gaze: Gaze,
    ) -> Option<Input> {
        self.ticks += 1;
        if self.ticks > Tick::covering(MOST_SECONDS) {
            return None;
        }
        let mut input = Input::idle(gaze);
        if me.living().is_none() || self.fighter.duels(world, me, &mut input) {
            (self.check, self.marks) = (world.tick, [Vec2::MAX; 2]);
            return Some(input);
        }
        if world.tick >= self.check {
            let marks = [me.at, thing.at].map(level);
            let [has_moved, has_it_moved] =
                [0, 1].map(|which| marks[which].distance(self.marks[which]) > PROGRESS);
            let is_astray = self
                .route
                .last()
                .is_none_or(|next| next.distance(marks[0]) > 2.0);
            self.is_wary |= !has_moved;
            if !has_moved || has_it_moved || is_astray {
                let mut nav_grid = NavGrid::new(
                    &world.collision.solids,
                    me.walker()?,
                    [me.at, thing.at].into_iter(),
                );
                self.route = nav_grid
                    .route(
                        me.at,
                        &NearObject {
                            world,
                            thing,
                            metres,
                            is_wary: self.is_wary,
                        },
                    )
                    .unwrap_or_default();
            }
            self.stalls = if has_moved { 0 } else { self.stalls + 1 };
            (self.check, self.marks) = (world.tick.after(CHECK_SECONDS), marks);
        }
        if let Some(way) = agent::follow(&mut self.route, level(me.at)) {
            // It looks some way ahead, since the steps of a route zigzag.
            let ahead = self.route[self.route.len().saturating_sub(12)] - level(me.at);
            input.gaze.yaw = turn_towards(gaze.yaw, yaw_of(ahead), 180.0 * Tick::SECONDS);
            input.steer(way);
            if let Some(run) = agent::action_for(me, world, &Control::Run) {
                input.held.insert(run);
            }
        }
        (self.stalls < PATIENCE).then_some(input)
    }
}
