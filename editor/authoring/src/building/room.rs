//! A room from a rectangle: its floor, its walls and its roof.

use content::{Problem, Role};
use glam::Vec3;
use sim::level;

use super::is_a_wall;
use super::plan::Plan;
use super::slab::{Slab, are_square};
use crate::edits::Sketch;
use crate::workbench::Workbench;

/// How a room or a corridor is enclosed.
#[derive(Clone, Copy, Debug)]
pub struct Shell {
    /// Of its walls, in metres.
    pub height: f32,
    pub has_roof: bool,
}

impl Default for Shell {
    fn default() -> Self {
        Self {
            height: 4.0,
            has_roof: false,
        }
    }
}

impl Workbench {
    pub(super) fn wall_and_floor(&self) -> Result<[Sketch; 2], Problem> {
        Ok([
            self.piece("a wall", |role| role == Role::Wall)?,
            self.piece("a floor", |role| role == Role::Floor)?,
        ])
    }

    /// The middles of its walls run round the rectangle with these corners, at the height of the first.
    pub fn plan_room(&self, from: Vec3, to: Vec3, shell: Shell) -> Result<Plan, Problem> {
        let [wall, floor] = self.wall_and_floor()?;
        let (area, half) = (
            Slab::between(0.0, from, to.with_y(from.y + shell.height)),
            wall.size.z / 2.0,
        );
        if level(area.size()).min_element() < 4.0 * half {
            return Err(Problem::warning("this room is too narrow to stand in")
                .help("drag from one corner to the opposite one"));
        }
        let mut plan = Plan::default();
        self.cover(&mut plan, &floor, area, shell);
        let Slab { low, high, .. } = area;
        for z in [low.z, high.z] {
            self.raise_wall(
                &mut plan,
                &wall,
                area.spanning(0, low.x - half, high.x + half)
                    .spanning(2, z - half, z + half),
            );
        }
        for x in [low.x, high.x] {
            self.raise_wall(
                &mut plan,
                &wall,
                area.spanning(0, x - half, x + half)
                    .spanning(2, low.z + half, high.z - half),
            );
        }
        Ok(plan)
    }

    /// Lays a floor under `area`, and any roof on top of it.
    pub(super) fn cover(&self, plan: &mut Plan, floor: &Sketch, area: Slab, shell: Shell) {
        self.lay_floor(plan, floor, area);
        if shell.has_roof {
            let roof = Sketch {
                called: Some("roof"),
                ..floor.clone()
            };
            self.lay_floor(plan, &roof, area.spanning(1, area.high.y, area.high.y));
        }
    }

    /// Adds pieces like `wall` that fill `space`, less what walls fill already, so that two rooms share the one between them.
    pub(super) fn raise_wall(&self, plan: &mut Plan, wall: &Sketch, space: Slab) {
        let space = space.lengthwise();
        let others = self.pieces_around(level(space.foot()), space.size().x / 2.0, is_a_wall);
        let others = others
            .filter(|other| are_square(other.yaw, space.yaw))
            .map(|other| Slab::of(other).seen_from(space.yaw));
        let mut pieces = vec![space];
        for other in others.filter(|other| (other.low.z..other.high.z).contains(&space.middle().z))
        {
            pieces = pieces
                .into_iter()
                .flat_map(|piece| piece.without(other, &[0, 1]))
                .collect();
        }
        plan.added
            .extend(pieces.into_iter().map(|piece| piece.filled_with(wall)));
    }
}
