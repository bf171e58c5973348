//! A foe from another game, whose health is on another scale than the player's blows.

use content::Problems;

use super::CheckInput;

/// More is a slog that no one means.
const MOST_BLOWS: f32 = 40.0;

pub(super) fn check(survey: &CheckInput, problems: &mut Problems) {
    let Some((player, body)) = survey
        .world
        .body_of(0)
        .and_then(|player| Some((player, player.living()?)))
    else {
        return;
    };
    let props = &player.props;
    let damages = body
        .moves
        .values()
        .filter(|action| action.critical.is_none() && action.when.holds(props))
        .map(|action| {
            let hits = action
                .hits
                .iter()
                .map(|hit| hit.damage.of(props).0 * hit.force.times.0);
            hits.chain(
                action
                    .blade
                    .iter()
                    .map(|blade| blade.damage.of(props).0 * blade.force.times.0),
            )
            .sum()
        });
    let Some(damage) = damages.reduce(f32::max).filter(|damage| *damage > 0.0) else {
        return;
    };
    for (placed, object) in survey.layout.placements.iter().zip(&survey.world.objects) {
        let spawned = object
            .kind
            .spawned_kinds()
            .filter_map(|field| survey.world.catalogue.kind(&field.of(&object.props)?));
        for (kind, props) in [(&object.kind, &object.props)]
            .into_iter()
            .chain(spawned.map(|kind| (kind, &kind.defaults)))
        {
            let Some(foe) = kind.body.as_ref().filter(|foe| foe.team != body.team) else {
                continue;
            };
            let health = foe.health.of(props).0;
            let blows = (health / damage).ceil();
            if blows > MOST_BLOWS && survey.is_another_game(&kind.author) {
                let problem = survey.room.spot(placed.index).field("kind").warning(format!(
                    "`{}` is from another game, and its {health} health would take {blows} of this player's blows",
                    kind.id
                ));
                problems.push(problem.help(
                    "use one of this game's foes, or have the start play that game's player",
                ));
            }
        }
    }
}
