//! Objects' solids as rapier's shapes, in a tree. The tree depends only on where they stand now, so
//! a run that is loaded meets them in the same order as one that was played.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use content::{Kind, Solid, SolidShape, stretch_along};
use glam::{Quat, Vec3};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::{
    Aabb, Collider, ColliderBuilder, ColliderSet, Pose, QueryFilter, QueryPipeline, RigidBodySet,
};

use super::solids::PlacedSolid;

pub(crate) const CYLINDER_SIDES: u8 = 16;
/// The `user_data` of a model's collider, which can be of any shape.
const MODELLED: u128 = 1;

/// A kind's address, and the bits of a scale.
type ShapeKey = (usize, [u32; 3]);
/// A shape's key, and the bits of a place and a yaw.
type ColliderKey = (ShapeKey, [u32; 4]);
/// The kind, held so that no other gets its address, and each of its solids with its turn and its place.
type Shapes = (Arc<Kind>, Vec<(ColliderBuilder, Quat, Vec3)>);

#[derive(Default)]
pub(crate) struct Colliders {
    pub set: ColliderSet,
    pub tree: Bvh,
    /// Always empty: queries ask for it, but nothing here is a rigid body.
    bodies: RigidBodySet,
    /// Like objects share them, and so do the next colliders, since finding a hull is most of the work.
    shapes: BTreeMap<ShapeKey, Arc<Shapes>>,
    /// Each object, and where its solids begin in `boxes`.
    stands: Vec<(ColliderKey, usize)>,
    boxes: Vec<Aabb>,
}

fn stand(object: &PlacedSolid) -> ColliderKey {
    let scale = object.scale.to_array().map(f32::to_bits);
    let place = object.at.extend(object.yaw).to_array().map(f32::to_bits);
    ((Arc::as_ptr(object.kind).addr(), scale), place)
}

impl Colliders {
    /// Those of `objects`: these very ones if none has changed, as when only water has risen.
    pub fn renewed(self: &Arc<Self>, objects: &[PlacedSolid]) -> Arc<Self> {
        if objects
            .iter()
            .map(stand)
            .eq(self.stands.iter().map(|(stand, _)| *stand))
        {
            return self.clone();
        }
        let mut new = Self {
            set: ColliderSet::with_capacity(self.set.len()),
            ..Self::default()
        };
        for (place, object) in objects.iter().enumerate() {
            let (stand @ (mould, _), kind, scale) = (stand(object), object.kind, object.scale);
            let make = || {
                let shapes = kind.solids.iter().filter_map(|solid| {
                    collider(solid, scale).map(|(shape, turn)| (shape, turn, solid.at.0 * scale))
                });
                Arc::new((kind.clone(), shapes.collect()))
            };
            let known = || self.shapes.get(&mould).cloned().unwrap_or_else(make);
            let shapes = &new.shapes.entry(mould).or_insert_with(known).1;
            let unmoved = self.stands.get(place).filter(|(old, _)| *old == stand);
            new.stands.push((stand, new.boxes.len()));
            let facing = Quat::from_rotation_y(object.yaw.to_radians());
            for (count, (shape, turn, within)) in shapes.iter().enumerate() {
                let pose = Pose::from_parts(object.at + facing * *within, facing * *turn);
                let solid = shape.clone().position(pose).build();
                let known = unmoved.map(|(_, first)| self.boxes[first + count]);
                new.boxes
                    .push(known.unwrap_or_else(|| solid.compute_aabb()));
                new.set.insert(solid);
            }
        }
        new.tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &new.boxes);
        Arc::new(new)
    }

    pub fn queries(&self) -> QueryPipeline<'_> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.set,
            filter: QueryFilter::default(),
        }
    }
}

/// Whether its sides are all plumb, so that it has one outline at every height.
pub(crate) fn is_upright(solid: &Collider) -> bool {
    let turn = solid.position().rotation;
    turn.x == 0.0 && turn.z == 0.0 && solid.user_data != MODELLED
}

/// `solid` in an object of this `scale`, and its turn within that. `None` if it encloses nothing.
fn collider(solid: &Solid, scale: Vec3) -> Option<(ColliderBuilder, Quat)> {
    let turn = solid.turn.rotation();
    let stretch = stretch_along(turn, scale) * solid.scale.0;
    let cuboid = |half: Vec3| ColliderBuilder::cuboid(half.x, half.y, half.z);
    let shape = match &solid.shape {
        SolidShape::Model(_) => return None,
        SolidShape::Built(built) => {
            let points: Vec<_> = built
                .points
                .iter()
                .map(|&point| turn * (point * solid.scale.0) * scale)
                .collect();
            let shape = match built.triangles.is_empty() {
                true => ColliderBuilder::convex_hull(&points)?,
                false => ColliderBuilder::trimesh(points, built.triangles.clone()).ok()?,
            };
            return Some((shape.user_data(MODELLED), Quat::IDENTITY));
        }
        SolidShape::Box(x, y, z) => cuboid(Vec3::new(x.0, y.0, z.0) * stretch / 2.0),
        // A prism, because a true cylinder can't be stretched into an oval.
        SolidShape::Cylinder(radius, height) => {
            let half = Vec3::new(radius.0, height.0 / 2.0, radius.0) * stretch;
            let corners = (0..CYLINDER_SIDES).flat_map(|side| {
                let (sin, cos) = libm::sincosf(TAU * f32::from(side) / f32::from(CYLINDER_SIDES));
                [-1.0, 1.0].map(|end| Vec3::new(cos, end, sin) * half)
            });
            // One squashed too flat to have a hull is as good as a box.
            ColliderBuilder::convex_hull(&corners.collect::<Vec<_>>())
                .unwrap_or_else(|| cuboid(half))
        }
    };
    Some((shape, turn))
}
