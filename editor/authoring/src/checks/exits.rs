//! An exit to a room or a start that isn't there.

use content::{Problems, Room, did_you_mean};

use super::CheckInput;

/// Each is loaded, so only this many are looked at.
const MOST_ROOMS: usize = 64;

pub(super) fn check(survey: &CheckInput, problems: &mut Problems) {
    let exits = survey
        .layout
        .placements
        .iter()
        .filter_map(|placed| Some((placed, placed.kind.exit.as_ref()?)));
    for (placed, exit) in exits.take(MOST_ROOMS) {
        let (to, start) = (exit.to.of(&placed.props), exit.start.of(&placed.props));
        if to.is_empty() {
            if !start.is_empty() {
                let problem = survey.property_spot(placed, &exit.start).warning(format!(
                    "`{}` names a start but no room, so entering it wins",
                    placed.name
                ));
                problems.push(problem.help("name the room too, even if it is this one"));
            }
            continue;
        }
        match survey
            .setup
            .room_named(&Room::id_beside(&to, &survey.layout.id))
        {
            Err(reason) => {
                let problem = survey
                    .property_spot(placed, &exit.to)
                    .warning(format!("`{}` can't lead to `{to}`: {reason}", placed.name));
                problems.push(
                    problem
                        .help("make that room, as the editor's Edit button does, or name another"),
                );
            }
            Ok(other) => {
                let starts = other.layout.starts().iter().map(|start| &*start.name);
                if !start.is_empty() && starts.clone().all(|known| known != start) {
                    let problem = survey
                        .property_spot(placed, &exit.start)
                        .warning(format!("`{to}` has no start `{start}`"));
                    problems.push(problem.help(did_you_mean(&start, starts)));
                }
            }
        }
    }
}
