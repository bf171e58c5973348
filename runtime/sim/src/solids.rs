//! The volumes that stop bodies and cameras, with the land and the water. The level ground, at
//! height 0, is not among them.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use std::sync::Arc;

use content::{Kind, Placement, Props, Solid, SolidShape, limits, stretch_along};
use glam::{Quat, Vec2, Vec3};

use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::{DefaultQueryDispatcher, ShapeCastOptions};
use rapier3d::prelude::{
    Aabb, Ball, Collider, ColliderBuilder, ColliderSet, Pose, QueryFilter, QueryPipeline,
    RigidBodySet, Shape,
};

use crate::compass::{heading, level};
use crate::land::{Land, Plot};
use crate::object::Object;
use crate::water::Pool;

const CYLINDER_SIDES: u8 = 16;
/// The `user_data` of a model's collider, which can be of any shape.
const MODELLED: u128 = 1;

/// An object, as far as the space that it takes depends on it.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub kind: &'a Arc<Kind>,
    /// The middle of its foot.
    pub at: Vec3,
    pub yaw: f32,
    pub scale: Vec3,
    pub props: &'a Props,
}

impl Standing<'_> {
    pub fn size(&self) -> Vec3 {
        self.scale * self.kind.size.0
    }

    /// A place in its own axes, from the middle of its foot.
    pub fn own(&self, at: Vec3) -> Vec3 {
        Quat::from_rotation_y(-self.yaw.to_radians()) * (at - self.at)
    }

    /// The place in its box that is nearest to `at`.
    pub fn nearest(&self, at: Vec3) -> Vec3 {
        let half = self.size() / 2.0;
        let own = self
            .own(at)
            .clamp((-half).with_y(0.0), half.with_y(2.0 * half.y));
        self.at + Quat::from_rotation_y(self.yaw.to_radians()) * own
    }
}

impl<'a> From<&'a Placement> for Standing<'a> {
    fn from(
        Placement {
            kind,
            at,
            yaw,
            scale,
            props,
            ..
        }: &'a Placement,
    ) -> Self {
        Self {
            kind,
            at: *at,
            yaw: *yaw,
            scale: *scale,
            props,
        }
    }
}

impl<'a> From<&'a Object> for Standing<'a> {
    fn from(
        Object {
            kind,
            at,
            yaw,
            scale,
            props,
            ..
        }: &'a Object,
    ) -> Self {
        Self {
            kind,
            at: *at,
            yaw: *yaw,
            scale: *scale,
            props,
        }
    }
}

/// By a kind's address and the bits of a scale: the kind, held so that no other gets its address,
/// and each of its solids with its turn and its place.
type Shapes = BTreeMap<(usize, [u32; 3]), Arc<(Arc<Kind>, Vec<(ColliderBuilder, Quat, Vec3)>)>>;

#[derive(Default)]
pub struct Solids {
    colliders: ColliderSet,
    tree: Bvh,
    /// Always empty: queries ask for it, but nothing here is a rigid body.
    bodies: RigidBodySet,
    pub(crate) lands: Vec<Land>,
    pub(crate) pools: Vec<Pool>,
    /// Like objects share them, and so do the next solids, since finding a hull is most of the work.
    shapes: Shapes,
}

impl Solids {
    pub fn of<'a>(objects: impl IntoIterator<Item = impl Into<Standing<'a>>>) -> Self {
        Self::default().renewed(objects)
    }

    /// The same, and quicker if they are much the same objects as these.
    #[must_use]
    pub fn renewed<'a>(&self, objects: impl IntoIterator<Item = impl Into<Standing<'a>>>) -> Self {
        let mut solids = Self::default();
        for object in objects.into_iter().map(Into::into) {
            let Standing {
                kind,
                at,
                yaw,
                scale,
                ..
            } = object;
            solids
                .lands
                .extend(Land::of(&object).filter(|_| solids.lands.len() < limits::TERRAINS));
            solids
                .pools
                .extend(Pool::of(&object).filter(|_| solids.pools.len() < limits::WATERS));
            if kind.solids.is_empty() {
                continue;
            }
            let key = (Arc::as_ptr(kind).addr(), scale.to_array().map(f32::to_bits));
            let make = || {
                let shapes = kind.solids.iter().filter_map(|solid| {
                    collider(solid, scale).map(|(shape, turn)| (shape, turn, solid.at.0 * scale))
                });
                Arc::new((kind.clone(), shapes.collect()))
            };
            let made = solids
                .shapes
                .entry(key)
                .or_insert_with(|| self.shapes.get(&key).cloned().unwrap_or_else(make));
            let facing = Quat::from_rotation_y(yaw.to_radians());
            for (shape, turn, within) in &made.1 {
                solids.colliders.insert(
                    shape
                        .clone()
                        .position(Pose::from_parts(at + facing * *within, facing * *turn)),
                );
            }
        }
        let colliders = solids.colliders.iter();
        let boxes: Vec<_> = colliders.map(|(_, solid)| solid.compute_aabb()).collect();
        solids.tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        solids
    }

    /// How far a ball can go along a unit `direction`, up to `most`, before it touches a solid or terrain.
    pub fn clearance(&self, from: Vec3, direction: Vec3, radius: f32, most: f32) -> f32 {
        self.cast_ball(from, direction, radius, most, false)
    }

    /// The same, but a ball that begins in a solid goes nowhere.
    pub fn reach(&self, from: Vec3, direction: Vec3, radius: f32, most: f32) -> f32 {
        self.cast_ball(from, direction, radius, most, true)
    }

    fn cast_ball(&self, from: Vec3, way: Vec3, radius: f32, most: f32, stops_within: bool) -> f32 {
        let most = self.cast(
            &Ball::new(radius),
            Pose::from_translation(from),
            way,
            most,
            stops_within,
        );
        self.lands.iter().fold(most, |most, land| {
            land.cast(from, way, radius, most, stops_within)
        })
    }

    /// Against the colliders alone.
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

    /// The box around them all, and as seen from above round the land and the water.
    pub(crate) fn extent(&self) -> Aabb {
        let mut extent = self.tree.root_aabb();
        let plots = self
            .lands
            .iter()
            .map(|land| land.plot)
            .chain(self.pools.iter().map(|pool| pool.plot));
        plots
            .flat_map(Plot::bounds)
            .for_each(|corner| extent.take_point(Vec3::new(corner.x, 0.0, corner.y)));
        extent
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
