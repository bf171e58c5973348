//! A recipe, solved at each frame.

use content::Motion;

use super::anatomy::Anatomy;
use super::recipe::Recipe;
use super::solver::Solved;

/// The steps in which a follow-through is eased, and how many fewer each next frame may take.
const STEPS: u8 = 16;
const EASING: u8 = 4;

/// A follow-through that would carry the blade into the body is eased back towards where its hit
/// window closed, by as little as clears it.
pub(super) fn bake(recipe: &Recipe) -> Vec<Solved> {
    let (channels, weapon) = (recipe.channels(), recipe.weapon);
    let stances: Vec<_> = Motion::times(recipe.seconds.0)
        .map(|time| (time, channels.at(time)))
        .collect();
    let mut frames: Vec<_> = stances
        .iter()
        .map(|(_, stance)| stance.solve(weapon, None))
        .collect();
    let Some(held) = weapon else { return frames };
    let is_clear = |solved: &Solved| Anatomy::of(&solved.joints).blade_depth(held) <= 0.0;
    for (opens, closes) in &recipe.hits {
        let next = recipe
            .hits
            .iter()
            .map(|(next, _)| next.0)
            .filter(|next| *next > opens.0)
            .fold(f32::MAX, f32::min);
        let after = stances.partition_point(|(time, _)| *time <= closes.0)
            ..stances.partition_point(|(time, _)| *time < next);
        let contact = channels.at(closes.0).solve(weapon, None).hold;
        let eased = |frame: usize, steps: u8| {
            stances[frame]
                .1
                .solve(weapon, Some((f32::from(steps) / f32::from(STEPS), contact)))
        };
        let least =
            |frame: usize, from: u8| (from..=STEPS).find(|steps| is_clear(&eased(frame, *steps)));
        let needs = after
            .clone()
            .filter(|frame| !is_clear(&frames[*frame]))
            .filter_map(|frame| Some((frame, least(frame, 1)?)));
        let needs: Vec<_> = needs.collect();
        for frame in after {
            let shared = needs.iter().map(|(other, steps)| {
                usize::from(*steps).saturating_sub(usize::from(EASING) * other.abs_diff(frame))
            });
            if let Some(steps) = shared
                .max()
                .filter(|steps| *steps > 0)
                .and_then(|steps| least(frame, steps as u8))
            {
                frames[frame] = eased(frame, steps);
            }
        }
    }
    frames
}
