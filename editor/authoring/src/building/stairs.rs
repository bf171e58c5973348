//! Stairs or a ramp from one height to another, with a well cut in any floor that they pass through.

use content::{Problem, Role};
use glam::Vec3;
use sim::{heading, level, yaw_of};

use super::plan::Plan;
use super::slab::{SLIVER, Slab};
use crate::edits::Sketch;
use crate::workbench::Workbench;

/// The fewest metres along the ground for each that stairs rise, and that a ramp does.
const STAIRS_RUN: f32 = 1.25;
const RAMP_RUN: f32 = 1.5;
/// Metres. Places that differ by less are level.
const LEVEL: f32 = 0.3;

impl Workbench {
    /// Between two places on floors, in either order. If those are level, it climbs from the first to the floor over the
    /// second, or with none there, by half its length. `snap` puts its yaw on the grid.
    pub fn plan_stairs(
        &self,
        (from, to): (Vec3, Vec3),
        (is_ramp, width): (bool, f32),
        snap: impl Fn(f32) -> f32,
    ) -> Result<Plan, Problem> {
        let piece = match is_ramp {
            true => self.piece("a ramp", |role| role == Role::Ramp)?,
            false => self.piece("stairs", |role| role == Role::Stairs)?,
        };
        if level(to - from).length() < 0.5 {
            return Err(Problem::warning("these stairs have no length")
                .help("drag from the foot of the climb to its top"));
        }
        let (low, high) = match to.y - from.y {
            LEVEL.. => (from, to),
            rise if rise <= -LEVEL => (to, from),
            _ => (
                from,
                to.with_y(
                    self.floor_over(to)
                        .unwrap_or(from.y + level(to - from).length() / 2.0),
                ),
            ),
        };
        let (yaw, rise) = (snap(yaw_of(level(high - low))), high.y - low.y);
        let ahead = Vec3::new(heading(yaw).x, 0.0, heading(yaw).y);
        let run = (high - low)
            .dot(ahead)
            .max(rise * if is_ramp { RAMP_RUN } else { STAIRS_RUN });
        let (at, size) = (
            high.with_y(low.y) - ahead * run / 2.0,
            Vec3::new(width, rise, run),
        );
        let mut plan = Plan::default();
        let floors = self.pieces_around(level(at), run + width, |role| role == Role::Floor);
        for floor in
            floors.filter(|floor| floor.at.y > low.y + LEVEL && floor.at.y < high.y + SLIVER)
        {
            plan.cut_out(floor, Slab::standing(at, yaw, size), &[0, 2])?;
        }
        plan.added.push(Sketch {
            at,
            yaw,
            size,
            ..piece
        });
        Ok(plan)
    }

    /// The height of the top of the lowest floor that is over a place, or whose edge is.
    fn floor_over(&self, place: Vec3) -> Option<f32> {
        let floors = self.pieces_around(level(place), 0.0, |role| role == Role::Floor);
        let over = floors.filter(|floor| floor.at.y > place.y + LEVEL);
        over.map(|floor| floor.at.y + floor.size.y).reduce(f32::min)
    }
}
