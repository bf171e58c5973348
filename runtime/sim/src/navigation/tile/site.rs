//! All that one tile is built from.

use glam::{Vec2, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Collider};

use super::grid::{Grid, TileKey};
use crate::collision::shapes::shape_hash;
use crate::collision::solids::Solids;
use crate::collision::walker::Walker;

pub struct Site<'a> {
    pub grid: Grid,
    pub key: TileKey,
    pub solids: &'a Solids,
    /// Those in the tile or its border.
    pub colliders: Vec<&'a Collider>,
    /// Whether there is terrain or water in or near it.
    pub has_landscape: bool,
    /// No ground in or near it is lower.
    pub lowest: f32,
    /// Equal for two sites only if they give the same tile.
    pub digest: u128,
}

/// All heights over an area.
pub(super) fn column([low, high]: [Vec2; 2]) -> Aabb {
    Aabb::new(Vec3::new(low.x, 0.0, low.y), Vec3::new(high.x, 1e6, high.y))
}

impl<'a> Site<'a> {
    pub fn of(solids: &'a Solids, grid: Grid, key: TileKey) -> Self {
        let area = grid.area(key, grid.influence());
        let mut colliders: Vec<_> = solids.within(&column(area)).collect();
        let placed = colliders.iter().map(|solid| {
            let pose = solid.position();
            (shape_hash(solid), pose.translation, pose.rotation)
        });
        let (mut lands, mut lowest) = (Vec::new(), 0.0f32);
        for land in solids.lands().filter(|land| land.plot.meets(area)) {
            let (posts, covers) = land.posts_under(area);
            if covers {
                lowest = lowest.max(posts.iter().copied().fold(f32::MAX, f32::min));
            }
            lands.push((land.plot, land.heights.counts(), posts));
        }
        let pools = solids
            .pools()
            .filter(|pool| pool.plot.meets(area) && pool.surface > lowest);
        let pools: Vec<_> = pools.map(|pool| (pool.plot, pool.surface)).collect();
        let all = (
            grid.walker_key(),
            key,
            Vec::from_iter(placed),
            &lands,
            &pools,
        );
        let hash = blake3::hash(&postcard::to_stdvec(&all).expect("plain values can be written"));
        let digest = (hash.as_bytes().iter().take(16))
            .fold(0, |number, &byte| number << 8 | u128::from(byte));

        let bordered = column(grid.area(key, f32::from(grid.border()) * grid.cell));
        colliders.retain(|solid| solid.compute_aabb().intersects(&bordered));
        Self {
            grid,
            key,
            solids,
            colliders,
            has_landscape: !lands.is_empty() || !pools.is_empty(),
            lowest,
            digest,
        }
    }

    pub fn is_bare(&self) -> bool {
        self.colliders.is_empty() && !self.has_landscape
    }
}

impl Solids {
    /// The height of the ground at an x and z, or of `walker` afloat there if that is higher.
    pub(crate) fn surface(&self, walker: Walker, spot: Vec2) -> f32 {
        let ground = self.ground(spot).height;
        self.floating(walker, spot)
            .map_or(ground, |afloat| afloat.max(ground))
    }

    /// Where `walker` comes to rest if it is let go at a place.
    pub(crate) fn resting_place(&self, walker: Walker, at: Vec3) -> Vec3 {
        let spot = Vec2::new(at.x, at.z);
        at.with_y(self.floor_under(walker, at).max(self.surface(walker, spot)))
    }
}
