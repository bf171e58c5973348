//! A room that has nothing to defeat and no code that could win it another way, and whose exits lead only to more such.

use std::collections::BTreeSet;

use content::{Kind, Problems, Room, Severity};
use playthrough::Setup;

use super::CheckInput;

/// Each is loaded, so only this many are looked at.
const MOST_ROOMS: usize = 64;

pub(super) fn check(survey: &CheckInput, problems: &mut Problems) {
    // An object with an error is left out, and may be the way to win.
    if problems.count(Severity::Error) > 0 {
        return;
    }
    let (mut waiting, mut seen) = (
        vec![survey.setup.clone()],
        BTreeSet::from([survey.layout.id.clone()]),
    );
    while let Some(room) = waiting.pop() {
        let Some(onward) = rooms_onward(survey, &room) else {
            return;
        };
        for id in onward.into_iter().filter(|id| seen.insert(id.clone())) {
            // One that can't be loaded has a check of its own.
            let Ok(next) = survey.setup.room_named(&id) else {
                return;
            };
            waiting.push(next);
        }
        if seen.len() > MOST_ROOMS {
            return;
        }
    }
    let spot = survey.room.source.top().field("objects");
    problems.push(
        match survey
            .layout
            .placements
            .iter()
            .any(|placed| placed.kind.exit.is_some())
        {
            true => spot
                .key_warning("there is no way to win this room, or any that its exits lead to")
                .help("give the last room an exit with no `to`"),
            false => {
                let help = format!(
                    "add an exit, or a foe whose kind has the tag `{}`",
                    tag_to_defeat(survey.setup).unwrap_or_default()
                );
                spot.key_warning("there is no way to win this room")
                    .help(help)
            }
        },
    );
}

fn tag_to_defeat(room: &Setup) -> Option<&str> {
    room.layout
        .starts()
        .first()?
        .kind
        .player
        .as_ref()?
        .must_defeat
        .as_deref()
}

/// The ids of the rooms that its exits lead to. `None` if it may be won in itself.
fn rooms_onward(survey: &CheckInput, room: &Setup) -> Option<Vec<String>> {
    let (tag, author, placements) = (
        tag_to_defeat(room)?,
        &room.layout.starts().first()?.kind.author,
        &room.layout.placements,
    );
    // The player's own game wins only by that tag and by exits, and other games keep to their own players.
    let mut coded = room
        .catalogue
        .packages()
        .filter(|package| package.has_code())
        .map(|package| &package.manifest.id);
    if coded.any(|id| id != author && !survey.is_another_game(id)) {
        return None;
    }
    let exits = Vec::from_iter(
        placements
            .iter()
            .filter_map(|placed| Some(placed.kind.exit.as_ref()?.to.of(&placed.props))),
    );
    let is_a_foe = |kind: &Kind| kind.body.is_some() && kind.tags.contains(tag);
    let may_end = placements.iter().any(|placed| {
        let is_spent = placed
            .kind
            .spawner
            .as_ref()
            .is_some_and(|spawner| spawner.left(&placed.props) < 1.0);
        let mut spawned = placed
            .kind
            .spawned_kinds()
            .filter_map(|field| room.catalogue.kind(&field.of(&placed.props)?))
            .filter(|_| !is_spent);
        exits.is_empty() && is_a_foe(&placed.kind)
            || spawned.any(|kind| kind.exit.is_some() || exits.is_empty() && is_a_foe(kind))
    });
    (!may_end && exits.iter().all(|to| !to.is_empty())).then(|| {
        exits
            .iter()
            .map(|to| Room::id_beside(to, &room.layout.id))
            .collect()
    })
}
