//! Ways for one body that isn't steered by a mod, as the bot and `check` ask for them. It builds
//! whatever tiles it needs at once, and changes nothing in the world.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::FastSet;
use super::cache::NavCache;
use super::field::Field;
use super::mesh::{NavMesh, Place};
use super::tile::PolygonId;
use super::tile::grid::{Grid, TileKey};
use crate::collision::solids::Solids;
use crate::collision::walker::Walker;
use crate::world::World;
use crate::world::angles::level;
use crate::world::object::Object;

/// Past this many it gives up: about 12 square kilometres, for a person's size.
const MOST_TILES: usize = 150_000;
/// Polygons that a search settles before it begins to ask whether the start is shut in.
const HEAD_START: usize = 64;
/// Metres from a place within which others are looked for.
pub(super) const WIDEST: f32 = 30.0;

pub struct Navigator {
    pub(super) solids: Arc<Solids>,
    cache: NavCache,
    pub(super) mesh: NavMesh,
    /// Polygons that can be reached from the start, which is the first. The links of the first `flooded` have been followed.
    reached: FastSet<PolygonId>,
    flooded: usize,
    unreachable: FastSet<PolygonId>,
    has_given_up: bool,
}

/// Part of a mesh, to be drawn.
#[derive(Default)]
pub struct MeshPicture {
    /// Each one's corners, and whether it can be reached.
    pub polygons: Vec<(Vec<Vec3>, bool)>,
    /// Where each jump that can be reached begins and ends.
    pub jumps: Vec<[Vec3; 2]>,
}

impl Navigator {
    /// For `body`, among the solids of `world` as they are now.
    pub fn of(world: &World, body: &Object) -> Option<Self> {
        let solids = &world.collision.solids;
        Some(Self::among(
            solids.clone(),
            solids.as_it_goes(body.walker()?, body.at),
            world,
        ))
    }

    /// For `walker` among other solids, such as those of `world` with its gates open.
    pub fn among(solids: Arc<Solids>, walker: Walker, world: &World) -> Self {
        Self {
            solids,
            cache: world.navigation.cache.clone(),
            mesh: NavMesh::new(Grid::of(walker)),
            reached: FastSet::default(),
            flooded: 0,
            unreachable: FastSet::default(),
            has_given_up: false,
        }
    }

    /// Whether [`Navigator::of`] would give one like it.
    pub fn suits(&self, world: &World, body: &Object) -> bool {
        let walker = body
            .walker()
            .map(|walker| self.solids.as_it_goes(walker, body.at));
        Arc::ptr_eq(&self.solids, &world.collision.solids) && walker == Some(self.mesh.grid.walker)
    }

    /// Whether a search has been too large to finish, and so said no without knowing.
    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    fn build(&mut self, keys: impl Iterator<Item = TileKey>) {
        for key in keys {
            if !self.mesh.has(key) {
                self.mesh.set(
                    key,
                    Some(self.cache.tile(&self.solids, self.mesh.grid, key)),
                );
            }
        }
    }

    /// Builds all that `polygon` could be linked to.
    fn build_around(&mut self, polygon: PolygonId) {
        self.build(self.mesh.keys_near(self.mesh.polygon(polygon)));
    }

    /// The point of the mesh that a body at a place counts as being at.
    pub fn place_of(&mut self, at: Vec3) -> Option<Place> {
        let at = self.solids.resting_place(self.mesh.grid.walker, at);
        (self.place_within(at, self.mesh.grid.cell))
            .or_else(|| self.place_within(at, self.mesh.usual_reach()))
    }

    /// The nearest point of the mesh within so many metres, with height counted double.
    pub fn place_within(&mut self, at: Vec3, metres: f32) -> Option<Place> {
        self.build(self.mesh.grid.keys_around([level(at); 2], metres));
        self.mesh.locate(&self.solids, at, metres)
    }

    /// On every storey within `radius` metres of a spot: the nearest point of each polygon, and any of `spots` that it has.
    pub fn places_around(&mut self, centre: Vec2, radius: f32, spots: &[Vec2]) -> Vec<Place> {
        let keys = self.mesh.grid.keys_around([centre; 2], radius.min(WIDEST));
        self.build(keys.clone());
        let mut places = Vec::new();
        for tile in keys {
            let polygons = self
                .mesh
                .tile(tile)
                .into_iter()
                .flat_map(|tile| &tile.polygons);
            for (polygon, index) in polygons.zip(0..) {
                let nearest = polygon.nearest(centre);
                if nearest.distance(centre) <= radius {
                    let own = spots.iter().copied().filter(|spot| polygon.contains(*spot));
                    places.extend(own.chain([nearest]).map(|spot| Place {
                        at: polygon.floor_at(&self.solids, self.mesh.grid.walker, spot),
                        polygon: PolygonId { tile, index },
                    }));
                }
            }
        }
        places
    }

    /// Has [`can_reach`](Self::can_reach) answer for a body that may be at any of these.
    pub fn start_from(&mut self, starts: impl IntoIterator<Item = Place>) {
        self.reached = starts.into_iter().map(|start| start.polygon).collect();
        self.flooded = 0;
        self.unreachable.clear();
    }

    pub fn can_reach(&mut self, goals: &[Place]) -> bool {
        if goals
            .iter()
            .any(|goal| self.reached.contains(&goal.polygon))
        {
            return true;
        }
        let Some(towards) = self
            .reached
            .first()
            .map(|start| level(self.mesh.middle_of(*start).at))
        else {
            return false;
        };
        let found = self.search(goals, towards, |own, polygon| {
            own.reached.contains(&polygon)
        });
        found
            .map(|(field, met)| self.reached.extend(field.corridor(met)))
            .is_some()
    }

    /// The corners of the way from a place to the nearest of `goals`, and then that goal.
    pub fn route(&mut self, from: Vec3, goals: &[Place]) -> Option<Vec<Place>> {
        let start = self.place_of(from)?;
        if self.reached.first() != Some(&start.polygon) {
            self.start_from([start]);
        }
        let (mut field, _) =
            self.search(goals, level(from), |_, polygon| polygon == start.polygon)?;
        let mut way = field.way(&self.mesh, start, usize::MAX, |polygon, last| {
            let own = goals.iter().filter(|goal| goal.polygon == polygon);
            let nearest = own.min_by(|a, b| a.at.distance(last).total_cmp(&b.at.distance(last)));
            *nearest.expect("a way ends in the polygon of one of its goals")
        });
        if level(start.at - from).length() > 2.0 * self.mesh.grid.clearance() {
            way.insert(0, start);
        }
        Some(way)
    }

    /// Whether a body can walk in a line from one place to another.
    pub fn is_straight(&self, from: Place, to: Place) -> bool {
        self.mesh.is_straight(from, to)
    }

    /// Spreads from `goals` until it comes to a polygon that `is_end`. The ground has no edge, so it
    /// spreads from the start as well: if there is no way, one of the two runs out.
    fn search(
        &mut self,
        goals: &[Place],
        towards: Vec2,
        is_end: impl Fn(&Self, PolygonId) -> bool,
    ) -> Option<(Field, PolygonId)> {
        let hopeful = goals
            .iter()
            .filter(|goal| !self.unreachable.contains(&goal.polygon));
        let mut field = Field::new(hopeful.copied(), Some(towards));
        let (mut count, mut is_certain) = (0, false);
        while let Some(next) = field.peek() {
            if is_end(self, next) {
                return Some((field, next));
            }
            count += 1;
            if !is_certain && count > HEAD_START && count % 2 == 0 {
                self.flood();
            }
            if !is_certain && self.flooded == self.reached.len() {
                is_certain = goals
                    .iter()
                    .any(|goal| self.reached.contains(&goal.polygon))
                    .then_some(true)?;
            }
            if self.mesh.tiles().len() > MOST_TILES {
                self.has_given_up = true;
                return None;
            }
            self.build_around(next);
            field.step(&self.mesh);
        }
        self.unreachable.extend(field.labels.keys());
        None
    }

    /// Follows the links of one more polygon that can be reached.
    fn flood(&mut self) {
        if let Some(&polygon) = self.reached.get_index(self.flooded) {
            self.flooded += 1;
            self.build_around(polygon);
            self.reached
                .extend(self.mesh.links(polygon).leaving.iter().map(|link| link.to));
        }
    }

    /// The tiles within `radius` metres of a spot.
    pub fn picture(&mut self, centre: Vec2, radius: f32) -> MeshPicture {
        let (keys, mut picture) = (
            self.mesh.grid.keys_around([centre; 2], radius),
            MeshPicture::default(),
        );
        self.build(keys.clone());
        for tile in keys {
            for index in 0..self
                .mesh
                .tile(tile)
                .map_or(0, |tile| tile.polygons.len() as u32)
            {
                let id = PolygonId { tile, index };
                let can_reach = self.can_reach(&[self.mesh.middle_of(id)]);
                picture
                    .polygons
                    .push((self.mesh.polygon(id).corners.clone(), can_reach));
                let jumps = self
                    .mesh
                    .links(id)
                    .leaving
                    .iter()
                    .filter(|link| link.is_jump && can_reach);
                picture.jumps.extend(jumps.map(|link| link.ends));
            }
        }
        picture
    }
}
