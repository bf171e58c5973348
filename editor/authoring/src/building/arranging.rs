//! Mirroring, aligning, distributing and arraying the selection, each by the boxes round what is drawn.

use content::Problem;
use glam::Vec3;

use super::slab::turn;
use crate::document::Target;
use crate::edits::Transform;
use crate::scene::SceneObject;
use crate::workbench::Workbench;

/// Of a box, along some axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Low,
    Middle,
    High,
}

/// The lowest and the highest corner.
type Bounds = (Vec3, Vec3);

fn joined(all: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    all.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
}

impl Side {
    fn of(self, (low, high): Bounds) -> Vec3 {
        match self {
            Self::Low => low,
            Self::Middle => low.midpoint(high),
            Self::High => high,
        }
    }
}

impl Workbench {
    fn selected_boxes(&self) -> Vec<(Target, Bounds)> {
        let bounds = |target| {
            joined(
                self.scene()
                    .things_of(target)
                    .flat_map(SceneObject::corners)
                    .map(|corner| (corner, corner)),
            )
        };
        let targets = self.document().distinct(&self.selection()).into_iter();
        targets
            .filter_map(|target| Some((target, bounds(target)?)))
            .collect()
    }

    /// The lowest and the highest corner of the box round all that is selected.
    pub fn selection_bounds(&self) -> Option<(Vec3, Vec3)> {
        joined(self.selected_boxes().into_iter().map(|(_, bounds)| bounds))
    }

    fn shift_each(
        &mut self,
        name: &str,
        axis: usize,
        shifts: impl Iterator<Item = (Target, f32)>,
    ) -> Result<(), Problem> {
        let mut shifts =
            shifts.map(|(target, metres)| (target, Transform::Move(Vec3::AXES[axis] * metres)));
        self.edit(name, |draft| {
            shifts.try_for_each(|(target, by)| draft.transform(&[target], by))
        })
    }

    /// Reflects their places and the ways that they face, across their middle. `axis` is 0 for X, or 2 for Z.
    pub fn mirror(&mut self, name: &str, axis: usize) -> Result<(), Problem> {
        let (boxes, Some(whole)) = (self.selected_boxes(), self.selection_bounds()) else {
            return Ok(());
        };
        self.edit(name, |draft| {
            for (target, bounds) in boxes {
                let (Some((at, _)), Some((yaw, tilt))) = (draft.pose(target), draft.turn(target))
                else {
                    continue;
                };
                let (new_yaw, middle) = (
                    if axis == 0 { -yaw } else { 180.0 - yaw },
                    Side::Middle.of(bounds),
                );
                let mut place = middle;
                place[axis] = 2.0 * Side::Middle.of(whole)[axis] - middle[axis];
                // An upright one's origin need not be under its middle. A tilted one is taken to be symmetrical.
                let mut offset = at - middle;
                match tilt == glam::Vec2::ZERO {
                    true => offset = turn(new_yaw - yaw) * offset,
                    false => offset[axis] = -offset[axis],
                }
                draft.set_place(target, place + offset, (new_yaw, tilt.with_y(-tilt.y)))?;
            }
            Ok(())
        })
    }

    /// Brings one side of each to that side of them all.
    pub fn align(&mut self, name: &str, axis: usize, side: Side) -> Result<(), Problem> {
        let line = self
            .selection_bounds()
            .map(|whole| side.of(whole))
            .unwrap_or_default();
        let shifts = self
            .selected_boxes()
            .into_iter()
            .map(|(target, bounds)| (target, (line - side.of(bounds))[axis]));
        self.shift_each(name, axis, shifts)
    }

    /// Spaces their middles evenly between the two outermost.
    pub fn distribute(&mut self, name: &str, axis: usize) -> Result<(), Problem> {
        let middles = self
            .selected_boxes()
            .into_iter()
            .map(|(target, bounds)| (target, Side::Middle.of(bounds)[axis]));
        let mut middles: Vec<_> = middles.collect();
        middles.sort_by(|a, b| a.1.total_cmp(&b.1));
        let [(_, first), .., (_, last)] = middles[..] else {
            return Ok(());
        };
        let step = (last - first) / (middles.len() - 1) as f32;
        let shifts = middles
            .into_iter()
            .enumerate()
            .map(|(place, (target, middle))| (target, first + step * place as f32 - middle));
        self.shift_each(name, axis, shifts)
    }

    /// Makes it `count` in all, each a `step` from the last, and selects them all.
    pub fn array(&mut self, name: &str, count: u16, step: Vec3) -> Result<(), Problem> {
        let originals = self.selection();
        let mut copies = Vec::new();
        self.edit(name, |draft| {
            (1..count).try_for_each(|place| {
                draft
                    .duplicate(&originals, step * f32::from(place))
                    .map(|made| copies.extend(made))
            })
        })?;
        self.add_to_selection(copies);
        Ok(())
    }
}
