//! A foe that the player can't get near enough to strike.

use std::sync::Arc;

use content::Problems;
use sim::{NavGrid, Object, Solids, Walker, World};

use super::{CheckInput, move_to};

/// Finding a place for a foe looks at all the ground, so only this many get one.
const MOST_FIXED: usize = 20;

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
    let blows = body
        .moves
        .keys()
        .flat_map(|name| player.kind.blows(name, &player.props));
    let Some(reach) = blows
        .map(|(_, reach)| (100.0 * reach).round() / 100.0)
        .reduce(f32::max)
    else {
        return;
    };
    let placed = survey.layout.placements.iter().zip(&world.objects);
    let foes: Vec<_> = placed
        .filter(|(_, object)| player.opposes(object))
        .collect();
    // A mover that can be stood on, or water, may take a player anywhere.
    let can_ferry = |object: &Object| {
        object.kind.mover.is_some() && object.kind.is_physical() && !object.kind.editor.opens
    };
    if foes.is_empty() || world.objects.iter().any(can_ferry) {
        return;
    }
    let covering = foes.iter().map(|(_, foe)| foe.at).chain([player.at]);
    let solids = lasting_solids(world);
    let Some(region) =
        NavGrid::new(&solids, Walker::new(body, &player.props), covering).region(player.at)
    else {
        return;
    };
    let lost = foes
        .iter()
        .filter(|(foe, _)| !region.comes_within(reach, foe.at));
    for (count, (foe, _)) in lost.enumerate() {
        let message = format!(
            "the player can't get within {reach} m of `{}` to strike it",
            foe.name
        );
        let problem = survey.room.spot(foe.index).field("at").warning(message);
        let place = (count < MOST_FIXED)
            .then(|| region.nearest(foe.at))
            .flatten();
        let problem = problem.help("move it, or open a way to it at least a metre wide");
        problems.push(problem.fix(place.and_then(|at| move_to(foe, at))));
    }
}

/// The solids that no code takes out of the way.
fn lasting_solids(world: &World) -> Arc<Solids> {
    let lasts = |object: &&Object| !object.kind.editor.opens;
    if world.objects.iter().all(|object| lasts(&object)) {
        return world.collision.solids.clone();
    }
    let lasting = world.objects.iter().filter(lasts);
    Solids::of(lasting).into()
}
