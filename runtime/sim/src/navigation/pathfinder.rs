//! The paths that one call of a mod asks for. Each depends only on the world and on the paths before
//! it in that call, whatever the cache holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec3, Vec2, Vec3};

use super::cache::{NavCache, Searches};
use super::mesh::{NavMesh, Place};
use super::survey::Survey;
use super::tile::PolygonId;
use super::tile::grid::{Grid, WalkerKey};
use super::{FastMap, Navigation};
use crate::collision::solids::Solids;
use crate::collision::walker::Walker;
use crate::world::angles::level;

/// Polygons that one call's searches can settle. Bodies with one goal share a search, and it counts once.
const POLYGONS: usize = 250_000;
/// Corners in all of one call's paths, and in each path once those have run out. Mods keep paths in
/// their states, and a crowd's would be too much to save.
const CORNERS: usize = 256;
const FEWEST_CORNERS: usize = 12;
/// How many times one call looks for tiles to build: for goals that there is no way to yet, and for the rest.
const LOOKS: [u32; 2] = [4, 2];
/// Searches for one path, with more tiles built before each.
const ROUNDS: u32 = 3;

pub(crate) struct Pathfinder {
    solids: Arc<Solids>,
    survey: Survey,
    cache: NavCache,
    searches: BTreeMap<WalkerKey, Searches>,
    budget: Budget,
    looks: [u32; 2],
}

/// A piece of work on the mesh that has this digest.
#[derive(PartialEq, Eq, Hash)]
enum Work {
    Field(u128, PolygonId),
    Nearest(u128, usize, IVec3),
}

struct Budget {
    corners: usize,
    /// Polygons.
    left: usize,
    spent: FastMap<Work, usize>,
}

impl Budget {
    /// Has `count` do the work within a limit and say what that took. Only what is new is paid for.
    fn spend(&mut self, work: Work, count: impl FnOnce(usize) -> Option<usize>) -> Option<usize> {
        let spent = self.spent.entry(work).or_default();
        let most = *spent + self.left;
        let taken = count(most);
        *spent = taken.unwrap_or(most).max(*spent);
        self.left = most - *spent;
        taken
    }
}

/// The best that can be said with the tiles that there are.
#[derive(Default)]
struct Answer {
    corners: Vec<Vec2>,
    /// If more tiles could better it: the metres of the longest way that would. Infinite if there is no way yet.
    doubt: Option<f32>,
}

impl Pathfinder {
    pub fn new(navigation: &Navigation) -> Self {
        Self {
            solids: navigation.solids.clone(),
            survey: navigation.survey.clone(),
            cache: navigation.cache.clone(),
            searches: BTreeMap::new(),
            budget: Budget {
                corners: CORNERS,
                left: POLYGONS,
                spent: FastMap::default(),
            },
            looks: LOOKS,
        }
    }

    /// Has the world keep the tiles that it has built and asked for.
    pub fn commit(mut self, navigation: &mut Navigation) {
        navigation.survey = std::mem::take(&mut self.survey);
    }

    /// The x and z of each corner of a way to `goal`, or else to the nearest place that it can get to.
    /// `now` has every solid where it really is.
    pub fn path(&mut self, now: &Solids, walker: Walker, from: Vec3, goal: Vec3) -> Vec<Vec2> {
        let grid = Grid::of(now.as_it_goes(walker, from));
        let from = now.resting_place(grid.walker, from);
        let goal = now.resting_place(
            Walker {
                radius: 0.0,
                ..grid.walker
            },
            goal,
        );
        let ends = [from, goal].map(level);
        let own = ends.map(|end| grid.key(end));
        if own.iter().any(|key| !self.survey.has(grid, *key)) {
            if now.is_open_ground(walker, from, goal) {
                return vec![ends[1]];
            }
            for key in own {
                self.survey.want(grid, key);
            }
            self.survey.work(&self.solids, &self.cache);
        }
        let mut answer = self.search(grid, from, goal);
        for _ in 1..ROUNDS {
            let Some(longest) = answer.doubt.filter(|_| self.survey.wanted.is_empty()) else {
                break;
            };
            let looks = &mut self.looks[usize::from(longest.is_finite())];
            let Some(left) = looks.checked_sub(1) else {
                break;
            };
            *looks = left;
            self.survey.widen(&self.solids, grid, ends, longest);
            if !self.survey.work(&self.solids, &self.cache) {
                break;
            }
            answer = self.search(grid, from, goal);
        }
        self.budget.corners = self.budget.corners.saturating_sub(answer.corners.len());
        answer.corners
    }

    fn search(&mut self, grid: Grid, from: Vec3, goal: Vec3) -> Answer {
        let walker = grid.walker_key();
        let mesh = (self.survey.meshes.get(&walker)).filter(|mesh| mesh.has(grid.key(level(from))));
        let Some(mesh) = mesh else {
            return Answer::default();
        };
        let searches =
            (self.searches.entry(walker)).or_insert_with(|| self.cache.take_searches(walker));
        searches.keep_to(mesh);
        let mut search = Search {
            mesh,
            solids: &self.solids,
            searches,
            budget: &mut self.budget,
        };
        search.answer(from, goal).unwrap_or_default()
    }
}

impl Drop for Pathfinder {
    fn drop(&mut self) {
        for (walker, searches) in std::mem::take(&mut self.searches) {
            self.cache.keep_searches(walker, searches);
        }
    }
}

struct Search<'a> {
    mesh: &'a NavMesh,
    solids: &'a Solids,
    searches: &'a mut Searches,
    budget: &'a mut Budget,
}

/// What a search from a goal has found.
struct Found {
    /// With the metres that it takes.
    way: Option<(Vec<Place>, f32)>,
    /// Whether it met a tile that isn't built.
    is_open: bool,
}

impl Search<'_> {
    /// `None` if the budget has run out.
    fn answer(&mut self, from: Vec3, goal: Vec3) -> Option<Answer> {
        let (mesh, solids) = (self.mesh, self.solids);
        let direct = level(goal - from).length() + mesh.grid.side();
        // On a beam or in a slot that is too narrow for the mesh, it can only head for the goal.
        let Some(start) = mesh.locate(solids, from, mesh.usual_reach()) else {
            return Some(Answer {
                corners: vec![level(goal)],
                doubt: Some(direct),
            });
        };
        let mut is_goal_open = !mesh.has(mesh.grid.key(level(goal)));
        if let Some(end) = mesh.locate(solids, goal, mesh.usual_reach()) {
            let found = self.find(start, end)?;
            if let Some((way, metres)) = found.way {
                let mut corners = self.corners(from, start, &way);
                // The mesh keeps a little farther from walls than a body must.
                let beyond = goal - end.at;
                if way.last() == Some(&end)
                    && level(beyond) != Vec2::ZERO
                    && beyond.length() <= 2.0 * mesh.grid.clearance()
                    && solids.fits(mesh.grid.walker, goal)
                {
                    corners.push(level(goal));
                }
                return Some(Answer {
                    corners,
                    doubt: found.is_open.then_some(metres),
                });
            }
            is_goal_open |= found.is_open;
        }

        let (components, place) = (&mut self.searches.components, goal.round().as_ivec3());
        let (number, size) = components.of(mesh, start.polygon);
        let work = Work::Nearest(mesh.digest(), number, place);
        self.budget
            .spend(work, |most| (size <= most).then_some(size))?;
        let doubt = (components.leads_out(mesh, number)).then_some(if is_goal_open {
            f32::INFINITY
        } else {
            direct
        });
        let polygon = components.nearest(mesh, solids, number, place);
        let spot = mesh.polygon(polygon).nearest(level(goal));
        let end = Place {
            at: Vec3::new(spot.x, goal.y, spot.y),
            polygon,
        };
        let (way, _) = self.find(start, end)?.way?;
        Some(Answer {
            corners: self.corners(from, start, &way),
            doubt,
        })
    }

    fn find(&mut self, start: Place, end: Place) -> Option<Found> {
        let mesh = self.mesh;
        if mesh.is_straight(start, end) {
            return Some(Found {
                way: Some((vec![end], 0.0)),
                is_open: false,
            });
        }
        let field = self.searches.field(mesh, end.polygon);
        let work = Work::Field(mesh.digest(), end.polygon);
        let count = self
            .budget
            .spend(work, |most| field.spread_to(mesh, start.polygon, most))?;
        Some(Found {
            way: (field.metres_from(start)).map(|metres| {
                (
                    field.way(
                        mesh,
                        start,
                        self.budget.corners.max(FEWEST_CORNERS),
                        |_, _| end,
                    ),
                    metres,
                )
            }),
            is_open: field.is_open_within(count),
        })
    }

    /// A body that is well off the mesh goes back to it first.
    fn corners(&self, from: Vec3, start: Place, way: &[Place]) -> Vec<Vec2> {
        let back = Some(&start)
            .filter(|_| level(start.at - from).length() > 2.0 * self.mesh.grid.clearance());
        back.into_iter()
            .chain(way)
            .map(|corner| level(corner.at))
            .collect()
    }
}

impl Solids {
    /// One that is out of its depth already gets about as a swimmer does.
    pub(crate) fn as_it_goes(&self, walker: Walker, at: Vec3) -> Walker {
        Walker {
            swims: walker.swims || self.is_out_of_depth(walker, at),
            ..walker
        }
    }

    /// Whether the line between two places is over bare ground, and clear. That takes no tiles to tell.
    fn is_open_ground(&self, walker: Walker, from: Vec3, to: Vec3) -> bool {
        let (way, metres) = (to - from).normalize_and_length();
        let (shape, centre) = walker.capsule(from);
        self.is_plain()
            && from.y == 0.0
            && to.y == 0.0
            && self.cast(&shape, centre, way, metres, false) >= metres
    }
}
