//! The places that the bot makes for besides foes and goals: cures, spawners and exits.

use std::collections::BTreeMap;

use content::Room;
use sim::{Input, Navigator, Object, ObjectId, Place, World, level};

use super::errands::{WELL_WITHIN, can_be_worked};

/// The share of its health under which it goes for a cure.
const HURT: f32 = 0.45;
/// Metres from a spawner at which it waits for what comes.
const BESIDE: f32 = 2.5;
/// How many of the nearest of each sort it looks for a way to.
const MOST_CONSIDERED: usize = 16;

#[derive(Default)]
pub(super) struct Destinations {
    /// How often it has been in each room that it has left, by id.
    visits: BTreeMap<String, u32>,
    room: String,
    /// What its route leads to, if that is one of these.
    chosen: Option<ObjectId>,
}

fn nearest<'a>(me: &Object, things: impl Iterator<Item = &'a Object>) -> Vec<&'a Object> {
    let mut things = Vec::from_iter(things);
    things.sort_by(|a, b| me.at.distance(a.at).total_cmp(&me.at.distance(b.at)));
    things.truncate(MOST_CONSIDERED);
    things
}

/// Those that have foes of `me` still to make.
fn spawners<'a>(world: &'a World, me: &'a Object) -> impl Iterator<Item = &'a Object> {
    world
        .with_kind(|kind| kind.spawner.is_some())
        .filter(move |thing| {
            let team = || {
                let spawner = thing
                    .kind
                    .spawner
                    .as_ref()
                    .filter(|spawner| spawner.left(&thing.props) >= 1.0)?;
                Some(
                    &world
                        .catalogue
                        .kind(&spawner.kind.of(&thing.props)?)?
                        .body
                        .as_ref()?
                        .team,
                )
            };
            team()
                .zip(me.living())
                .is_some_and(|(team, own)| *team != own.team)
        })
}

/// Whether it is on, or would go on for a player who came near.
fn is_woken_by_nearness(world: &World, spawner: &Object) -> bool {
    let is_wired = || {
        world.objects.iter().any(|other| {
            other
                .kind
                .wires(&other.props)
                .iter()
                .any(|id| **id == *spawner.name)
        })
    };
    spawner.is_on()
        || spawner.kind.switch.as_ref().is_some_and(|switch| {
            switch.near.of(&spawner.props).0 > 0.0
                && switch.when.of(&spawner.props).is_empty()
                && !is_wired()
        })
}

impl Destinations {
    pub fn leave_room(&mut self) {
        *self
            .visits
            .entry(std::mem::take(&mut self.room))
            .or_default() += 1;
    }

    /// Begins a plan. Gives what it would say that it wants, were there no foes.
    pub fn begin<'a>(&mut self, world: &'a World, me: &'a Object) -> Option<&'a Object> {
        self.room.clone_from(&world.room_id);
        self.chosen = None;
        let exit = world
            .with_kind(|kind| kind.exit.is_some())
            .min_by_key(|exit| self.visits_beyond(world, exit));
        exit.or_else(|| spawners(world, me).next())
    }

    /// How often it has been where `exit` leads.
    fn visits_beyond(&self, world: &World, exit: &Object) -> u32 {
        let to = exit
            .kind
            .exit
            .as_ref()
            .map(|data| data.to.of(&exit.props))
            .filter(|to| !to.is_empty());
        let id = to.map(|to| Room::id_beside(&to, &world.room_id));
        id.map_or(0, |id| {
            self.visits.get(&id).copied().unwrap_or(0) + u32::from(id == world.room_id)
        })
    }

    fn way_to_work(
        &mut self,
        me: &Object,
        things: Vec<&Object>,
        navigator: &mut Navigator,
    ) -> Option<Vec<Place>> {
        things.into_iter().find_map(|thing| {
            let places = navigator.places_to_work(thing, WELL_WITHIN);
            let way = navigator.route(me.at, &places)?;
            self.chosen = Some(thing.id);
            Some(way)
        })
    }

    pub fn way_to_cure(
        &mut self,
        world: &World,
        me: &Object,
        navigator: &mut Navigator,
    ) -> Option<Vec<Place>> {
        me.life
            .as_ref()
            .filter(|life| life.health.now < HURT * life.health.most)?;
        let heals = |thing: &Object| {
            thing
                .kind
                .switch
                .iter()
                .any(|switch| switch.heals.of(&thing.props).0 > 0.0)
        };
        let cures = world
            .objects
            .iter()
            .filter(|thing| heals(thing) && can_be_worked(world, thing));
        self.way_to_work(me, nearest(me, cures), navigator)
    }

    pub fn way_to_spawner(
        world: &World,
        me: &Object,
        navigator: &mut Navigator,
    ) -> Option<Vec<Place>> {
        let waking = nearest(me, spawners(world, me))
            .into_iter()
            .filter(|spawner| is_woken_by_nearness(world, spawner));
        waking.into_iter().find_map(|spawner| {
            let near = spawner
                .kind
                .switch
                .as_ref()
                .map_or(0.0, |switch| switch.near.of(&spawner.props).0);
            let reach = if near > 0.0 {
                BESIDE.min(0.7 * near)
            } else {
                BESIDE
            };
            let mut places = navigator.places_in_circle(level(spawner.at), reach, me.at);
            places.retain(|place| navigator.can_strike_from(*place, spawner, (reach, true)));
            navigator.route(me.at, &places)
        })
    }

    /// To an open exit that wins or leads to a new room; or if it `may_go_back`, to the room that it has been in least.
    pub fn way_out(
        &mut self,
        world: &World,
        me: &Object,
        navigator: &mut Navigator,
        may_go_back: bool,
    ) -> Option<Vec<Place>> {
        let open = world
            .with_kind(|kind| kind.exit.is_some())
            .filter(|exit| can_be_worked(world, exit));
        let mut exits = nearest(
            me,
            open.filter(|exit| may_go_back || self.visits_beyond(world, exit) == 0),
        );
        exits.sort_by_key(|exit| self.visits_beyond(world, exit));
        self.way_to_work(me, exits, navigator)
    }

    /// Presses for what it is making for, if that is offered.
    pub fn work(&self, world: &World, seat: usize, input: &mut Input) {
        let prompts = self
            .chosen
            .iter()
            .flat_map(|_| world.prompts(&world.players[seat]));
        for prompt in prompts.filter(|prompt| Some(prompt.object) == self.chosen) {
            if let Some(action) = prompt.action {
                input.press(action);
            }
        }
    }
}
