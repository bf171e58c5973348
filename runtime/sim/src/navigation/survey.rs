//! The tiles that mods' paths have needed so far, and those that they are waiting for. How much is
//! built in a tick is a count, so it is the same on every machine.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::sync::Arc;

use glam::Vec2;

use super::FastSet;
use super::cache::NavCache;
use super::mesh::NavMesh;
use super::tile::SIDES;
use super::tile::grid::{Grid, TileKey, WalkerKey};
use crate::collision::solids::{Disturbance, Solids};
use crate::world::angles::level;

/// The cost of the tiles that are begun in one tick, and before the first. With less, paths come so
/// late that the tests of released mods fail.
const TICK_ALLOWANCE: u32 = 3_000;
const START_ALLOWANCE: u32 = 30_000;
/// For all sizes of body together. Past it, they are all forgotten and built again as they are needed.
pub(super) const MOST_TILES: usize = 16_384;
/// That wait at one time.
pub(super) const MOST_WANTED: usize = 96;

#[derive(Clone, Default)]
pub(super) struct Survey {
    pub meshes: BTreeMap<WalkerKey, Arc<NavMesh>>,
    pub wanted: VecDeque<(Grid, TileKey)>,
    /// What is left of this tick's.
    allowance: u32,
}

impl Survey {
    pub fn starting() -> Self {
        Self {
            allowance: START_ALLOWANCE,
            ..Self::default()
        }
    }

    pub fn begin_tick(&mut self) {
        self.allowance = TICK_ALLOWANCE;
    }

    pub fn has(&self, grid: Grid, key: TileKey) -> bool {
        self.meshes
            .get(&grid.walker_key())
            .is_some_and(|mesh| mesh.has(key))
    }

    pub fn want(&mut self, grid: Grid, key: TileKey) {
        if self.wanted.len() < MOST_WANTED
            && !self.has(grid, key)
            && !self.wanted.contains(&(grid, key))
        {
            self.wanted.push_back((grid, key));
        }
    }

    /// Builds the tiles that are wanted, for as long as its allowance lasts. Says whether it built any.
    pub fn work(&mut self, solids: &Solids, cache: &NavCache) -> bool {
        let before = self.allowance;
        while self.allowance > 0
            && let Some((grid, key)) = self.wanted.pop_front()
        {
            if self
                .meshes
                .values()
                .map(|mesh| mesh.tiles().len())
                .sum::<usize>()
                >= MOST_TILES
            {
                self.meshes.clear();
            }
            self.allowance = self
                .allowance
                .saturating_sub(self.build(solids, cache, grid, key));
        }
        self.allowance < before
    }

    /// Gives what that cost.
    pub fn build(&mut self, solids: &Solids, cache: &NavCache, grid: Grid, key: TileKey) -> u32 {
        let tile = cache.tile(solids, grid, key);
        let (cost, mesh) = (tile.cost, self.meshes.entry(grid.walker_key()));
        Arc::make_mut(mesh.or_insert_with(|| NavMesh::new(grid).into())).set(key, Some(tile));
        cost
    }

    /// Drops the tiles that `change` may have altered.
    pub fn forget(&mut self, change: &Disturbance) {
        self.meshes.retain(|_, mesh| {
            let [low, high] = change.area;
            let margin = mesh.grid.influence() + mesh.grid.cell;
            let ([west, north], [east, south]) =
                (mesh.grid.key(low - margin), mesh.grid.key(high + margin));
            let altered = mesh.tiles().filter(|&([x, z], tile)| {
                (west..=east).contains(&x)
                    && (north..=south).contains(&z)
                    && tile.lowest < change.below
            });
            for key in Vec::from_iter(altered.map(|(key, _)| key)) {
                Arc::make_mut(mesh).set(key, None);
            }
            mesh.tiles().len() > 0
        });
    }

    /// Asks for the next tiles that a way of up to `longest` metres between two spots could cross: those
    /// nearest the line first, and then ring by ring.
    pub fn widen(&mut self, solids: &Solids, grid: Grid, ends: [Vec2; 2], longest: f32) {
        let (extent, side) = (solids.extent(), grid.side());
        // Beyond the last solid all is open, so one tile past it is enough to get round.
        let [west, north] = grid.key(level(extent.mins).min(ends[0]).min(ends[1]) - side);
        let [east, south] = grid.key(level(extent.maxs).max(ends[0]).max(ends[1]) + side);
        let is_within =
            |[x, z]: TileKey| (west..=east).contains(&x) && (north..=south).contains(&z);
        let mesh = self.meshes.get(&grid.walker_key());
        let built = mesh.map_or(0, |mesh| {
            mesh.tiles().filter(|(key, _)| is_within(*key)).count()
        });
        if built as i64 == i64::from(east - west + 1) * i64::from(south - north + 1) {
            return;
        }
        let detour = |key: TileKey| {
            let [low, high] = grid.area(key, 0.0);
            ends.iter()
                .map(|end| end.distance(end.clamp(low, high)))
                .sum::<f32>()
        };
        let (first, mut longest) = (grid.key(ends[0]), longest);
        let mut seen = FastSet::from_iter([first]);
        let mut frontier = BinaryHeap::from([Reverse((0, first))]);
        while let Some(Reverse((metres, key))) = frontier.pop()
            && f32::from_bits(metres) <= longest
            && self.wanted.len() < MOST_WANTED / 2
        {
            if !self.has(grid, key) {
                longest = longest.min(f32::from_bits(metres) + 2.0 * side);
                self.want(grid, key);
            }
            for next in SIDES.map(|[east, south]| [key[0] + east, key[1] + south]) {
                if is_within(next) && seen.insert(next) {
                    frontier.push(Reverse((detour(next).to_bits(), next)));
                }
            }
        }
    }

    /// About how many bytes it takes that an `earlier` one doesn't share.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        const ENTRY: usize = 48;
        const TILE: usize = 8 << 10;
        let unshared = self
            .meshes
            .iter()
            .map(|(walker, mesh)| match earlier.meshes.get(walker) {
                Some(old) if Arc::ptr_eq(old, mesh) => 0,
                old => {
                    let is_new = |key, digest| {
                        old.and_then(|old| old.tile(key))
                            .is_none_or(|tile| tile.digest != digest)
                    };
                    mesh.tiles()
                        .map(|(key, tile)| ENTRY + TILE * usize::from(is_new(key, tile.digest)))
                        .sum()
                }
            });
        unshared.sum()
    }
}
