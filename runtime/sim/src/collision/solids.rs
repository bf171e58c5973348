//! The volumes that stop bodies and cameras, with the land and the water. The level ground, at
//! height 0, is not among them.

use std::sync::Arc;

use content::{Kind, Placement, Props, limits, orientation};
use glam::{Quat, Vec2, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier3d::prelude::{Aabb, Ball, Collider, Pose, Ray, Shape};

use super::colliders::Colliders;
use super::shapes::{CYLINDER_SIDES, owner};
use super::terrain::{Footprint, Land};
use super::water::Pool;
use crate::world::angles::{heading, level};
use crate::world::object::{Object, ObjectId};

/// An object, as far as the space that it takes depends on it.
#[derive(Clone, Copy)]
pub struct PlacedSolid<'a> {
    pub kind: &'a Arc<Kind>,
    /// The middle of its foot.
    pub at: Vec3,
    pub yaw: f32,
    pub tilt: Vec2,
    pub scale: Vec3,
    pub props: &'a Props,
}

impl PlacedSolid<'_> {
    pub fn size(&self) -> Vec3 {
        self.scale * self.kind.size.0
    }

    pub fn orientation(&self) -> Quat {
        orientation(self.yaw, self.tilt)
    }

    /// A place in its own axes, from the middle of its foot.
    pub fn own(&self, at: Vec3) -> Vec3 {
        self.orientation().inverse() * (at - self.at)
    }

    /// The place in its box that is nearest to `at`.
    pub fn nearest(&self, at: Vec3) -> Vec3 {
        let half = self.size() / 2.0;
        let own = self
            .own(at)
            .clamp((-half).with_y(0.0), half.with_y(2.0 * half.y));
        self.at + self.orientation() * own
    }
}

impl<'a> From<&'a Placement> for PlacedSolid<'a> {
    fn from(
        Placement {
            kind,
            at,
            yaw,
            tilt,
            scale,
            props,
            ..
        }: &'a Placement,
    ) -> Self {
        Self {
            kind,
            at: *at,
            yaw: *yaw,
            tilt: *tilt,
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
            tilt,
            scale,
            props,
            ..
        }: &'a Object,
    ) -> Self {
        Self {
            kind,
            at: *at,
            yaw: *yaw,
            tilt: *tilt,
            scale: *scale,
            props,
        }
    }
}

/// Part of the ground over which something has changed.
pub(crate) struct Disturbance {
    /// The lowest and highest x and z.
    pub area: [Vec2; 2],
    /// Where the ground is at least this high, nothing has changed. It is finite only for water.
    pub below: f32,
}

#[derive(Clone, Default)]
pub struct Solids {
    pub(super) colliders: Colliders,
    /// Each in order of id.
    lands: Vec<(ObjectId, Land)>,
    pools: Vec<(ObjectId, Pool)>,
}

/// Gives the object `id` a `new` entry in a list that is in order of id. If that is a change, it gives
/// the old entry and the new.
fn replace<T: Clone + PartialEq>(
    list: &mut Vec<(ObjectId, T)>,
    id: ObjectId,
    new: Option<T>,
) -> Vec<T> {
    let place = list.binary_search_by_key(&id, |(id, _)| *id);
    if place.ok().map(|place| &list[place].1) == new.as_ref() {
        return Vec::new();
    }
    let old = place.ok().map(|place| list.remove(place).1);
    if let Some(new) = &new {
        list.insert(place.unwrap_or_else(|place| place), (id, new.clone()));
    }
    old.into_iter().chain(new).collect()
}

impl Solids {
    /// The objects have the ids from 0 up.
    pub fn of<'a>(objects: impl IntoIterator<Item = impl Into<PlacedSolid<'a>>>) -> Self {
        Self::numbered_from(ObjectId(0), objects)
    }

    pub(crate) fn numbered_from<'a>(
        first: ObjectId,
        objects: impl IntoIterator<Item = impl Into<PlacedSolid<'a>>>,
    ) -> Self {
        let (mut solids, mut solid) = (Self::default(), Vec::new());
        for (id, object) in (first.0..)
            .map(ObjectId)
            .zip(objects.into_iter().map(Into::into))
        {
            solids
                .lands
                .extend(Land::of(&object).map(|land| (id, land)));
            solids
                .pools
                .extend(Pool::of(&object).map(|pool| (id, pool)));
            if !object.kind.solids.is_empty() {
                solid.push((id, object));
            }
        }
        solids.colliders = Colliders::of(&solid);
        solids
    }

    /// Puts the object `id` where `object` is, or with `None` takes it away.
    pub fn set(&mut self, id: ObjectId, object: Option<PlacedSolid>) {
        self.disturb(id, object);
    }

    /// As `set`, and gives what that changed.
    pub(crate) fn disturb(
        &mut self,
        id: ObjectId,
        object: Option<PlacedSolid>,
    ) -> Vec<Disturbance> {
        let anywhere = |area| Disturbance {
            area,
            below: f32::INFINITY,
        };
        let mut changes = Vec::new();
        let solid = object
            .as_ref()
            .filter(|object| !object.kind.solids.is_empty());
        if !self.colliders.has(id, solid) {
            let old = self.colliders.bounds_of(id);
            self.colliders.set(id, solid);
            let both = old.into_iter().chain(self.colliders.bounds_of(id));
            changes.extend(both.map(|bounds| anywhere([bounds.mins, bounds.maxs].map(level))));
        }
        let was_over_limit = self.is_over_limit();
        let lands = replace(&mut self.lands, id, object.as_ref().and_then(Land::of));
        let pools = replace(&mut self.pools, id, object.as_ref().and_then(Pool::of));
        changes.extend(lands.iter().map(|land| anywhere(land.plot.bounds())));
        changes.extend(pools.iter().map(|pool| Disturbance {
            area: pool.plot.bounds(),
            below: pool.surface,
        }));
        // One more or fewer changes which of the others count.
        if (lands.len() == 1 || pools.len() == 1) && (was_over_limit || self.is_over_limit()) {
            changes.push(anywhere([Vec2::MIN, Vec2::MAX]));
        }
        changes
    }

    fn is_over_limit(&self) -> bool {
        self.lands.len() > limits::TERRAINS || self.pools.len() > limits::WATERS
    }

    /// Makes these its only objects. Those that are as they were cost next to nothing.
    pub fn set_all<'a>(&mut self, objects: impl IntoIterator<Item = (ObjectId, PlacedSolid<'a>)>) {
        let mut present = Vec::new();
        for (id, object) in objects
            .into_iter()
            .filter(|(_, object)| object.kind.is_physical())
        {
            self.set(id, Some(object));
            present.push(id);
        }
        present.sort_unstable();
        let known = (self.colliders.ids())
            .chain(self.lands.iter().map(|(id, _)| *id))
            .chain(self.pools.iter().map(|(id, _)| *id));
        let gone: Vec<_> = known
            .filter(|id| present.binary_search(id).is_err())
            .collect();
        for id in gone {
            self.set(id, None);
        }
    }

    pub(crate) fn lands(&self) -> impl Iterator<Item = &Land> {
        self.lands
            .iter()
            .take(limits::TERRAINS)
            .map(|(_, land)| land)
    }

    /// The highest terrain at an x and z.
    pub(crate) fn terrain_at(&self, spot: Vec2) -> Option<ObjectId> {
        let lands = self.lands.iter().take(limits::TERRAINS);
        let heights = lands.filter_map(|(id, land)| Some((*id, land.ground(spot)?.height)));
        Some(heights.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    pub(crate) fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.pools.iter().take(limits::WATERS).map(|(_, pool)| pool)
    }

    /// Whether there is no land or water, so that only colliders are in anyone's way.
    pub(crate) fn is_plain(&self) -> bool {
        self.lands.is_empty() && self.pools.is_empty()
    }

    /// The lowest and highest corners of the box round the solids of the object `id`, if it has any.
    pub fn bounds_of(&self, id: ObjectId) -> Option<[Vec3; 2]> {
        (self.colliders.bounds_of(id)).map(|bounds| [bounds.mins, bounds.maxs])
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
        self.lands().fold(most, |most, land| {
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
        let hit = (self.colliders)
            .query_fixed(|queries| queries.cast_shape(&from, direction, shape, options));
        let most = hit.map_or(most, |(_, hit)| hit.time_of_impact);
        let start = shape.compute_aabb(&from);
        let swept = start.merged(&start.translated(direction * most));
        let loose = self
            .colliders
            .loose_within(&swept)
            .into_iter()
            .filter_map(|solid| {
                cast_shapes(
                    solid.position(),
                    Vec3::ZERO,
                    solid.shape(),
                    &from,
                    direction,
                    shape,
                    options,
                )
                .ok()?
            });
        loose.fold(most, |most, hit| most.min(hit.time_of_impact))
    }

    /// Whether something stands between `from` and a `place` on the box of the object `id`. That
    /// object's own solids don't count, and nor does one in which the place is only just buried.
    pub(crate) fn screens(&self, from: Vec3, place: Vec3, id: ObjectId) -> bool {
        /// Metres.
        const BURIED: f32 = 0.15;
        let (way, metres) = (place - from).normalize_and_length();
        let is_in_the_way = |solid: &Collider| {
            let (shape, pose) = (solid.shape(), solid.position());
            let hit = shape.cast_ray(pose, &Ray::new(from, way), metres - 0.01, true);
            hit.is_some_and(|hit| {
                hit < metres - BURIED || !shape.contains_point(pose, place + way * 0.03)
            })
        };
        let others = self
            .within(&Aabb::from_points([from, place]))
            .filter(|solid| owner(solid) != id);
        metres > BURIED
            && (others.into_iter().any(is_in_the_way)
                || (self.lands())
                    .any(|land| land.cast(from, way, 0.01, metres, false) < metres - BURIED))
    }

    /// The solids whose own boxes meet `bounds`.
    pub(crate) fn within<'a>(
        &'a self,
        bounds: &Aabb,
    ) -> impl Iterator<Item = &'a Collider> + use<'a> {
        self.colliders.within(bounds)
    }

    /// Each one as seen from above: the x and z of its corners, and the height of its top.
    pub fn outlines(&self) -> impl Iterator<Item = (Vec<Vec2>, f32)> {
        self.within(&self.colliders.extent()).filter_map(|solid| {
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
        let mut extent = self.colliders.extent();
        let plots = (self.lands().map(|land| land.plot)).chain(self.pools().map(|pool| pool.plot));
        for corner in plots.flat_map(Footprint::bounds) {
            extent.take_point(Vec3::new(corner.x, 0.0, corner.y));
        }
        extent
    }

    /// About how many bytes a copy of it takes.
    pub(crate) fn bytes(&self) -> usize {
        const LOOSE_OBJECT: usize = 150;
        size_of::<Self>() + self.colliders.loose_count() * LOOSE_OBJECT
    }
}
