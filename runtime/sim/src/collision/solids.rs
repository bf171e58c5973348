//! The volumes that stop bodies and cameras, with the land and the water. The level ground, at
//! height 0, is not among them.

use std::sync::Arc;

use content::{Kind, Placement, Props, limits};
use glam::{Quat, Vec2, Vec3};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Aabb, Ball, Collider, Pose, QueryPipeline, Shape};

use super::colliders::{CYLINDER_SIDES, Colliders};
use super::terrain::{Footprint, Land};
use super::water::Pool;
use crate::world::angles::{heading, level};
use crate::world::object::Object;

/// An object, as far as the space that it takes depends on it.
#[derive(Clone, Copy)]
pub struct PlacedSolid<'a> {
    pub kind: &'a Arc<Kind>,
    /// The middle of its foot.
    pub at: Vec3,
    pub yaw: f32,
    pub scale: Vec3,
    pub props: &'a Props,
}

impl PlacedSolid<'_> {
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

impl<'a> From<&'a Placement> for PlacedSolid<'a> {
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

impl<'a> From<&'a Object> for PlacedSolid<'a> {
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

#[derive(Default)]
pub struct Solids {
    colliders: Arc<Colliders>,
    pub(crate) lands: Vec<Land>,
    pub(crate) pools: Vec<Pool>,
}

impl Solids {
    pub fn of<'a>(objects: impl IntoIterator<Item = impl Into<PlacedSolid<'a>>>) -> Self {
        Self::default().renewed(objects)
    }

    /// The same, and quicker if they are much the same objects as these.
    #[must_use]
    pub fn renewed<'a>(
        &self,
        objects: impl IntoIterator<Item = impl Into<PlacedSolid<'a>>>,
    ) -> Self {
        let (mut lands, mut pools, mut solid) = (Vec::new(), Vec::new(), Vec::new());
        for object in objects.into_iter().map(Into::into) {
            lands.extend(Land::of(&object).filter(|_| lands.len() < limits::TERRAINS));
            pools.extend(Pool::of(&object).filter(|_| pools.len() < limits::WATERS));
            solid.extend(Some(object).filter(|object| !object.kind.solids.is_empty()));
        }
        Self {
            colliders: self.colliders.renewed(&solid),
            lands,
            pools,
        }
    }

    /// How far a ball can go along a unit `direction`, up to `most`, before it touches a solid or terrain.
    pub fn clearance(&self, from: Vec3, direction: Vec3, radius: f32, most: f32) -> f32 {
        self.cast_ball(from, direction, radius, most, false)
    }

    /// As `clearance`, but a ball that begins in a solid goes nowhere.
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

    /// The solids whose own boxes meet `bounds`.
    pub(crate) fn within<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = &'a Collider> {
        let found = self.colliders.tree.intersect_aabb(bounds);
        found.filter_map(|index| Some(self.colliders.set.get_unknown_gen(index)?.0))
    }

    pub fn count(&self) -> usize {
        self.colliders.set.len()
    }

    /// Each one as seen from above: the x and z of its corners, and the height of its top.
    pub fn outlines(&self) -> impl Iterator<Item = (Vec<Vec2>, f32)> {
        self.colliders.set.iter().filter_map(|(_, solid)| {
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
        let mut extent = self.colliders.tree.root_aabb();
        let plots = self
            .lands
            .iter()
            .map(|land| land.plot)
            .chain(self.pools.iter().map(|pool| pool.plot));
        for corner in plots.flat_map(Footprint::bounds) {
            extent.take_point(Vec3::new(corner.x, 0.0, corner.y));
        }
        extent
    }

    pub(crate) fn queries(&self) -> QueryPipeline<'_> {
        self.colliders.queries()
    }
}
