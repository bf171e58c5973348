//! Laying floors and roofs, which never overlap others and leave stairs open.

use content::{Problem, Role};
use glam::Vec3;
use sim::level;

use super::plan::Plan;
use super::slab::{SLIVER, Slab, are_square, turn};
use crate::edits::Sketch;
use crate::scene::SceneObject;
use crate::workbench::Workbench;

/// Past this many, a floor isn't cut round any more of what is there.
const MOST_PIECES: usize = 64;

impl Workbench {
    /// One like `piece` over the rectangle with these corners, at the height of the first.
    pub fn plan_rectangle(&self, piece: &Sketch, from: Vec3, to: Vec3) -> Result<Plan, Problem> {
        let (mut plan, area) = (
            Plan::default(),
            Slab::between(0.0, from, to.with_y(from.y + piece.size.y)),
        );
        if level(area.size()).min_element() < SLIVER {
            return Err(Problem::warning("this rectangle has no area")
                .help("drag from one corner to the opposite one"));
        }
        match piece.kind.editor.role {
            Some(Role::Floor) => self.lay_floor(&mut plan, piece, area),
            _ => plan.added.push(area.filled_with(piece)),
        }
        match plan.added.is_empty() {
            true => Err(Problem::warning("there is a floor here already")),
            false => Ok(plan),
        }
    }

    /// Adds pieces like `floor` that cover `area`, at its foot. What stood there goes up onto them.
    pub(super) fn lay_floor(&self, plan: &mut Plan, floor: &Sketch, area: Slab) {
        let area = area.spanning(1, area.low.y, area.low.y + floor.size.y);
        let (spot, metres) = (level(area.foot()), level(area.size()).length() / 2.0);
        let is_in_the_way = |thing: &&SceneObject| match thing.role() {
            Some(Role::Floor) => are_square(thing.yaw, area.yaw),
            _ => thing.at.y < area.low.y - SLIVER,
        };
        let others = self.pieces_around(spot, metres, |role| {
            matches!(role, Role::Floor | Role::Stairs | Role::Ramp)
        });
        let mut pieces = vec![area];
        for hole in others
            .filter(is_in_the_way)
            .map(|other| Slab::of(other).seen_from(area.yaw))
        {
            if pieces.len() < MOST_PIECES {
                pieces = pieces
                    .into_iter()
                    .flat_map(|piece| piece.without(hole, &[0, 2]))
                    .collect();
            }
        }
        for thing in self
            .scene()
            .around(spot, metres)
            .filter(|thing| can_be_lifted(thing))
        {
            let foot = turn(-area.yaw) * thing.at + Vec3::Y * 0.001;
            let is_buried = pieces
                .iter()
                .any(|piece| foot.clamp(piece.low, piece.high) == foot);
            if is_buried
                && plan
                    .lifted
                    .iter()
                    .all(|(target, _)| *target != thing.target)
            {
                plan.lifted.push((thing.target, area.high.y - thing.at.y));
            }
        }
        plan.added
            .extend(pieces.into_iter().map(|piece| piece.filled_with(floor)));
    }
}

fn can_be_lifted(thing: &SceneObject) -> bool {
    let is_landscape = (thing.placement.iter())
        .any(|placed| placed.kind.terrain.is_some() || placed.kind.water.is_some());
    thing.target.part.is_none() && thing.role().is_none() && !is_landscape
}
