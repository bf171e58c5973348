//! Where a body can walk: a grid that is felt out against the solids as a search spreads.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use indexmap::IndexMap;
use pathfinding::prelude::{astar, bfs_reach};
use rustc_hash::FxBuildHasher;

use crate::collision::character::SKIN;
use crate::collision::solids::Solids;
use crate::collision::water::Walker;
use crate::world::angles::level;

const CELL_METRES: f32 = 0.25;
/// Heights are rounded to this, so that a bridge and the ground under it are different places.
const RISE_METRES: f32 = 0.005;
/// A search gives up after this many places, which is about 160 m square.
const MOST_PLACES: usize = 400_000;
/// Costs are whole millimetres.
const COST_PER_METRE: f32 = 1000.0;

/// Cells along x and z, and rises along y.
type Place = [i32; 3];

fn place(at: Vec3) -> Place {
    [at.x / CELL_METRES, at.z / CELL_METRES, at.y / RISE_METRES].map(|axis| axis.round() as i32)
}

fn spot([x, z, _]: Place) -> Vec2 {
    Vec2::new(x as f32, z as f32) * CELL_METRES
}

fn foot(place: Place) -> Vec3 {
    let at = spot(place);
    Vec3::new(at.x, place[2] as f32 * RISE_METRES, at.y)
}

/// What a route is for.
pub trait PathGoal {
    fn is_done_at(&self, spot: Vec2) -> bool;
    /// A guess at the metres still to go.
    fn left_from(&self, spot: Vec2) -> f32;
    /// The metres of detour worth taking to avoid each metre walked here.
    fn toll_at(&self, spot: Vec2) -> f32;
}

pub struct NavGrid<'a> {
    solids: &'a Solids,
    walker: Walker<'a>,
    /// The corners of the ground worth searching; beyond them all is open and empty.
    bounds: (Vec2, Vec2),
    /// Where a body stands after stepping into a cell from some height, if it can.
    footing: IndexMap<Place, Option<Place>, FxBuildHasher>,
    most_places: usize,
}

impl<'a> NavGrid<'a> {
    /// `covering` are the points that routes may start or end near.
    pub fn new(
        solids: &'a Solids,
        walker: Walker<'a>,
        covering: impl Iterator<Item = Vec3>,
    ) -> Self {
        let mut extent = solids.extent();
        for point in covering {
            extent.take_point(point);
        }
        let margin = 2.0 * walker.body.radius.0 + 3.0;
        Self {
            solids,
            walker,
            bounds: (level(extent.mins) - margin, level(extent.maxs) + margin),
            footing: IndexMap::default(),
            most_places: MOST_PLACES,
        }
    }

    /// Its searches give up after `most` places.
    #[must_use]
    pub(crate) fn looking_at(self, most: usize) -> Self {
        Self {
            most_places: most,
            ..self
        }
    }

    pub(crate) fn looked_at(&self) -> usize {
        self.footing.len()
    }

    /// The places to pass through, from the first. With no way to finish `goal`, they lead to
    /// where the least of it is left.
    pub(crate) fn nearest_route(&mut self, from: Vec3, goal: &impl PathGoal) -> Vec<Vec3> {
        let places = self
            .search(from, goal, |here| goal.is_done_at(spot(here)))
            .or_else(|| {
                let reached = self
                    .footing
                    .iter()
                    .filter_map(|(cell, foot)| Some((*cell, (*foot)?)));
                let left = |foot: &Place| goal.left_from(spot(*foot));
                let (_, nearest) = reached
                    .chain([([i32::MAX; 3], place(from))])
                    .min_by(|a, b| left(&a.1).total_cmp(&left(&b.1)).then(a.0.cmp(&b.0)))?;
                self.search(from, goal, |here| here == nearest)
            });
        places
            .unwrap_or_else(|| vec![place(from)])
            .into_iter()
            .map(foot)
            .collect()
    }

    /// The spots to pass through, last first.
    pub fn route(&mut self, from: Vec3, goal: &impl PathGoal) -> Option<Vec<Vec2>> {
        let places = self.search(from, goal, |here| goal.is_done_at(spot(here)))?;
        Some(places.into_iter().rev().map(spot).collect())
    }

    fn search(
        &mut self,
        from: Vec3,
        goal: &impl PathGoal,
        is_end: impl Fn(Place) -> bool,
    ) -> Option<Vec<Place>> {
        // Overrating the way left a little stops the search from trying every equal staircase.
        const HASTE: f32 = 1.1;
        let cost = |metres: f32| (metres * COST_PER_METRE) as u64;
        let onward = |&here: &Place| {
            let priced = move |next| {
                let metres = spot(here).distance(spot(next));
                (next, cost(metres * (1.0 + goal.toll_at(spot(next)))))
            };
            self.steps_from(here).map(priced)
        };
        let (places, _) = astar(
            &place(from),
            onward,
            |&here| cost(goal.left_from(spot(here)) * HASTE),
            |&here| is_end(here),
        )?;
        Some(places)
    }

    /// All that can be walked to, or `None` if that is too much to explore.
    pub fn region(mut self, from: Vec3) -> Option<Region> {
        let places: Vec<_> = bfs_reach(place(from), |&here| self.steps_from(here)).collect();
        let cells = places.into_iter().map(|[x, z, y]| ([x, z], y));
        (self.footing.len() < self.most_places).then(|| Region(cells.collect()))
    }

    fn steps_from(&mut self, [x, z, y]: Place) -> impl Iterator<Item = Place> + use<> {
        const AROUND: [(i32, i32); 8] = [
            (0, -1),
            (1, 0),
            (0, 1),
            (-1, 0),
            (1, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
        ];

        let (solids, walker, here) = (self.solids, self.walker, foot([x, z, y]));
        let ground = solids.ground(level(here));
        let is_on_land = ground.height > 0.0 && (ground.height - here.y).abs() <= RISE_METRES;
        let step = |(dx, dz): (i32, i32)| {
            let spot = spot([x + dx, z + dz, y]);
            let there = solids.ground(spot);
            // A cliff is no way down either, unless one is on it already or lands in water.
            let is_barred = there.is_steep()
                && !ground.is_steep()
                && solids
                    .floating(walker.body, spot)
                    .is_none_or(|height| height < there.height);
            if is_barred && is_on_land || !solids.admits_onto(walker, here, spot, there) {
                return None;
            }
            // Each cell of a slope is felt out once, and not from each neighbour's height.
            let is_along = is_on_land && (there.height - here.y).abs() <= 2.0 * CELL_METRES;
            self.step_into([
                x + dx,
                z + dz,
                if is_along {
                    place(Vec3::Y * there.height)[2]
                } else {
                    y
                },
            ])
        };
        AROUND.map(step).into_iter().flatten()
    }

    fn step_into(&mut self, cell: Place) -> Option<Place> {
        let at = spot(cell);
        if at.clamp(self.bounds.0, self.bounds.1) != at {
            return None;
        }
        if self.footing.len() >= self.most_places {
            return self.footing.get(&cell).copied().flatten();
        }
        *self.footing.entry(cell).or_insert_with(|| {
            let (stepping, body) = (foot(cell), self.walker.body);
            let floor = self.solids.floor_under(stepping, body.radius.0);
            let foot = stepping.with_y(
                self.solids
                    .floating(body, at)
                    .map_or(floor, |height| height.max(floor)),
            );
            // No thinner than a cell, or a thin wall could lie unseen between two.
            let radius = (body.radius.0 + 2.0 * SKIN).max(CELL_METRES);
            let fits = |at| self.solids.is_clear(at, radius, body.height.0);
            // It gets there at the height it was at, and only then rises or drops.
            let arrives = fits(stepping) && (place(foot) == cell || fits(foot));
            arrives.then(|| place(foot))
        })
    }
}

/// The ground that can be walked to from somewhere, and its height in each cell.
pub struct Region(BTreeMap<[i32; 2], i32>);

impl Region {
    /// The place in it that is nearest to `point` over the ground.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        let places = self.0.iter().map(|(&[x, z], &y)| foot([x, z, y]));
        let away = |at: &Vec3| level(*at).distance_squared(level(point));
        places.min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    pub fn comes_within(&self, metres: f32, of: Vec3) -> bool {
        let corner = Vec3::new(metres, 0.0, metres);
        let ([west, north, _], [east, south, _]) = (place(of - corner), place(of + corner));
        let (Some(first), Some(last)) = (self.0.keys().next(), self.0.keys().next_back()) else {
            return false;
        };
        (west.max(first[0])..=east.min(last[0]))
            .flat_map(|x| self.0.range([x, north]..=[x, south]))
            .any(|(&[x, z], _)| spot([x, z, 0]).distance(level(of)) <= metres)
    }
}
