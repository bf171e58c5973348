//! A start that would put a player inside something solid.

use content::Problems;
use glam::Vec3;
use sim::heading;

use super::{CheckInput, move_to};

/// Metres between the circles on which an open place is looked for.
const SPACING: f32 = 1.0;
const CIRCLES: u8 = 30;

pub(super) fn check(survey: &CheckInput, problems: &mut Problems) {
    for start in survey.layout.starts() {
        let body = start.kind.body.as_ref();
        let has_room =
            |at| body.is_none_or(|body| survey.world.collision.solids.has_room(body, at));
        if !has_room(start.at) {
            let spot = survey.room.spot(start.index).field("at");
            let problem = spot.error(format!(
                "the start `{}` is inside something solid",
                start.name
            ));
            let open = around(start.at, survey).find(|at| has_room(*at));
            let fix = open.and_then(|at| move_to(start, at));
            problems.push(problem.help("move it into the open").fix(fix));
        }
    }
}

/// Places on ever wider circles. On each, those nearer the middle of the room come first, so that
/// a start in an outer wall comes out on the inside.
fn around(centre: Vec3, survey: &CheckInput) -> impl Iterator<Item = Vec3> {
    let all = &survey.layout.placements;
    let middle = all.iter().map(|placed| placed.at).sum::<Vec3>() / all.len() as f32;
    (1..=CIRCLES).flat_map(move |circle| {
        let mut places: [Vec3; 16] = std::array::from_fn(|way| {
            let out = heading(way as f32 * 22.5) * f32::from(circle) * SPACING;
            centre + (Vec3::new(out.x, 0.0, out.y) * 4.0).round() / 4.0
        });
        places.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        places
    })
}
