//! A tile's regions as convex polygons, and the edges that they share.

use std::collections::BTreeMap;

use glam::{U16Vec3, Vec2, Vec3};
use rerecast::{BuildContoursFlags, PolygonNavmesh, RegionId, RegionVertexId};

use super::grid::TILE_CELLS;
use super::site::Site;
use super::voxels::{Floors, GROUND};
use super::{BorderEdge, Link, Polygon, PolygonId, Tile};
use crate::world::angles::level;

const MOST_CORNERS: u16 = 6;
/// The cells by which an outline may stray, in the order that they are tried. A thin region's can
/// cross itself when it is simplified, and then has no triangles.
const TOLERANCES: [f32; 3] = [1.1, 0.75, 0.0];

/// An edge that leads to no other polygon.
pub struct Wall {
    pub polygon: u32,
    pub ends: [Vec2; 2],
}

/// Gives `tile` its polygons and its borders.
pub fn trace(tile: &mut Tile, site: &Site, floors: &Floors) -> Vec<Wall> {
    let Some(mesh) = TOLERANCES
        .into_iter()
        .find_map(|tolerance| polygons(floors, tolerance))
    else {
        return Vec::new();
    };
    let (grid, ranges) = (site.grid, height_ranges(floors));
    let [origin, _] = grid.area(site.key, 0.0);
    let place = |cell: U16Vec3| {
        let spot = origin + Vec2::new(cell.x.into(), cell.z.into()) * grid.cell;
        Vec3::new(spot.x, floors.height(cell.y), spot.y)
    };
    // By the x and z of its ends: each edge's polygon and region, and those ends.
    let mut edges = BTreeMap::<_, Vec<_>>::new();
    for (number, corners) in mesh.polygons().enumerate() {
        let mut cells: Vec<_> = corners
            .map(|corner| mesh.vertices[usize::from(corner)])
            .collect();
        cells.reverse();
        let region = mesh.regions[number];
        let heights = (mesh.areas[number] != GROUND).then(|| ranges[usize::from(region.bits())]);
        let polygon = Polygon::new(cells.iter().copied().map(place).collect(), heights);
        if is_inside_a_solid(site, &polygon) {
            continue;
        }
        for (&from, &to) in cells.iter().zip(cells.iter().cycle().skip(1)) {
            let edge = (tile.polygons.len() as u32, region, [from, to]);
            edges
                .entry([from.x, from.z, to.x, to.z])
                .or_default()
                .push(edge);
        }
        tile.polygons.push(polygon);
    }

    let mut walls = Vec::new();
    for &(polygon, region, [from, to]) in edges.values().flatten() {
        let ends = [to, from].map(place);
        let is_level =
            |own: Vec3, theirs| (own.y - place(theirs).y).abs() <= grid.walker.headroom() / 2.0;
        let facing = edges
            .get(&[to.x, to.z, from.x, from.z])
            .into_iter()
            .flatten();
        let facing = facing
            .filter(|(_, _, theirs)| is_level(ends[0], theirs[0]) && is_level(ends[1], theirs[1]));
        let links: Vec<_> = facing
            .map(|&(index, ..)| Link {
                to: PolygonId {
                    tile: site.key,
                    index,
                },
                ends,
                is_jump: false,
            })
            .collect();
        if !links.is_empty() {
            tile.polygons[polygon as usize].links.extend(links);
        } else if let Some((side, span, heights)) = along_border(floors, region, [from, to]) {
            tile.borders[side].push(BorderEdge {
                polygon,
                span,
                heights,
            });
        } else {
            walls.push(Wall {
                polygon,
                ends: [ends[1], ends[0]].map(level),
            });
        }
    }
    walls
}

fn polygons(floors: &Floors, tolerance: f32) -> Option<PolygonNavmesh> {
    let mut contours = floors
        .cells
        .build_contours(tolerance, 0, BuildContoursFlags::empty());
    // The library would take these corners out to make neighbouring tiles match. Ours are joined wherever they overlap.
    for (_, flags) in contours
        .contours
        .iter_mut()
        .flat_map(|contour| &mut contour.vertices)
    {
        *flags &= !RegionVertexId::BORDER_VERTEX.bits();
    }
    contours.into_polygon_mesh(MOST_CORNERS).ok()
}

/// By region: its lowest and highest floor.
fn height_ranges(floors: &Floors) -> Vec<[f32; 2]> {
    let mut ranges = vec![[f32::MAX, f32::MIN]; floors.cells.max_region.bits().into()];
    for span in &floors.cells.spans {
        if let Some([low, high]) = ranges.get_mut(usize::from(span.region.bits())) {
            let height = floors.height(span.y);
            (*low, *high) = (low.min(height), high.max(height));
        }
    }
    ranges
}

/// Only a solid's faces are made into cells, so a large one has a floor within it.
fn is_inside_a_solid(site: &Site, polygon: &Polygon) -> bool {
    let (middle, walker) = (polygon.middle(), site.grid.walker);
    let floor = (polygon.heights).map_or_else(
        || site.solids.surface(walker, level(middle)),
        |[_, high]| high,
    );
    let waist = middle.with_y(floor + walker.headroom() / 2.0);
    site.colliders.iter().any(|solid| {
        solid.shape().is_convex() && solid.shape().contains_point(solid.position(), waist)
    })
}

/// If an edge of `region` leads over a side of the tile: that side, and the rest of a [`BorderEdge`].
fn along_border(
    floors: &Floors,
    region: RegionId,
    [from, to]: [U16Vec3; 2],
) -> Option<(usize, [u16; 2], Vec<f32>)> {
    let (side, span) = match ((from.x, to.x), (from.z, to.z)) {
        ((0, 0), _) => (0, [from.z, to.z]),
        (_, (TILE_CELLS, TILE_CELLS)) => (1, [from.x, to.x]),
        ((TILE_CELLS, TILE_CELLS), _) => (2, [from.z, to.z]),
        (_, (0, 0)) => (3, [from.x, to.x]),
        _ => return None,
    };
    let cells = &floors.cells;
    let height = |along: u16| {
        let last = TILE_CELLS - 1;
        let [x, z] = [[0, along], [along, last], [last, along], [along, 0]][side]
            .map(|cell| cell + cells.border_size);
        let own = cells
            .cell_at(x, z)
            .index_range()
            .find(|&own| cells.spans[own].region == region)?;
        let (_, _, beyond) = cells.con_indices(
            x.into(),
            z.into(),
            side as u8,
            cells.spans[own].con(side as u8)?,
        );
        cells.areas[beyond]
            .is_walkable()
            .then(|| floors.height(cells.spans[own].y))
    };
    let heights =
        (span[0].min(span[1])..span[0].max(span[1])).map(|along| height(along).unwrap_or(f32::NAN));
    let heights: Vec<_> = heights.collect();
    heights
        .iter()
        .any(|height| !height.is_nan())
        .then_some((side, span, heights))
}
