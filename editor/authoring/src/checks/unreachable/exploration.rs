//! All that a player can get to, allowing for gates that can be opened and lifts that can be sent.
//!
//! The room is explored in two states: as it begins, and with every mover that can be worked at the
//! other end of its way. Wherever a player can stand in one they can wait for the other, or be carried.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use sim::{Navigator, Object, ObjectId, Place, PlacedSolid, Walker, World, level};

use super::wiring::Wiring;

/// Metres from a place in one state to the mesh of the other, within which a player there is on that.
const SAME_PLACE: f32 = 0.6;
/// Metres round a mover within which places to wait for it are looked for.
const WAITING_ROOM: f32 = 1.5;

pub struct Exploration<'a> {
    world: &'a World,
    walker: Walker,
    /// The reach of each of the player's blows, and whether it needs sight.
    blows: &'a [(f32, bool)],
    pub wiring: Wiring<'a>,
    /// As the room begins; and moved, if anything can move.
    pub states: Vec<Navigator>,
    /// For each state, places that a player can be.
    footholds: [Vec<Vec3>; 2],
    /// The wiring's sources that a player can work or strike.
    pub reached: BTreeSet<ObjectId>,
}

impl<'a> Exploration<'a> {
    /// The players may arrive with the `given` flags.
    pub fn of(
        world: &'a World,
        (walker, blows): (Walker, &'a [(f32, bool)]),
        starts: Vec<Vec3>,
        given: BTreeSet<String>,
    ) -> Self {
        let mut exploration = Self {
            world,
            walker,
            blows,
            wiring: Wiring::of(world, given),
            states: vec![Navigator::among(
                world.collision.solids.clone(),
                walker,
                world,
            )],
            footholds: [starts.clone(), starts],
            reached: BTreeSet::new(),
        };
        let (mut moved, mut found) = (0, BTreeSet::new());
        loop {
            exploration.wiring.spread(&exploration.reached);
            let movers = exploration.movers();
            let mut has_grown = movers.len() > moved;
            if has_grown {
                moved = movers.len();
                exploration.states.truncate(1);
                exploration.states.push(exploration.moved_state(&movers));
            }
            for state in 0..exploration.states.len() {
                has_grown |= exploration.explore(state, &movers, &mut found);
            }
            if !has_grown {
                return exploration;
            }
        }
    }

    /// The solids and waters that can be moved, or taken away.
    pub fn movers(&self) -> Vec<&'a Object> {
        let physical = self.world.with_kind(|kind| kind.is_physical());
        let can_move = |thing: &&Object| {
            thing.kind.mover.is_some() && self.wiring.can_be_on.contains(&thing.id)
        };
        physical
            .filter(|thing| thing.kind.editor.opens || can_move(thing))
            .collect()
    }

    fn moved_state(&self, movers: &[&Object]) -> Navigator {
        let mut solids = (*self.world.collision.solids).clone();
        for &mover in movers {
            let (at, yaw) = other_end(mover);
            // One that has no switch is sent by code.
            let is_sent = mover.kind.switch.is_none() || self.wiring.can_be_on.contains(&mover.id);
            let is_kept = !mover.kind.editor.opens || is_sent && (at, yaw) != (mover.at, mover.yaw);
            solids.set(
                mover.id,
                is_kept.then(|| PlacedSolid {
                    at,
                    yaw,
                    ..mover.into()
                }),
            );
        }
        Navigator::among(Arc::new(solids), self.walker, self.world)
    }

    /// Finds the switches and footholds that can be reached in one state, and says whether any is new.
    /// `found` has each foothold beside a mover, by its state and its place in centimetres.
    fn explore(
        &mut self,
        state: usize,
        movers: &[&Object],
        found: &mut BTreeSet<(usize, [i32; 3])>,
    ) -> bool {
        let navigator = &mut self.states[state];
        let starts =
            self.footholds[state]
                .iter()
                .enumerate()
                .filter_map(|(count, at)| match count {
                    0 => navigator.place_of(*at),
                    _ => navigator.place_within(*at, SAME_PLACE),
                });
        let starts: Vec<_> = starts.collect();
        navigator.start_from(starts);
        let mut new = Vec::new();
        let mut has_struck = false;
        for thing in &self.wiring.sources {
            if self.reached.contains(&thing.id) {
                continue;
            } else if thing.kind.switch.is_none() {
                has_struck |= self
                    .blows
                    .iter()
                    .any(|blow| can_strike(navigator, thing, *blow))
                    && self.reached.insert(thing.id);
            } else if let Some(near) = thing
                .kind
                .switch
                .as_ref()
                .map(|switch| switch.near.of(&thing.props).0)
                .filter(|near| *near > 0.0)
            {
                has_struck |=
                    can_strike(navigator, thing, (near, true)) && self.reached.insert(thing.id);
            } else {
                let places = navigator.places_to_work(thing, 1.0);
                if let Some(place) = first_reached(navigator, &places) {
                    self.reached.insert(thing.id);
                    new.push(place.at);
                }
            }
        }
        for &mover in movers {
            let mut poses = [(mover.at, mover.yaw), other_end(mover)];
            poses.rotate_left(state);
            let [here, there] = poses.map(|(at, yaw)| PlacedSolid {
                at,
                yaw,
                ..mover.into()
            });
            let radius = level(here.size()).length() / 2.0 + WAITING_ROOM;
            let mut places = navigator.places_on(mover);
            let aboard = places.len();
            for (at, _) in poses {
                places.extend(navigator.places_around(level(at), radius, &[]));
            }
            for (count, place) in places.into_iter().enumerate() {
                let key = (state, (place.at * 100.0).round().as_ivec3().to_array());
                if !found.contains(&key) && navigator.can_reach(&[place]) {
                    found.insert(key);
                    new.push(if count < aboard {
                        there.at + there.orientation() * here.own(place.at)
                    } else {
                        place.at
                    });
                }
            }
        }
        let has_grown = has_struck || !new.is_empty();
        self.footholds[1 - state].append(&mut new);
        has_grown
    }
}

pub fn can_strike(navigator: &mut Navigator, foe: &Object, blow: (f32, bool)) -> bool {
    let own = navigator
        .place_of(foe.at)
        .filter(|place| navigator.can_strike_from(*place, foe, blow));
    own.is_some_and(|place| navigator.can_reach(&[place])) || {
        let places = navigator.places_to_strike(foe, blow, foe.at);
        navigator.can_reach(&places)
    }
}

pub fn first_reached(navigator: &mut Navigator, places: &[Place]) -> Option<Place> {
    navigator.can_reach(places).then(|| {
        places
            .iter()
            .copied()
            .find(|place| navigator.can_reach(&[*place]))
    })?
}

/// The place and yaw of `mover` once its switch has gone the other way.
fn other_end(mover: &Object) -> (Vec3, f32) {
    mover.pose_at(if mover.is_on() { 0.0 } else { 1.0 })
}
