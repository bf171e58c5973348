//! The volumes that stop bodies and cameras. The ground, at height 0, is not among them.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use content::{Kind, Solid, SolidShape, stretch_along};
use glam::{Quat, Vec2, Vec3};

use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::{DefaultQueryDispatcher, ShapeCastOptions};
use rapier3d::prelude::{
    Aabb, Ball, Collider, ColliderBuilder, ColliderSet, Pose, QueryFilter, QueryPipeline,
    RigidBodySet, Shape,
};

use crate::compass::{heading, level};

const CYLINDER_SIDES: u8 = 16;
/// The `user_data` of a model's collider, which can be of any shape.
const MODELLED: u128 = 1;

#[derive(Default)]
pub struct Solids {
    colliders: ColliderSet,
    tree: Bvh,
    /// Always empty: queries ask for it, but nothing here is a rigid body.
    bodies: RigidBodySet,
}

impl Solids {
    /// From each object's kind, foot, yaw and scale.
    pub fn of<'a>(objects: impl IntoIterator<Item = (&'a Kind, Vec3, f32, Vec3)>) -> Self {
        let mut solids = Self::default();
        // Like objects share their shapes, since finding a hull is most of the work.
        let mut shapes = BTreeMap::new();
        for (kind, at, yaw, scale) in objects {
            let facing = Quat::from_rotation_y(yaw.to_radians());
            for solid in &kind.solids {
                let key = (
                    std::ptr::from_ref(solid),
                    scale.to_array().map(f32::to_bits),
                );
                let shape = shapes.entry(key).or_insert_with(|| collider(solid, scale));
                if let Some((shape, turn)) = shape.clone() {
                    let pose = Pose::from_parts(at + facing * (solid.at.0 * scale), facing * turn);
                    solids.colliders.insert(shape.position(pose));
                }
            }
        }
        let colliders = solids.colliders.iter();
        let boxes: Vec<_> = colliders.map(|(_, solid)| solid.compute_aabb()).collect();
        solids.tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        solids
    }

    /// How far a ball can go along a unit `direction`, up to `most`, before it touches a solid.
    pub fn clearance(&self, from: Vec3, direction: Vec3, radius: f32, most: f32) -> f32 {
        self.cast(
            &Ball::new(radius),
            Pose::from_translation(from),
            direction,
            most,
            false,
        )
    }

    /// The same, but a ball that begins in a solid goes nowhere.
    pub fn reach(&self, from: Vec3, direction: Vec3, radius: f32, most: f32) -> f32 {
        self.cast(
            &Ball::new(radius),
            Pose::from_translation(from),
            direction,
            most,
            true,
        )
    }

    pub(crate) fn cast(
        &self,
        shape: &dyn Shape,
        from: Pose,
        direction: Vec3,
        most: f32,
        stop_at_penetration: bool,
    ) -> f32 {
        if most <= 0.0 {
            return 0.0;
        }
        let options = ShapeCastOptions {
            max_time_of_impact: most,
            stop_at_penetration,
            ..ShapeCastOptions::default()
        };
        let hit = self.queries().cast_shape(&from, direction, shape, options);
        hit.map_or(most, |(_, hit)| hit.time_of_impact)
    }

    /// Those whose own boxes meet `bounds`.
    pub(crate) fn within<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = &'a Collider> {
        let found = self.tree.intersect_aabb(bounds);
        found.filter_map(|index| Some(self.colliders.get_unknown_gen(index)?.0))
    }

    pub fn count(&self) -> usize {
        self.colliders.len()
    }

    /// Each one as seen from above: the x and z of its corners, and the height of its top.
    pub fn outlines(&self) -> impl Iterator<Item = (Vec<Vec2>, f32)> {
        self.colliders.iter().filter_map(|(_, solid)| {
            let shape = solid.shape().as_support_map()?;
            // Off the axes, so that no way is square on to a face.
            let ways = (0..2 * CYLINDER_SIDES)
                .map(|way| heading(1.0 + f32::from(way) * 180.0 / f32::from(CYLINDER_SIDES)));
            let corners = ways.map(|way| {
                level(shape.support_point(solid.position(), Vec3::new(way.x, 0.0, way.y)))
            });
            let mut corners: Vec<_> = corners.collect();
            corners.dedup();
            Some((corners, solid.compute_aabb().maxs.y))
        })
    }

    /// The box around them all.
    pub(crate) fn extent(&self) -> Aabb {
        self.tree.root_aabb()
    }

    pub(crate) fn queries(&self) -> QueryPipeline<'_> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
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
