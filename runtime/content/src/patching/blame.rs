//! Pointing the problems of what has been patched at the patches that caused them.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::edits::{Edit, Verb};
use super::patch::{Patch, Target};
use crate::diagnostics::problem::{Problem, Problems, Severity};
use crate::diagnostics::text::Origin;

/// How many problems are traced to a patch. Any more stay where they were found.
const MOST_TRACED: usize = 200;

/// A patch, with the path of the file that declares its target.
pub(crate) type Suspect<'a> = (&'a Patch, String);

/// Adds `found` to `problems`. One that lies in a patch then names that patch's target. An error
/// that lies elsewhere, and that isn't among those `without` the patches, is moved to the patch that
/// most likely caused it.
pub(crate) fn blame(
    found: Problems,
    suspects: &[Suspect],
    without: impl FnOnce() -> Problems,
    problems: &mut Problems,
) {
    let without = LazyCell::new(without);
    let by_place = LazyCell::new(|| {
        let placed = suspects
            .iter()
            .map(|(patch, _)| (start(&patch.whole), *patch));
        placed.collect::<BTreeMap<_, _>>()
    });
    let edits = LazyCell::new(|| {
        let each = suspects.iter().flat_map(|suspect| {
            suspect
                .0
                .edits()
                .into_iter()
                .map(move |edit| (suspect, edit))
        });
        each.collect::<Vec<_>>()
    });
    let mut traced = 0;
    for problem in found.iter().cloned() {
        let holder = problem.place.as_ref().and_then(|(text, span)| {
            let (_, &patch) = by_place
                .range(..=(text.path.clone(), span.start))
                .next_back()?;
            (patch.whole.text.path == text.path && span.end <= patch.whole.span.end)
                .then_some(&patch.target)
        });
        problems.push(match holder {
            Some(target) => name_target(problem, target),
            None if problem.severity == Severity::Error
                && traced < MOST_TRACED
                && !without.has(&problem) =>
            {
                traced += 1;
                let scored = edits
                    .iter()
                    .map(|(suspect, edit)| (likelihood(&problem, suspect, edit), suspect, edit));
                match scored
                    .max_by_key(|(score, ..)| *score)
                    .filter(|(score, ..)| *score > 0)
                {
                    Some((_, (patch, _), edit)) => {
                        name_target(moved_to(edit, problem), &patch.target)
                    }
                    None => problem,
                }
            }
            None => problem,
        });
    }
}

fn start(origin: &Origin) -> (String, usize) {
    (origin.text.path.clone(), origin.span.start)
}

fn name_target(mut problem: Problem, target: &Target) -> Problem {
    let lead = match problem.severity {
        Severity::Error => "this breaks",
        Severity::Warning => "in this change to",
    };
    problem.message = format!("{lead} {target}: {}", problem.message);
    problem
}

fn likelihood(problem: &Problem, (patch, file): &Suspect, edit: &Edit) -> u8 {
    let mentions = |name: &String| problem.message.contains(&format!("`{name}`"));
    let is_in_target = problem.position().is_some_and(|(path, ..)| path == file);
    let closeness = 8 * u8::from(edit.path.last().is_some_and(mentions))
        + 4 * u8::from(is_in_target || mentions(&patch.target.id))
        + 2 * u8::from(edit.path.iter().any(mentions));
    closeness + u8::from(closeness > 0 && edit.verb == Verb::Removes)
}

fn moved_to(edit: &Edit, mut problem: Problem) -> Problem {
    if let Some((file, line, _)) = problem.position() {
        problem.message = format!("{}, at {file}:{line}", problem.message);
    }
    problem.fix(None).at_origin(&edit.origin)
}
