//! The parts of a mesh within which every polygon can be walked to from every other. They tell a body
//! whose goal is out of reach where to go instead.

use glam::{IVec3, Vec3};
use pathfinding::prelude::bfs_reach;

use super::FastMap;
use super::mesh::NavMesh;
use super::tile::PolygonId;
use crate::collision::solids::Solids;
use crate::world::angles::level;

/// Answers to `nearest` that are kept.
const MOST_ANSWERS: usize = 1024;

struct Component {
    polygons: Vec<PolygonId>,
    /// Whether a body in it can get to a tile that isn't built, once that is known.
    leads_out: Option<bool>,
}

/// Their numbers depend on the order in which they are asked for, so nothing else may.
#[derive(Default)]
pub(super) struct Components {
    numbers: FastMap<PolygonId, usize>,
    all: Vec<Component>,
    nearest: FastMap<(usize, IVec3), PolygonId>,
}

impl Components {
    /// The number of the one that has `polygon`, and how many polygons that has.
    pub fn of(&mut self, mesh: &NavMesh, polygon: PolygonId) -> (usize, usize) {
        if !self.numbers.contains_key(&polygon) {
            let beside = |&polygon: &PolygonId| {
                let links = mesh.links(polygon).leaving.iter();
                links.filter(|link| !link.is_jump).map(|link| link.to)
            };
            let polygons: Vec<_> = bfs_reach(polygon, beside).collect();
            self.numbers
                .extend(polygons.iter().map(|polygon| (*polygon, self.all.len())));
            self.all.push(Component {
                polygons,
                leads_out: None,
            });
        }
        let number = self.numbers[&polygon];
        (number, self.all[number].polygons.len())
    }

    /// Whether a body in one can walk and jump its way to a tile that isn't built.
    pub fn leads_out(&mut self, mesh: &NavMesh, number: usize) -> bool {
        let component = &mut self.all[number];
        *component.leads_out.get_or_insert_with(|| {
            let onward =
                |&polygon: &PolygonId| mesh.links(polygon).leaving.iter().map(|link| link.to);
            bfs_reach(component.polygons[0], onward).any(|polygon| mesh.links(polygon).is_open)
        })
    }

    /// The polygon of one that is nearest to a place, which is given in whole metres.
    pub fn nearest(
        &mut self,
        mesh: &NavMesh,
        solids: &Solids,
        number: usize,
        place: IVec3,
    ) -> PolygonId {
        if self.nearest.len() >= MOST_ANSWERS {
            self.nearest.clear();
        }
        let (polygons, at) = (&self.all[number].polygons, place.as_vec3());
        *self.nearest.entry((number, place)).or_insert_with(|| {
            let mut best = (f32::INFINITY, polygons[0]);
            for &id in polygons {
                let polygon = mesh.polygon(id);
                if polygon.bounds_gap(level(at)) <= best.0 {
                    let spot = polygon.nearest(level(at));
                    let height = polygon.height_near(at.y, solids.surface(mesh.grid.walker, spot));
                    let away = at
                        .distance_squared(Vec3::new(spot.x, height, spot.y))
                        .max(polygon.bounds_gap(level(at)));
                    if (away, id) < best {
                        best = (away, id);
                    }
                }
            }
            best.1
        })
    }
}
