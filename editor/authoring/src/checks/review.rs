//! The checks of `nightfalls check`, run on a document as it changes, and their fixes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use content::{Fix, Problem, Problems, Room, Source};
use glam::Vec3;
use playthrough::Setup;
use sandbox::Sandbox;

use crate::available_mods::AvailableMods;
use crate::checks;
use crate::document::{Contents, Draft, Key, Target};
use crate::edits::Sketch;
use crate::text;

/// The first copy of each prefab.
type Copies<'a> = BTreeMap<&'a str, Key>;

/// A problem in a room, and what it is about.
#[derive(Clone, Debug)]
pub struct Finding {
    pub problem: Problem,
    pub target: Option<Target>,
    /// Good only for the revision that was reviewed.
    pub remedy: Option<ProposedFix>,
    /// Whether it is from the checks that follow loading.
    pub(crate) is_slow: bool,
}

/// A fix, and the text that it changes.
#[derive(Clone, Debug)]
pub struct ProposedFix {
    fix: Fix,
    /// The object whose text that is, unless it is the rest of the room's.
    key: Option<Key>,
    span: Range<usize>,
}

impl std::fmt::Display for ProposedFix {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.fix {
            Fix::Write(ron) if ron == "\"\"" => write!(f, "Clear it"),
            Fix::Write(ron) if ron.starts_with('(') => write!(f, "Move to {ron}"),
            Fix::Write(ron) => write!(f, "Change to {ron}"),
            Fix::Remove => write!(f, "Remove it"),
            Fix::Start(_) => write!(f, "Add a start"),
            Fix::List(id) => write!(f, "Add the mod {id}"),
        }
    }
}

/// A room as the game would load it.
pub struct Review {
    /// In the order that they were found.
    pub findings: Vec<Finding>,
    /// There if the game would play it.
    pub setup: Option<Arc<Setup>>,
}

/// Loads a room, which finds most problems and is all that playing needs. `path` is for
/// messages, and for finding the rooms beside it.
pub fn load(
    contents: &Contents,
    path: &str,
    available_mods: &AvailableMods,
    sandbox: &Sandbox,
) -> Review {
    run(contents, path, available_mods, sandbox, None)
}

/// Loads a room and runs every check. The slow ones come last, so `loaded` is told of the rest
/// first; if it says `false` they are left out.
pub fn review(
    contents: &Contents,
    path: &str,
    available_mods: &AvailableMods,
    sandbox: &Sandbox,
    mut loaded: impl FnMut(Review) -> bool,
) -> Review {
    run(contents, path, available_mods, sandbox, Some(&mut loaded))
}

fn run(
    contents: &Contents,
    path: &str,
    available_mods: &AvailableMods,
    sandbox: &Sandbox,
    loaded: Option<&mut dyn FnMut(Review) -> bool>,
) -> Review {
    let (joined, mut problems) = (contents.join(), Problems::default());
    let source = Source::parse(path.into(), joined.text.as_bytes(), &mut problems);
    let room = source
        .clone()
        .and_then(|source| Room::read(source, &mut problems));
    let setup = (room.as_ref())
        .and_then(|room| Setup::prepare(room, &available_mods.library, sandbox, &mut problems));
    let setup = setup.map(Arc::new);
    let playable = setup
        .clone()
        .filter(|_| problems.count(content::Severity::Error) == 0);

    let (head, quick) = (&contents.head, problems.iter().len());
    let locate = |span: Range<usize>| {
        let shifted = |by: usize, to: usize| span.start - by + to..span.end - by + to;
        if span.start >= joined.resumes {
            return Some((None, shifted(joined.resumes, head.gap())));
        }
        match joined
            .starts
            .partition_point(|(start, _)| *start <= span.start)
            .checked_sub(1)
        {
            Some(row) => Some((Some(joined.starts[row].1), shifted(joined.starts[row].0, 0))),
            None => (span.end <= head.gap()).then_some((None, span)),
        }
    };
    let copies = contents
        .rows
        .iter()
        .rev()
        .filter_map(|(key, row)| Some((row.prefab()?, *key)));
    let copies: Copies = copies.collect();
    let sum_up = |problems: &Problems| Review {
        setup: playable.clone(),
        findings: (problems.iter().enumerate())
            .map(|(place, problem)| {
                let span = source.as_ref().and_then(|source| problem.span_in(source));
                Finding {
                    is_slow: place >= quick,
                    ..find(
                        problem,
                        span.and_then(locate),
                        contents,
                        &copies,
                        available_mods,
                    )
                }
            })
            .collect(),
    };
    if let (Some(room), Some(setup), Some(loaded)) = (&room, &setup, loaded)
        && loaded(sum_up(&problems))
    {
        checks::run_all(room, setup, &mut problems);
    }
    sum_up(&problems)
}

fn find(
    problem: &Problem,
    place: Option<(Option<Key>, Range<usize>)>,
    contents: &Contents,
    copies: &Copies,
    available_mods: &AvailableMods,
) -> Finding {
    let is_possible = |fix: &&Fix| match fix {
        Fix::List(id) => available_mods.library.package(id).is_some(),
        _ => true,
    };
    let fix = problem.obvious_fix().filter(is_possible).cloned();
    Finding {
        problem: problem.clone(),
        is_slow: false,
        target: place.as_ref().and_then(|(key, span)| match key {
            Some(key) => Some((*key).into()),
            None => part_at(contents, copies, span.start),
        }),
        remedy: fix
            .zip(place)
            .map(|(fix, (key, span))| ProposedFix { fix, key, span }),
    }
}

/// The part that is written at `offset` of the head, in its prefab's first copy.
fn part_at(contents: &Contents, copies: &Copies, offset: usize) -> Option<Target> {
    let room = &contents.head.room;
    let name =
        (room.prefabs.keys()).find(|name| room.prefab_spot(name).span().contains(&offset))?;
    let part = room
        .prefab_spot(name)
        .items()
        .position(|part| part.span().contains(&offset));
    Some(Target {
        key: *copies.get(name.as_str())?,
        part,
    })
}

impl Draft<'_> {
    pub fn apply(&mut self, ProposedFix { fix, key, span }: &ProposedFix) -> Result<(), Problem> {
        let stale = || Problem::error("the room has changed since that problem was found");
        let change = |text: &str| match fix {
            Fix::Write(ron) => {
                let (before, after) = text
                    .get(..span.start)
                    .zip(text.get(span.end..))
                    .ok_or_else(stale)?;
                Ok([before, ron, after].concat())
            }
            _ => text::remove_at(text, span.start),
        };
        match (fix, key) {
            (Fix::List(id), _) => self.list_mod(id),
            (Fix::Start(kind), _) => {
                let all = &self.available_mods.catalogue;
                let kind = kind
                    .as_ref()
                    .map_or(all.start_kind(), |kind| all.kind(kind))
                    .ok_or_else(stale)?;
                self.place(&Sketch::on(kind, Vec3::ZERO, 0.0)).map(drop)
            }
            (_, Some(key)) => self.amend((*key).into(), change),
            (_, None) => self.amend_head(change),
        }
    }
}
