//! Tiles and searches that have been worked out already. Whether one is here changes no result.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::FastMap;
use super::components::Components;
use super::field::Field;
use super::mesh::NavMesh;
use super::tile::grid::{Grid, TileKey, WalkerKey};
use super::tile::site::Site;
use super::tile::{PolygonId, Tile};
use crate::collision::solids::Solids;

/// Past each of these, the older half is dropped.
const MOST_TILES: usize = 4096;
const MOST_WALKERS: usize = 32;
/// For one size of body, between calls.
const MOST_FIELDS: usize = 16;

/// Clones share it.
#[derive(Clone, Default)]
pub(crate) struct NavCache(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    /// By digest.
    tiles: FastMap<u128, Arc<Tile>>,
    searches: FastMap<WalkerKey, Searches>,
}

/// What has been found on one mesh.
#[derive(Default)]
pub(super) struct Searches {
    /// That mesh's.
    digest: u128,
    /// By goal, each with the count of uses when it was last used.
    fields: FastMap<PolygonId, (Field, u64)>,
    uses: u64,
    pub components: Components,
}

impl Searches {
    /// Empties it, unless it is of `mesh`.
    pub fn keep_to(&mut self, mesh: &NavMesh) {
        if self.digest != mesh.digest() {
            *self = Self {
                digest: mesh.digest(),
                ..Self::default()
            };
        }
    }

    /// The ways to the middle of the polygon `goal`.
    pub fn field(&mut self, mesh: &NavMesh, goal: PolygonId) -> &mut Field {
        let begin = || (Field::new([mesh.middle_of(goal)], None), 0);
        let (field, used) = self.fields.entry(goal).or_insert_with(begin);
        self.uses += 1;
        *used = self.uses;
        field
    }
}

impl NavCache {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn tile(&self, solids: &Solids, grid: Grid, key: TileKey) -> Arc<Tile> {
        let site = Site::of(solids, grid, key);
        if site.is_bare() {
            return Tile::build(&site).into();
        }
        if let Some(tile) = self.known().tiles.get(&site.digest) {
            return tile.clone();
        }
        let tile = Arc::new(Tile::build(&site));
        let tiles = &mut self.known().tiles;
        if tiles.len() >= MOST_TILES {
            tiles.drain(..MOST_TILES / 2);
        }
        tiles.insert(site.digest, tile.clone());
        tile
    }

    /// They are taken out, so that another run needn't wait for them.
    pub(super) fn take_searches(&self, walker: WalkerKey) -> Searches {
        self.known()
            .searches
            .shift_remove(&walker)
            .unwrap_or_default()
    }

    pub(super) fn keep_searches(&self, walker: WalkerKey, mut searches: Searches) {
        if searches.fields.len() > MOST_FIELDS {
            searches.fields.sort_unstable_by(|_, a, _, b| b.1.cmp(&a.1));
            searches.fields.truncate(MOST_FIELDS);
        }
        let all = &mut self.known().searches;
        if all.len() >= MOST_WALKERS {
            all.drain(..MOST_WALKERS / 2);
        }
        all.insert(walker, searches);
    }
}
