//! A start that would put a player inside something solid.

use content::Problems;

use super::Survey;

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    for start in survey.layout.starts() {
        let body = start.kind.body.as_ref();
        if body.is_some_and(|body| !survey.world.solids.has_room(body, start.at)) {
            let spot = survey.room.spot(start.index).field("at");
            let problem = spot.error(format!(
                "the start `{}` is inside something solid",
                start.name
            ));
            problems.push(problem.help("move it into the open"));
        }
    }
}
