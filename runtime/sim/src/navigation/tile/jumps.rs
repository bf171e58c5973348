//! Ways off the edge of the mesh: down a ledge, over a narrow gap, or up a bank. Each is found by
//! walking it, with the code that moves a crowd.

use glam::{Vec2, Vec3};

use super::outline::Wall;
use super::site::Site;
use super::{JUMP_COST, Jump, Polygon, Tile};
use crate::collision::character::Fall;
use crate::collision::solids::Solids;
use crate::collision::walker::{SKIN, Walker};
use crate::world::angles::level;

/// Cells between the places on an edge from which one is tried.
const SPACING: f32 = 14.0;
/// Of a whole jump, and the fewest that count as one.
const STEPS: u32 = 9;
const FEWEST_STEPS: u32 = 6;
/// Ticks of climbing out of the water.
const LONGEST_CLIMB: u32 = 120;
/// Metres: any fall is over in one step.
const ANY_DROP: f32 = 1e6;

pub fn find(tile: &mut Tile, site: &Site, walls: &[Wall]) {
    let Site { grid, solids, .. } = *site;
    for &Wall {
        polygon,
        ends: [first, last],
    } in walls
    {
        let (along, metres) = (last - first).normalize_and_length();
        let (out, count) = (-along.perp(), (metres / (SPACING * grid.cell)).ceil());
        let own = &tile.polygons[polygon as usize];
        for place in 0..count as u32 {
            let spot = first + along * metres * (place as f32 + 0.5) / count;
            let start = own.floor_at(solids, grid.walker, spot - out * grid.cell);
            tile.cost = tile.cost.saturating_add(JUMP_COST);
            if let Some(to) = walk_off(
                solids,
                grid.walker,
                start,
                out * (grid.jump() + grid.cell) / STEPS as f32,
            ) {
                tile.jumps.push(Jump {
                    polygon,
                    from: Vec3::new(spot.x, start.y, spot.y),
                    to,
                    ground: solids.surface(grid.walker, level(to)),
                });
            }
        }
    }
}

fn walk_off(solids: &Solids, walker: Walker, mut at: Vec3, stride: Vec2) -> Option<Vec3> {
    if !solids.fits(walker, at) {
        return None;
    }
    let (mut steps, mut climbed) = (0, 0);
    while steps < STEPS && climbed < LONGEST_CLIMB {
        let to = solids
            .depenetrate(walker, at, stride, Fall::of(ANY_DROP))
            .0
            .at;
        let ground = solids.ground(level(to));
        if level(to) == level(at) && to.y > at.y {
            climbed += 1;
        } else if (level(to - at) - stride).length() > 0.3 * stride.length()
            || ground.is_steep() && to.y <= ground.height + SKIN
        {
            break;
        } else {
            steps += 1;
        }
        at = to;
    }
    (steps >= FEWEST_STEPS).then_some(at)
}

impl Polygon {
    /// Where `walker` stands at an x and z of it.
    pub fn floor_at(&self, solids: &Solids, walker: Walker, spot: Vec2) -> Vec3 {
        let over = (self.heights).map_or_else(|| solids.surface(walker, spot), |[_, high]| high);
        solids.resting_place(walker, Vec3::new(spot.x, over, spot.y))
    }
}
