//! What is stored of navigation: which tiles there are, since paths depend on that. The tiles themselves
//! are built again.

use content::limits;
use glam::Vec3;
use serde::{Deserialize, Serialize, Serializer};

use super::Navigation;
use super::survey::{MOST_TILES, MOST_WANTED};
use super::tile::grid::{Grid, TileKey};
use crate::collision::walker::Walker;
use crate::save::part::{StoredPart, is_plausible};
use crate::save::replication::{CellReader, CellWriter};
use crate::world::World;
use crate::world::object::ObjectId;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StoredNavigation {
    /// The place and yaw at which the mesh has each object that has moved lately.
    seen: Vec<(ObjectId, Vec3, f32)>,
    built: Vec<(StoredWalker, Vec<TileKey>)>,
    wanted: Vec<(StoredWalker, TileKey)>,
}

/// Its radius, height and step, and whether it swims.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct StoredWalker(f32, f32, f32, bool);

impl StoredWalker {
    fn of(Grid { walker, .. }: Grid) -> Self {
        Self(walker.radius, walker.height, walker.step, walker.swims)
    }

    fn grid(self) -> Grid {
        let Self(radius, height, step, swims) = self;
        Grid::of(Walker {
            radius,
            height,
            step,
            swims,
        })
    }

    fn is_valid(self) -> bool {
        [self.0, self.1, self.2]
            .iter()
            .all(|metres| (0.001..=limits::METRES).contains(metres))
    }
}

impl From<&Navigation> for StoredNavigation {
    fn from(Navigation { seen, survey, .. }: &Navigation) -> Self {
        let built = survey.meshes.values().map(|mesh| {
            let mut keys: Vec<_> = mesh.tiles().map(|(key, _)| key).collect();
            keys.sort_unstable();
            (StoredWalker::of(mesh.grid), keys)
        });
        Self {
            seen: seen
                .iter()
                .map(|(id, (at, yaw))| (*id, *at, *yaw))
                .collect(),
            built: built.collect(),
            wanted: (survey.wanted.iter())
                .map(|(grid, key)| (StoredWalker::of(*grid), *key))
                .collect(),
        }
    }
}

/// For the world's hash.
impl Serialize for Navigation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredNavigation::from(self).serialize(serializer)
    }
}

impl StoredNavigation {
    /// `world` has no tiles yet.
    pub fn restore(&self, world: &mut World) {
        for &(id, at, yaw) in &self.seen {
            world.navigation.seen.insert(id, (at, yaw));
            world.update_navigation(id);
        }
        let Navigation {
            solids,
            survey,
            cache,
            ..
        } = &mut world.navigation;
        for (walker, keys) in &self.built {
            for &key in keys {
                survey.build(solids, cache, walker.grid(), key);
            }
        }
        for &(walker, key) in &self.wanted {
            survey.want(walker.grid(), key);
        }
    }
}

/// Only the host finds paths, so guests are sent none of it.
impl StoredPart for StoredNavigation {
    fn is_valid(&self) -> bool {
        let built = (self.built.iter())
            .flat_map(|(walker, keys)| keys.iter().map(move |key| (*walker, *key)));
        let is_valid_tile = |(walker, [x, z]): (StoredWalker, TileKey)| {
            let tiles = |key: i32| key.unsigned_abs().saturating_sub(2) as f32;
            walker.is_valid()
                && is_plausible(Vec3::new(tiles(x), 0.0, tiles(z)) * walker.grid().side())
        };
        self.seen
            .iter()
            .all(|(_, at, yaw)| is_plausible(*at) && yaw.is_finite())
            && self.wanted.len() <= MOST_WANTED
            && built.clone().count() <= MOST_TILES
            && built.chain(self.wanted.iter().copied()).all(is_valid_tile)
    }

    fn send(&self, _: &mut CellWriter) {}

    fn receive(_: &mut CellReader) -> Option<Self> {
        Some(Self::default())
    }
}
