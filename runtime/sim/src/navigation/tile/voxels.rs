//! A tile's solids, terrain and water as columns of cells, and the floors in them that a body has room on.

use glam::{Vec2, Vec3, Vec3A};
use rapier3d::prelude::{Collider, Triangle};
use rerecast::{Aabb3d, AreaType, CompactHeightfield, Heightfield, HeightfieldBuilder, Span};

use super::grid::TILE_CELLS;
use super::site::{Site, column};
use super::{COVER_COST, TRIANGLE_COST, regions};
use crate::collision::floors::LEVEL_ENOUGH;

/// The area of the ground and of the water's surface. Those above it are the tops of solids.
pub const GROUND: AreaType = AreaType(1);
const SOLID: AreaType = AreaType(2);
/// How many steps of height the level ground is above the lowest that a cell can be.
const GROUND_STEPS: f32 = 2.0;

/// The cells that a body can stand in, each in a region.
pub struct Floors {
    pub cells: CompactHeightfield,
}

impl Floors {
    /// The metres for so many steps of height.
    pub fn height(&self, steps: u16) -> f32 {
        (f32::from(steps) - GROUND_STEPS) * self.cells.cell_height
    }
}

/// It adds the work that it does to `cost`.
pub fn floors(site: &Site, cost: &mut u32) -> Option<Floors> {
    let Site { grid, solids, .. } = *site;
    let (walker, across) = (grid.walker, TILE_CELLS + 2 * grid.border());
    let area = grid.area(site.key, f32::from(grid.border()) * grid.cell);
    // For each column: the ground's height, whether it can be stood on, and the height of a body afloat.
    let columns = (0..across).flat_map(|z| (0..across).map(move |x| Vec2::new(x.into(), z.into())));
    let columns = columns.map(|cell| {
        if !site.has_landscape {
            return (0.0, true, f32::MIN);
        }
        let spot = area[0] + (cell + 0.5) * grid.cell;
        let (ground, afloat) = (
            solids.ground(spot),
            solids.floating(walker, spot).unwrap_or(f32::MIN),
        );
        if walker.swims && afloat > ground.height {
            (afloat, true, f32::MIN)
        } else {
            (ground.height, !ground.is_steep(), afloat)
        }
    });
    let columns: Vec<_> = columns.collect();

    let tops = site
        .colliders
        .iter()
        .map(|solid| solid.compute_aabb().maxs.y);
    let top =
        (tops.chain(columns.iter().map(|column| column.0))).fold(0.0, f32::max) + walker.headroom();
    // The library counts a floor's height in 16 bits, and the room over it in 8.
    let rise = (walker.headroom() / 250.0).max(top / 60_000.0).max(0.01);
    // Half a step off, so that no round height lies on the line between two.
    let bottom = (0.5 - GROUND_STEPS) * rise;
    let width = f32::from(across) * grid.cell;
    let builder = HeightfieldBuilder {
        aabb: Aabb3d {
            min: Vec3::new(0.0, bottom, 0.0),
            max: Vec3::new(width, top, width),
        },
        cell_size: grid.cell,
        cell_height: rise,
    };
    let mut field = builder.build().ok()?;
    for (first, &(height, is_floor, _)) in field.spans.iter_mut().zip(&columns) {
        *first = Some(field.allocated_spans.insert(Span {
            min: 0,
            max: ((height - bottom) / rise).ceil() as u16,
            area: if is_floor {
                GROUND
            } else {
                AreaType::NOT_WALKABLE
            },
            next: None,
        }));
    }
    let (headroom, climb) = (
        (walker.headroom() / rise).ceil() as u16,
        (walker.step / rise - 0.01) as u16,
    );
    for solid in &site.colliders {
        *cost = cost.saturating_add(rasterize(&mut field, solid, area, climb)?);
    }
    if !site.colliders.is_empty() {
        field.filter_low_hanging_walkable_obstacles(climb);
        field.filter_walkable_low_height_spans(headroom);
    }
    let mut floors = Floors {
        cells: field.into_compact(headroom, climb).ok()?,
    };

    // A polygon keeps within one band of height, so that those of two storeys can be told apart.
    let band = (walker.headroom() / 3.0).min(0.75);
    for (place, &(_, _, afloat)) in columns.iter().enumerate() {
        for span in floors.cells.cells[place].index_range() {
            let height = floors.height(floors.cells.spans[span].y);
            let area = &mut floors.cells.areas[span];
            if height < afloat {
                *area = AreaType::NOT_WALKABLE;
            } else if *area == SOLID {
                area.0 += ((height / band + 0.37) as u32 % 200) as u8;
            }
        }
    }
    floors.cells.erode_walkable_area(grid.erosion);
    regions::partition(&mut floors.cells, grid.border())?;
    Some(floors)
}

/// Adds `solid` to a `field` that covers `area`, and gives what that cost.
fn rasterize(
    field: &mut Heightfield,
    solid: &Collider,
    area: [Vec2; 2],
    climb: u16,
) -> Option<u32> {
    let (pose, origin) = (solid.position(), Vec3::new(area[0].x, 0.0, area[0].y));
    let (mut count, mut covered) = (0, 0.0);
    for triangle in triangles(solid, area) {
        let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(|corner| pose * corner - origin);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        if high.y <= 0.0 {
            continue;
        }
        // Rays find a floor from either side of it, and so must this.
        let is_floor = (b - a).cross(c - a).normalize_or_zero().y.abs() > LEVEL_ENOUGH;
        let kind = if is_floor {
            SOLID
        } else {
            AreaType::NOT_WALKABLE
        };
        field
            .rasterize_triangle([a, b, c].map(Vec3A::from), kind, climb)
            .ok()?;
        let cells = (high.min(field.aabb.max) - low.max(Vec3::ZERO)).max(Vec3::ZERO)
            / field.cell_size
            + 1.0;
        (count, covered) = (count + 1, covered + cells.x * cells.z / 2.0);
    }
    Some((count * TRIANGLE_COST).saturating_add((covered / 100.0 * COVER_COST as f32) as u32))
}

/// In its own space: those that may lie over `area`.
fn triangles(solid: &Collider, area: [Vec2; 2]) -> Vec<Triangle> {
    let shape = solid.shape();
    if let Some(mesh) = shape.as_trimesh() {
        let mut bounds = column(area);
        bounds.maxs.y = solid.compute_aabb().maxs.y;
        let bounds = bounds.transform_by(&solid.position().inverse());
        return mesh
            .bvh()
            .intersect_aabb(&bounds)
            .map(|index| mesh.triangle(index))
            .collect();
    }
    let faces = (shape.as_cuboid().map(|cuboid| cuboid.to_trimesh()))
        .or_else(|| shape.as_convex_polyhedron().map(|hull| hull.to_trimesh()));
    let (corners, faces) = faces.unwrap_or_default();
    let triangle = |face: [u32; 3]| Triangle::from(face.map(|corner| corners[corner as usize]));
    faces.into_iter().map(triangle).collect()
}
