//! A grid over the ground that finds the bodies near a point.

use std::collections::BTreeSet;

use glam::Vec2;

use super::World;
use super::object::{Object, ObjectId};

const CELL_METRES: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct SpatialGrid(BTreeSet<([i32; 2], ObjectId)>);

fn cell(at: Vec2) -> [i32; 2] {
    // Rounding towards zero is far quicker than down, and only makes the middle cells wider.
    (at / CELL_METRES).to_array().map(|axis| axis as i32)
}

impl SpatialGrid {
    pub fn insert(&mut self, id: ObjectId, at: Vec2) {
        self.0.insert((cell(at), id));
    }

    pub fn remove(&mut self, id: ObjectId, at: Vec2) {
        self.0.remove(&(cell(at), id));
    }

    pub fn relocate(&mut self, id: ObjectId, from: Vec2, to: Vec2) {
        if cell(from) != cell(to) {
            self.remove(id, from);
            self.insert(id, to);
        }
    }

    /// Every body within `radius`, and some that are a little farther. It jumps over empty
    /// columns, and says how many it did look in.
    pub fn around(&self, centre: Vec2, radius: f32) -> (Vec<ObjectId>, usize) {
        let ([west, north], [east, south]) = (cell(centre - radius), cell(centre + radius));
        let (mut found, mut columns) = (Vec::new(), 0);
        let mut from = Some(west);
        while let Some(start) = from
            && let Some(&([column, _], _)) = self.0.range(([start, north], ObjectId(0))..).next()
            && column <= east
        {
            let cells = ([column, north], ObjectId(0))..=([column, south], ObjectId(u32::MAX));
            found.extend(self.0.range(cells).map(|&(_, id)| id));
            (from, columns) = (column.checked_add(1), columns + 1);
        }
        (found, columns)
    }
}

/// How many more bodies this tick's hits, triggers and projectiles can look at. Past it they meet
/// nothing, so that no mod's data, such as a crowd that each reach the whole room, stalls the game.
pub(crate) struct QueryBudget(usize);

impl Default for QueryBudget {
    fn default() -> Self {
        Self(500_000)
    }
}

impl QueryBudget {
    /// Whether any was left.
    pub fn spend(&mut self, cost: usize) -> bool {
        let left = self.0;
        self.0 = left.saturating_sub(cost);
        left > 0
    }

    pub fn near<'a>(
        &mut self,
        world: &'a World,
        centre: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = &'a Object> + use<'a> {
        let found = (self.0 > 0).then(|| {
            let (bodies, cost) = world.near_at_a_cost(centre, radius);
            self.0 = self.0.saturating_sub(cost);
            bodies
        });
        found.into_iter().flatten()
    }
}
