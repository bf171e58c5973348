//! One square of the navigation mesh: convex polygons on which a body's middle can be.

pub mod grid;
mod jumps;
mod outline;
mod regions;
pub mod site;
mod voxels;

use glam::{Vec2, Vec3};

use crate::world::angles::level;
use grid::{Grid, TILE_CELLS, TileKey};
use site::Site;

/// The neighbour on each side of a tile or a cell, in rerecast's order.
pub const SIDES: [[i32; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/// What building a tile costs, in about microseconds: if it is bare ground; and otherwise for the tile
/// itself, for each of its solids' triangles, for each hundred cells that they cover, and for each try at a jump.
const BARE_COST: u32 = 20;
const VOXEL_COST: u32 = 800;
const TRIANGLE_COST: u32 = 1;
const COVER_COST: u32 = 6;
const JUMP_COST: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId {
    pub tile: TileKey,
    pub index: u32,
}

/// A way out of a polygon.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub to: PolygonId,
    /// The ends of the edge that it crosses, as seen in leaving. A jump goes from the first to the second.
    pub ends: [Vec3; 2],
    /// Whether it leaves the mesh: off a ledge, over a gap, or out of the water. That goes one way only.
    pub is_jump: bool,
}

pub struct Polygon {
    /// In order, with the inside on the side of a positive `perp_dot`.
    pub corners: Vec<Vec3>,
    /// The lowest and highest x and z.
    pub area: [Vec2; 2],
    /// The lowest and highest that its floor can be; `None` on the ground or the water, whose height is known.
    pub heights: Option<[f32; 2]>,
    /// To others in its tile.
    pub links: Vec<Link>,
}

/// An edge that lies along a side of its tile.
pub struct BorderEdge {
    pub polygon: u32,
    /// The cells along that side at which it begins and ends.
    pub span: [u16; 2],
    /// The floor's height in each cell, from the lower of the two; NaN where there is no way over. Empty on bare ground.
    pub heights: Vec<f32>,
}

/// Where a body gets to by walking straight off an edge.
pub struct Jump {
    pub polygon: u32,
    pub from: Vec3,
    pub to: Vec3,
    /// The height of the ground or the water at `to`.
    pub ground: f32,
}

#[derive(Default)]
pub struct Tile {
    /// A hash of all that it was built from.
    pub digest: u128,
    /// No ground in or near it is lower, so water below this leaves it as it is.
    pub lowest: f32,
    pub cost: u32,
    pub polygons: Vec<Polygon>,
    /// By side.
    pub borders: [Vec<BorderEdge>; 4],
    pub jumps: Vec<Jump>,
}

impl Tile {
    /// Where the library can make nothing of the floors, as among more than 60 of them, it has no polygons.
    pub fn build(site: &Site) -> Self {
        let mut tile = Self {
            digest: site.digest,
            lowest: site.lowest,
            cost: BARE_COST,
            ..Self::default()
        };
        if site.is_bare() {
            tile.cover(site.grid, site.key);
            return tile;
        }
        tile.cost = VOXEL_COST;
        if let Some(floors) = voxels::floors(site, &mut tile.cost) {
            let walls = outline::trace(&mut tile, site, &floors);
            jumps::find(&mut tile, site, &walls);
        }
        tile
    }

    /// With one square at height 0.
    fn cover(&mut self, grid: Grid, key: TileKey) {
        let [low, high] = grid.area(key, 0.0);
        let corners = [low, low.with_x(high.x), high, high.with_x(low.x)];
        self.polygons.push(Polygon::new(
            corners.map(|spot| Vec3::new(spot.x, 0.0, spot.y)).into(),
            None,
        ));
        self.borders = [
            [TILE_CELLS, 0],
            [TILE_CELLS, 0],
            [0, TILE_CELLS],
            [0, TILE_CELLS],
        ]
        .map(|span| {
            vec![BorderEdge {
                polygon: 0,
                span,
                heights: Vec::new(),
            }]
        });
    }

    /// Of its polygons within `reach` metres of a place, the nearest: how far off it is, its index, and
    /// the nearest point of it. Height counts double. `ground` is the height of the ground or the water there.
    pub fn nearest(&self, at: Vec3, ground: f32, reach: f32) -> Option<(f32, u32, Vec3)> {
        let (spot, mut best) = (level(at), None);
        let mut least = reach * reach;
        for (polygon, index) in self.polygons.iter().zip(0..) {
            let height = polygon.height_near(at.y, ground);
            let vertical = 4.0 * (height - at.y) * (height - at.y);
            if vertical + polygon.bounds_gap(spot) < least {
                let near = polygon.nearest(spot);
                let away = vertical + near.distance_squared(spot);
                if away < least {
                    (least, best) = (away, Some((index, Vec3::new(near.x, height, near.y))));
                }
            }
        }
        best.map(|(index, point)| (least.sqrt(), index, point))
    }
}

impl Polygon {
    fn new(corners: Vec<Vec3>, heights: Option<[f32; 2]>) -> Self {
        let spots = corners.iter().copied().map(level);
        Self {
            area: [
                spots.clone().fold(Vec2::MAX, Vec2::min),
                spots.fold(Vec2::MIN, Vec2::max),
            ],
            corners,
            heights,
            links: Vec::new(),
        }
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let next = self.corners.iter().skip(1).chain(self.corners.first());
        self.corners
            .iter()
            .zip(next)
            .map(|(from, to)| [level(*from), level(*to)])
    }

    pub fn middle(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }

    /// The square of the metres from a spot to the box round it.
    pub fn bounds_gap(&self, spot: Vec2) -> f32 {
        spot.distance_squared(spot.clamp(self.area[0], self.area[1]))
    }

    pub fn contains(&self, spot: Vec2) -> bool {
        self.bounds_gap(spot) == 0.0
            && self
                .edges()
                .all(|[from, to]| (to - from).perp_dot(spot - from) >= 0.0)
    }

    /// The x and z in it that are nearest to a spot.
    pub fn nearest(&self, spot: Vec2) -> Vec2 {
        if self.contains(spot) {
            return spot;
        }
        let points = self.edges().map(|edge| nearest_on(edge, spot));
        (points.min_by(|a, b| {
            a.distance_squared(spot)
                .total_cmp(&b.distance_squared(spot))
        }))
        .unwrap_or(spot)
    }

    /// The height that its floor can have that is nearest to `height`.
    pub fn height_near(&self, height: f32, ground: f32) -> f32 {
        self.heights
            .map_or(ground, |[low, high]| height.clamp(low, high))
    }
}

pub fn nearest_on([from, to]: [Vec2; 2], spot: Vec2) -> Vec2 {
    let along = to - from;
    from + along
        * ((spot - from).dot(along) / along.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0)
}

impl BorderEdge {
    fn height_in(&self, cell: u16) -> f32 {
        let first = self.span[0].min(self.span[1]);
        self.heights
            .get(usize::from(cell - first))
            .copied()
            .unwrap_or(0.0)
    }

    /// The part of it that a body can cross to `other`, which is on the next tile: the ends as a link has them.
    pub fn shared_with(
        &self,
        other: &Self,
        grid: Grid,
        (key, side): (TileKey, usize),
    ) -> Option<[Vec3; 2]> {
        let range = |edge: &Self| edge.span[0].min(edge.span[1])..edge.span[0].max(edge.span[1]);
        let (own, theirs) = (range(self), range(other));
        let cells = own.start.max(theirs.start)..own.end.min(theirs.end);
        let mut open = cells.filter(|&cell| {
            (self.height_in(cell) - other.height_in(cell)).abs() <= grid.walker.step + grid.cell
        });
        let first = open.next()?;
        let last = open.next_back().unwrap_or(first);
        let corners = grid.area(key, 0.0);
        let point = |along: u16, cell: u16| {
            let (metres, height) = (f32::from(along) * grid.cell, self.height_in(cell));
            let line = corners[usize::from(side == 1 || side == 2)];
            match side {
                0 | 2 => Vec3::new(line.x, height, corners[0].y + metres),
                _ => Vec3::new(corners[0].x + metres, height, line.y),
            }
        };
        let (low, high) = (point(first, first), point(last + 1, last));
        Some(if self.span[0] < self.span[1] {
            [high, low]
        } else {
            [low, high]
        })
    }
}
