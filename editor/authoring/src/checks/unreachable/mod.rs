//! A foe that the player can't get near enough to strike, or a thing, a key or an exit that they can't get to or open.

mod exploration;
mod locks;
mod wiring;

use std::collections::BTreeSet;

use content::{Problems, WorkedBy};
use glam::Vec3;
use sim::{Navigator, Object, Walker, level};

use super::{CheckInput, move_to};
use exploration::{Exploration, can_strike, first_reached};

/// Finding a place for a foe looks at much ground, so only this many get one.
const MOST_FIXED: usize = 20;
/// Metres round a foe within which that place is looked for, in turn.
const FIX_RADII: [f32; 2] = [6.0, 24.0];

pub(super) fn check(survey: &CheckInput, problems: &mut Problems) {
    let world = survey.world;
    let Some(player) = world.body_of(0) else {
        return;
    };
    // From a blocked start nothing can be reached, and that has its own check.
    let Some(body) = player
        .living()
        .filter(|body| world.collision.solids.has_room(body, player.at))
    else {
        return;
    };
    let blows = body.moves.iter().flat_map(|(name, action)| {
        let needs_sight = !action.hits.iter().any(|hit| hit.through_walls);
        let blows = player.kind.blows(name, &player.props).into_iter();
        blows.map(move |(_, reach)| ((100.0 * reach).round() / 100.0, needs_sight))
    });
    let mut blows: Vec<_> = blows.collect();
    blows.sort_by(|a, b| b.0.total_cmp(&a.0));
    blows.dedup_by(|shorter, longer| shorter.1 >= longer.1);
    // Where an exit wins, a foe that does nothing by dying can stand on a ledge.
    let has_exit = world
        .objects
        .iter()
        .any(|object| object.kind.exit.is_some());
    let must_die = |foe: &Object| !has_exit || !foe.kind.wires(&foe.props).is_empty();
    let is_foe = |object: &Object| !blows.is_empty() && player.opposes(object) && must_die(object);
    let is_usable = |object: &Object| {
        object.kind.switch.as_ref().is_some_and(|switch| {
            matches!(switch.by, WorkedBy::Use { .. })
                || switch.vanishes
                || object.kind.exit.is_some()
        })
    };
    let is_a_needed_spawner = |object: &Object| {
        let spawner = object
            .kind
            .spawner
            .as_ref()
            .filter(|spawner| spawner.left(&object.props) >= 1.0);
        let kind =
            spawner.and_then(|spawner| world.catalogue.kind(&spawner.kind.of(&object.props)?));
        kind.is_some_and(|kind| kind.body.is_some()) && !is_usable(object) && must_die(object)
    };
    if !world
        .objects
        .iter()
        .any(|object| is_foe(object) || is_usable(object) || is_a_needed_spawner(object))
        || world.objects.iter().any(is_moved_by_code)
    {
        return;
    }

    let mut walker = Walker::new(body, &player.props);
    walker.swims |= body.swim.followed().is_some();
    let starts = survey.layout.starts().iter().map(|start| start.at);
    let explore = |given| Exploration::of(world, (walker, &blows), starts.clone().collect(), given);
    let mut exploration = explore(BTreeSet::new());
    if world
        .objects
        .iter()
        .any(|thing| !locks::lacking(&exploration, thing).is_empty())
    {
        let given = locks::flags_from_other_rooms(survey);
        if !given.is_empty() {
            exploration = explore(given);
        }
    }
    let movers = exploration.movers();
    let (mut found, mut fixes) = (Vec::new(), 0);
    for (placed, object) in survey.layout.placements.iter().zip(&world.objects) {
        let spot = survey.room.spot(placed.index).field("at");
        let is_carried = || {
            movers
                .iter()
                .any(|mover| world.collision.solids.is_on_top_of(mover.id, object.at))
        };
        if is_foe(object) {
            let mut states = exploration.states.iter_mut();
            if states.any(|state| blows.iter().any(|blow| can_strike(state, object, *blow)))
                || is_carried()
            {
                continue;
            }
            let problem = spot.warning(format!(
                "the player can't get within {} m of `{}` to strike it",
                blows[0].0, placed.name
            ));
            fixes += 1;
            let place = (fixes <= MOST_FIXED)
                .then(|| nearest_reached(&mut exploration.states[0], object.at));
            found.push(problem.fix(place.flatten().and_then(|at| move_to(placed, at))));
        } else if is_a_needed_spawner(object) {
            if !exploration.wiring.can_be_on.contains(&object.id)
                && locks::lacking(&exploration, object).is_empty()
            {
                found.push(spot.warning(format!(
                    "nothing that the player can reach starts `{}`, so its foes never come",
                    placed.name
                )));
            }
        } else if is_usable(object)
            && !exploration.reached.contains(&object.id)
            && (object.kind.exit.is_some() || !exploration.wiring.is_scripted(object))
        {
            found.push(
                spot.warning(match object.kind.switch.as_ref().map(|switch| &switch.by) {
                    Some(WorkedBy::Use { .. }) => {
                        format!("the player can't get near enough to use `{}`", placed.name)
                    }
                    _ if object.kind.exit.is_some() => {
                        format!("the player can't reach the exit `{}`", placed.name)
                    }
                    _ => format!("the player can't reach `{}`", placed.name),
                }),
            );
        }
    }
    if exploration.states.iter().any(Navigator::has_given_up) {
        let problem = survey
            .room
            .source
            .top()
            .field("objects")
            .warning("this room has too much ground to tell what can be reached");
        return problems.push(problem.help("enclose a smaller area"));
    }
    for problem in locks::problems(survey, &exploration) {
        problems.push(problem);
    }
    for problem in found {
        problems.push(problem.help("move it, or open a way to it: a gap a metre wide, stairs, or a gate whose switch can be reached"));
    }
}

/// A floor or a flood that code moves may take a player anywhere.
fn is_moved_by_code(object: &Object) -> bool {
    let state = object
        .kind
        .switch
        .as_ref()
        .map(|switch| switch.state.as_str());
    let to = object
        .kind
        .mover
        .as_ref()
        .and_then(|mover| mover.to.followed());
    object.kind.is_physical() && !object.kind.editor.opens && to.is_some() && to != state
}

/// To the nearest quarter of a metre over the ground.
fn nearest_reached(navigator: &mut Navigator, at: Vec3) -> Option<Vec3> {
    let place = FIX_RADII.into_iter().find_map(|radius| {
        let mut places = navigator.places_around(level(at), radius, &[]);
        places.sort_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
        first_reached(navigator, &places)
    })?;
    Some(((place.at * 4.0).round() / 4.0).with_y(place.at.y))
}
