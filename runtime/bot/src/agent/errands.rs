//! What the bot does when there is no way to anything that it wants: it works the switches that it can
//! get to, those that it has tried least first, and rides whatever moves.

use std::collections::{BTreeMap, BTreeSet};

use content::Mode;
use glam::Vec3;
use sim::{Input, Navigator, Object, ObjectId, Place, Tick, World};

use super::route::Route;

/// How often it tries each thing before it counts as stuck. It goes on trying all the same.
const PATIENCE: u32 = 3;
/// How many things it looks for a way to at one time.
const MOST_CONSIDERED: usize = 200;
/// The share of a switch's reach that it goes within, if it can.
pub(super) const WELL_WITHIN: f32 = 0.85;
/// Seconds that it waits for a switch to take effect, for a mover to set off with it, and for anything at all to stop moving.
const SWITCH_SECONDS: f32 = 0.6;
const BOARDED_SECONDS: f32 = 6.0;
const LONGEST_WAIT: f32 = 120.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Work,
    Ride,
}

#[derive(Clone, Copy)]
struct Errand {
    object: ObjectId,
    task: Task,
    /// Whether to work it from on top of a mover, which may be the lift that it sends.
    is_from_mover: bool,
    /// When it got there.
    done: Option<Tick>,
}

#[derive(Default)]
pub(super) struct Errands {
    tries: BTreeMap<(ObjectId, Task), u32>,
    /// Each switch that it last worked from on top of a mover, with whether it was on then.
    worked_from_mover: BTreeSet<(ObjectId, bool)>,
    current: Option<Errand>,
    /// How far each solid or water that moves had gone at the last look.
    travels: BTreeMap<ObjectId, f32>,
    /// Those that were moving before the current errand, and so are not worth waiting for.
    restless: BTreeSet<ObjectId>,
    /// Whether there is anything left that it hasn't tried several times.
    pub has_hope: bool,
    /// Whether it has never tried the latest before.
    pub is_new: bool,
}

fn movers(world: &World) -> impl Iterator<Item = &Object> {
    world.with_kind(|kind| kind.mover.is_some() && kind.is_physical())
}

fn is_under_way(thing: &Object) -> bool {
    thing.destination() != thing.travel()
}

/// Whether working it now would change it.
pub(super) fn can_be_worked(world: &World, thing: &Object) -> bool {
    thing.kind.switch.as_ref().is_some_and(|switch| {
        !thing.kind.takes_wires()
            && switch
                .when
                .of(&thing.props)
                .hold_in(&world.mechanisms.story.flags)
            && (!thing.is_on() || switch.mode.of(&thing.props) == Mode::Toggle)
    })
}

/// Whether its switch does anything that a room's file can show. Code may heed the others.
fn has_effect(thing: &Object) -> bool {
    let props = &thing.props;
    thing.kind.is_physical()
        || thing.kind.switch.as_ref().is_some_and(|switch| {
            !(switch.target.of(props).0.is_empty()
                && switch.sets.of(props).is_empty()
                && switch.says.of(props).is_empty())
        })
}

impl Errands {
    /// It has found a way to what it wants.
    pub fn put_aside(&mut self) {
        self.current = None;
    }

    /// It has got on, so what it has tried is worth trying again.
    pub fn take_heart(&mut self) {
        for tries in self.tries.values_mut() {
            *tries = (*tries).min(1);
        }
    }

    /// The way to the next thing to try: an empty one while it waits, and `None` if there is nothing.
    pub fn plan(&mut self, world: &World, me: &Object, navigator: &mut Navigator) -> Option<Route> {
        let travels: BTreeMap<_, _> = movers(world)
            .map(|mover| (mover.id, mover.travel()))
            .collect();
        let before = std::mem::replace(&mut self.travels, travels);
        let moving = self
            .travels
            .iter()
            .filter(|(id, travel)| before.get(id) != Some(travel));
        let moving: BTreeSet<_> = moving.map(|(id, _)| *id).collect();
        let is_riding = moving
            .iter()
            .any(|id| world.collision.solids.is_on_top_of(*id, me.at));
        match self.current {
            Some(errand @ Errand { done: None, .. }) => {
                if let Some(route) = errand.route(world, me, navigator) {
                    return Some(route);
                }
            }
            Some(Errand {
                done: Some(done),
                task,
                ..
            }) => {
                let least = if task == Task::Ride {
                    BOARDED_SECONDS
                } else {
                    SWITCH_SECONDS
                };
                let is_happening = is_riding || !moving.is_subset(&self.restless);
                if is_riding && let Some(errand) = &mut self.current {
                    // It has set off, so there is no need to wait once it stops.
                    errand.task = Task::Work;
                }
                if world.tick < done.after(if is_happening { LONGEST_WAIT } else { least }) {
                    return Some(Route::default());
                }
            }
            None => {}
        }
        self.current = None;
        self.restless = movers(world)
            .filter(|mover| is_under_way(mover))
            .map(|mover| mover.id)
            .collect();
        // A lift that keeps moving may come within reach.
        self.choose(world, me, navigator)
            .or_else(|| (!self.restless.is_empty()).then(Route::default))
    }

    fn choose(&mut self, world: &World, me: &Object, navigator: &mut Navigator) -> Option<Route> {
        let switches = world
            .objects
            .iter()
            .filter(|thing| thing.kind.exit.is_none() && can_be_worked(world, thing));
        let rides = movers(world).filter(|mover| !mover.kind.solids.is_empty());
        let all = (switches.map(|thing| (thing, Task::Work)))
            .chain(rides.map(|mover| (mover, Task::Ride)));
        let ranked = all.map(|(thing, task)| {
            let tries = self.tries.get(&(thing.id, task)).copied().unwrap_or(0);
            // To turn a switch off is to undo something, and a ride takes long.
            let doubt = task == Task::Ride || thing.is_on() || !has_effect(thing);
            (
                (tries, doubt, task, thing.at.distance(me.at).to_bits()),
                thing.id,
            )
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        (self.has_hope, self.is_new) = (false, false);
        for ((tries, _, task, _), object) in ranked.into_iter().take(MOST_CONSIDERED) {
            let state = (object, world.object(object).is_some_and(Object::is_on));
            let errand = Errand {
                object,
                task,
                is_from_mover: !self.worked_from_mover.contains(&state),
                done: None,
            };
            if let Some(route) = errand.route(world, me, navigator) {
                if tries == 0 {
                    self.take_heart();
                }
                self.tries.insert((object, task), tries + 1);
                if task == Task::Work && !self.worked_from_mover.remove(&state) {
                    self.worked_from_mover.insert(state);
                }
                (self.current, self.has_hope) = (Some(errand), tries < PATIENCE);
                self.is_new = tries == 0;
                return Some(route);
            }
        }
        None
    }

    /// It has come to the end of its route, and presses whatever the errand needs.
    pub fn arrive(&mut self, world: &World, seat: usize, input: &mut Input) {
        let Some(errand) = self.current.as_mut().filter(|errand| errand.done.is_none()) else {
            return;
        };
        errand.done = Some(world.tick);
        for prompt in world.prompts(&world.players[seat]) {
            if let Some(action) = prompt.action.filter(|_| prompt.object == errand.object) {
                input.press(action);
            }
        }
    }
}

impl Errand {
    fn route(self, world: &World, me: &Object, navigator: &mut Navigator) -> Option<Route> {
        let thing = world.object(self.object)?;
        let choices = match self.task {
            Task::Ride => vec![Vec::from_iter(
                navigator.places_on(thing).into_iter().take(1),
            )],
            Task::Work => {
                let near = navigator.places_to_work(thing, WELL_WITHIN);
                let far = navigator.places_to_work(thing, 0.99);
                let nearby: Vec<_> = movers(world)
                    .filter(|mover| is_beside(world, mover, &far))
                    .collect();
                let is_on_one = |at: Vec3| {
                    nearby
                        .iter()
                        .any(|mover| world.collision.solids.is_on_top_of(mover.id, at))
                };
                // With room to spare, or a rising lift would scrape it off against the floor above.
                let girth = me.living()?.radius.0;
                let is_aboard = |place: &&Place| {
                    [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
                        .iter()
                        .all(|way| is_on_one(place.at + *way * girth))
                };
                let preferred = match self.is_from_mover {
                    true => far.iter().filter(is_aboard).copied().collect(),
                    false => near
                        .iter()
                        .filter(|place| !is_on_one(place.at))
                        .copied()
                        .collect(),
                };
                vec![preferred, near, far]
            }
        };
        let way = choices
            .iter()
            .find_map(|places| navigator.route(me.at, places))?;
        Some(Route::along(&way))
    }
}

/// Whether any of `places` is over the solids of `mover`.
fn is_beside(world: &World, mover: &Object, places: &[Place]) -> bool {
    world
        .collision
        .solids
        .bounds_of(mover.id)
        .is_some_and(|[low, high]| {
            places
                .iter()
                .any(|place| place.at.clamp(low, high).distance(place.at) < 0.1)
        })
}
