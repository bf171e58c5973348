//! A room that has no exit, nothing to purge, and no code that could win it another way.

use content::{Kind, Problems, Severity};

use super::CheckInput;

pub(super) fn check(survey: &CheckInput, problems: &mut Problems) {
    // An object with an error is left out, and may be the way to win.
    if problems.count(Severity::Error) > 0 {
        return;
    }
    let world = survey.world;
    let Some((author, tag)) = world.body_of(0).and_then(|player| {
        Some((
            &player.kind.author,
            player.kind.player.as_ref()?.purges.as_ref()?,
        ))
    }) else {
        return;
    };
    let ends_it =
        |kind: &Kind| kind.exit.is_some() || kind.body.is_some() && kind.tags.contains(tag);
    let has_an_end = world.objects.iter().any(|object| {
        let mut spawned = object
            .kind
            .spawned_kinds()
            .filter_map(|field| world.catalogue.kind(&field.of(&object.props)?));
        ends_it(&object.kind) || spawned.any(|kind| ends_it(kind))
    });
    // The player's own game wins only by purging, and other games keep to their own players.

    let coded = world
        .catalogue
        .packages()
        .filter(|package| package.has_code());
    let mut others = coded
        .map(|package| &package.manifest.id)
        .filter(|id| *id != author);
    if !has_an_end && others.all(|id| survey.is_another_game(id)) {
        let problem = survey
            .room
            .source
            .top()
            .field("objects")
            .key_warning("there is no way to win this room");
        problems.push(problem.help(format!(
            "add an exit, or a foe to purge, which is a kind with the tag `{tag}`"
        )));
    }
}
