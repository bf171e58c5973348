//! Some tiles for one size of body, and the links between their polygons.

use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3};

use super::FastMap;
use super::tile::grid::{Grid, TileKey};
use super::tile::{Link, Polygon, PolygonId, SIDES, Tile};
use crate::collision::solids::Solids;
use crate::world::angles::level;

/// Polygons. A line that crosses more is taken to be blocked.
const LONGEST_LINE: usize = 256;

/// A point on the navigation mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub at: Vec3,
    pub(super) polygon: PolygonId,
}

/// A polygon's links, among the tiles that there are.
#[derive(Default)]
pub(super) struct Links {
    pub leaving: Vec<Link>,
    /// The jumps that land on it, each with the polygon that it leaves.
    pub arriving: Vec<(PolygonId, Link)>,
    /// Whether a tile that isn't built could add to them.
    pub is_open: bool,
}

#[derive(Clone)]
struct Entry {
    tile: Arc<Tile>,
    /// By polygon. They are worked out when they are first needed.
    links: Arc<OnceLock<Vec<Links>>>,
}

#[derive(Clone)]
pub(super) struct NavMesh {
    pub grid: Grid,
    /// Their order depends on how they came, so nothing else may.
    tiles: FastMap<TileKey, Entry>,
    digest: u128,
}

fn neighbourhood([x, z]: TileKey) -> impl Iterator<Item = TileKey> {
    (z - 1..=z + 1).flat_map(move |z| (x - 1..=x + 1).map(move |x| [x, z]))
}

impl NavMesh {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            tiles: FastMap::default(),
            digest: 0,
        }
    }

    /// Equal for two meshes only if they have the same tiles.
    pub fn digest(&self) -> u128 {
        self.digest
    }

    pub fn has(&self, key: TileKey) -> bool {
        self.tiles.contains_key(&key)
    }

    pub fn tiles(&self) -> impl ExactSizeIterator<Item = (TileKey, &Tile)> {
        self.tiles.iter().map(|(key, entry)| (*key, &*entry.tile))
    }

    pub fn tile(&self, key: TileKey) -> Option<&Tile> {
        Some(&self.tiles.get(&key)?.tile)
    }

    /// Puts in a tile, or with `None` takes one out.
    pub fn set(&mut self, key: TileKey, tile: Option<Arc<Tile>>) {
        if let Some(old) = self.tiles.swap_remove(&key) {
            self.digest ^= old.tile.digest;
        }
        for near in neighbourhood(key) {
            if let Some(entry) = self.tiles.get_mut(&near) {
                entry.links = Arc::default();
            }
        }
        if let Some(tile) = tile {
            self.digest ^= tile.digest;
            self.tiles.insert(
                key,
                Entry {
                    tile,
                    links: Arc::default(),
                },
            );
        }
    }

    pub fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.tiles[&id.tile].tile.polygons[id.index as usize]
    }

    pub fn middle_of(&self, polygon: PolygonId) -> Place {
        Place {
            at: self.polygon(polygon).middle(),
            polygon,
        }
    }

    pub fn links(&self, id: PolygonId) -> &Links {
        let entry = &self.tiles[&id.tile];
        &entry.links.get_or_init(|| self.link(id.tile, &entry.tile))[id.index as usize]
    }

    /// The tiles that a polygon could be linked to.
    pub fn keys_near(&self, polygon: &Polygon) -> impl Iterator<Item = TileKey> + use<> {
        self.grid
            .keys_around(polygon.area, self.grid.jump() + 2.0 * self.grid.clearance())
    }

    fn link(&self, key: TileKey, tile: &Tile) -> Vec<Links> {
        let links = tile.polygons.iter().map(|polygon| Links {
            leaving: polygon.links.clone(),
            arriving: Vec::new(),
            is_open: self.keys_near(polygon).any(|near| !self.has(near)),
        });
        let mut links: Vec<_> = links.collect();
        for (side, [east, south]) in SIDES.into_iter().enumerate() {
            let next = [key[0] + east, key[1] + south];
            let facing = self
                .tile(next)
                .into_iter()
                .flat_map(|other| &other.borders[(side + 2) % 4]);
            for theirs in facing {
                for edge in &tile.borders[side] {
                    if let Some(ends) = edge.shared_with(theirs, self.grid, (key, side)) {
                        let to = PolygonId {
                            tile: next,
                            index: theirs.polygon,
                        };
                        links[edge.polygon as usize].leaving.push(Link {
                            to,
                            ends,
                            is_jump: false,
                        });
                    }
                }
            }
        }
        for near in neighbourhood(key) {
            for jump in self.tile(near).into_iter().flat_map(|other| &other.jumps) {
                let into = self.grid.key(level(jump.to));
                let target = self.tile(into).filter(|_| near == key || into == key);
                let reach = self.grid.clearance() + self.grid.cell;
                let Some((_, index, landing)) =
                    target.and_then(|tile| tile.nearest(jump.to, jump.ground, reach))
                else {
                    continue;
                };
                let from = PolygonId {
                    tile: near,
                    index: jump.polygon,
                };
                let link = Link {
                    to: PolygonId { tile: into, index },
                    ends: [jump.from, landing],
                    is_jump: true,
                };
                if near == key {
                    links[from.index as usize].leaving.push(link);
                }
                if into == key {
                    links[index as usize].arriving.push((from, link));
                }
            }
        }
        links
    }

    /// The metres within which a body that is off the mesh counts as being on it.
    pub fn usual_reach(&self) -> f32 {
        (8.0 * self.grid.clearance()).min(self.grid.side())
    }

    /// The nearest point of the mesh within `reach` metres of a place, with height counted double.
    pub fn locate(&self, solids: &Solids, at: Vec3, mut reach: f32) -> Option<Place> {
        let (spot, ground) = (level(at), solids.surface(self.grid.walker, level(at)));
        let (own, mut found) = (self.grid.key(spot), None);
        let others = self
            .grid
            .keys_around([spot; 2], reach)
            .filter(|key| *key != own);
        for key in [own].into_iter().chain(others) {
            let [low, high] = self.grid.area(key, 0.0);
            if spot.distance(spot.clamp(low, high)) < reach
                && let Some((metres, index, at)) = self
                    .tile(key)
                    .and_then(|tile| tile.nearest(at, ground, reach))
            {
                (reach, found) = (
                    metres,
                    Some(Place {
                        at,
                        polygon: PolygonId { tile: key, index },
                    }),
                );
            }
        }
        found
    }

    /// Whether a body can walk in a line from one place to another.
    pub fn is_straight(&self, from: Place, to: Place) -> bool {
        /// Metres by which a line may miss an edge and still cross it.
        const GRAZE: f32 = 1e-3;
        let start = level(from.at);
        let (way, metres) = (level(to.at) - start).normalize_and_length();
        let leads_on = |link: &&Link| {
            let [left, right]: [Vec2; 2] = link.ends.map(|end| level(end) - start);
            let (to_left, to_right) = (way.perp_dot(left), -way.perp_dot(right));
            !link.is_jump
                && to_left >= -GRAZE
                && to_right >= -GRAZE
                && to_left + to_right > GRAZE
                && way.dot(right.lerp(left, to_right / (to_left + to_right))) <= metres + GRAZE
        };
        let mut polygon = from.polygon;
        for _ in 0..LONGEST_LINE {
            if polygon == to.polygon {
                return true;
            }
            match self.links(polygon).leaving.iter().find(leads_on) {
                Some(link) => polygon = link.to,
                None => break,
            }
        }
        false
    }
}
