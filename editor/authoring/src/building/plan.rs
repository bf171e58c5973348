//! A change to a room's structure, worked out before it is made.

use content::Problem;
use glam::Vec3;

use super::slab::Slab;
use crate::document::{Draft, Target};
use crate::edits::{Sketch, Transform};
use crate::scene::SceneObject;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub added: Vec<Sketch>,
    /// Objects that are cut, each with the pieces that are left of it.
    pub(super) cut: Vec<(Target, Vec<Slab>)>,
    /// Objects that go up onto a new floor, each by so many metres.
    pub(super) lifted: Vec<(Target, f32)>,
}

impl Plan {
    /// Takes `hole` out of `thing`, along these axes of its own.
    pub(super) fn cut_out(
        &mut self,
        thing: &SceneObject,
        hole: Slab,
        axes: &[usize],
    ) -> Result<(), Problem> {
        let (whole, hole) = (Slab::of(thing), hole.seen_from(thing.yaw));
        if !whole.overlaps(hole) {
            return Ok(());
        } else if thing.target.part.is_some() {
            return Err(
                Problem::warning("this would cut a part of a prefab, in every copy of it")
                    .help("unlink that copy first"),
            );
        }
        if self.cut.iter().all(|(target, _)| *target != thing.target) {
            self.cut.push((thing.target, vec![whole]));
        }
        for (_, pieces) in self
            .cut
            .iter_mut()
            .filter(|(target, _)| *target == thing.target)
        {
            *pieces = pieces
                .iter()
                .flat_map(|piece| piece.without(hole, axes))
                .collect();
        }
        Ok(())
    }
}

impl Draft<'_> {
    /// Gives the objects that it adds. The first piece of one that is cut keeps its line and its id.
    pub fn build(&mut self, plan: &Plan) -> Result<Vec<Target>, Problem> {
        for (target, pieces) in &plan.cut {
            let mut targets = vec![*target];
            for _ in 1..pieces.len() {
                targets.extend(self.duplicate(&[*target], Vec3::ZERO)?);
            }
            for (target, piece) in targets.into_iter().zip(pieces) {
                self.set_pose(target, piece.foot(), piece.yaw)?;
                self.set_size(target, Some(piece.size().map(crate::text::notation::tidy)))?;
            }
            if pieces.is_empty() {
                self.delete(&[*target])?;
            }
        }
        for &(target, metres) in &plan.lifted {
            self.transform(&[target], Transform::Move(Vec3::Y * metres))?;
        }
        plan.added.iter().map(|sketch| self.place(sketch)).collect()
    }
}
