//! How the ground is cut into tiles and cells for bodies of one size.

use glam::Vec2;

use crate::collision::walker::Walker;

/// Along each side of a tile.
pub const TILE_CELLS: u16 = 64;
/// Metres. Finer cells cost more than they show, and coarser ones turn slopes into steps.
const FINEST: f32 = 0.1;
const COARSEST: f32 = 0.2;

/// How many tiles east and south of the origin.
pub type TileKey = [i32; 2];
/// The bits of a walker's radius, height and step, and whether it swims.
pub type WalkerKey = ([u32; 3], bool);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub walker: Walker,
    /// Metres along each side of a cell.
    pub cell: f32,
    /// The cells that are kept clear along every wall and ledge.
    pub erosion: u16,
}

impl Grid {
    /// The middle of the nearest cell that is left lies a radius from the wall.
    pub fn of(walker: Walker) -> Self {
        let erosion = (walker.radius / COARSEST - 0.5).ceil().clamp(2.0, 10.0);
        let cell = (walker.radius / (erosion + 0.5)).max(FINEST);
        let erosion = (walker.radius / cell - 0.51).ceil().max(1.0) as u16;
        Self {
            walker,
            cell,
            erosion,
        }
    }

    pub fn walker_key(self) -> WalkerKey {
        let Walker {
            radius,
            height,
            step,
            swims,
        } = self.walker;
        ([radius, height, step].map(f32::to_bits), swims)
    }

    /// Metres along each side of a tile.
    pub fn side(self) -> f32 {
        self.cell * f32::from(TILE_CELLS)
    }

    /// The cells of its neighbours that a tile is built with, so that their edges agree.
    pub fn border(self) -> u16 {
        self.erosion + 2
    }

    /// Metres between the mesh and a wall, at the least.
    pub fn clearance(self) -> f32 {
        self.cell * (f32::from(self.erosion) + 0.5)
    }

    /// Metres from the mesh's edge over a ledge, to where a body has well and truly left it.
    pub fn jump(self) -> f32 {
        4.0 * self.clearance() + 0.2
    }

    /// Metres from a tile within which solids can change it.
    pub fn influence(self) -> f32 {
        self.jump() + 4.0 * self.walker.ring().max(self.clearance())
    }

    pub fn key(self, spot: Vec2) -> TileKey {
        (spot / self.side()).floor().as_ivec2().to_array()
    }

    /// The lowest and highest x and z within `margin` metres of a tile.
    pub fn area(self, [x, z]: TileKey, margin: f32) -> [Vec2; 2] {
        let corner = Vec2::new(x as f32, z as f32) * self.side();
        [corner - margin, corner + self.side() + margin]
    }

    /// The tiles within `margin` metres of the area between these corners.
    pub fn keys_around(
        self,
        [low, high]: [Vec2; 2],
        margin: f32,
    ) -> impl Iterator<Item = TileKey> + Clone {
        let ([west, north], [east, south]) = (self.key(low - margin), self.key(high + margin));
        (north..=south).flat_map(move |z| (west..=east).map(move |x| [x, z]))
    }
}
