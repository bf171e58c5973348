//! The first thing that a ray or a ball meets, of everything in the world.

use glam::Vec3;
use rapier3d::prelude::{Aabb, Ray};

use super::shapes::owner;
use super::solids::Solids;
use crate::combat::projectiles::meeting;
use crate::world::World;
use crate::world::angles::level;
use crate::world::object::ObjectId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// `None` for the level ground.
    pub object: Option<ObjectId>,
    /// On the surface.
    pub at: Vec3,
    /// Out of the surface, of length 1.
    pub normal: Vec3,
    /// Metres that the ball went.
    pub distance: f32,
}

impl World {
    /// What a ball meets on its way from `from` along the unit `way`, within `most` metres, and how many
    /// bodies it looked at. It passes through the dead, and through the body `ignored`.
    pub fn cast(
        &self,
        (from, way): (Vec3, Vec3),
        radius: f32,
        most: f32,
        ignored: Option<ObjectId>,
    ) -> (Option<Contact>, usize) {
        let contact = |object, distance: f32, normal: Vec3| Contact {
            object,
            at: from + way * distance - normal * radius,
            normal,
            distance,
        };
        let mut first = None;
        let to_solid = self.collision.solids.reach(from, way, radius, most);
        if to_solid < most {
            let (object, normal) = self
                .collision
                .solids
                .touching(from + way * to_solid, radius);
            first = Some(contact(object, to_solid, normal.normalize_or(-way)));
        }
        let to_ground = ((radius - from.y) / way.y).max(0.0);
        if way.y < 0.0 && to_ground < to_solid {
            first = Some(contact(None, to_ground, Vec3::Y));
        }
        let most = first.map_or(most, |first| first.distance);
        let (near, cost) = self.near_at_a_cost(
            level(from + way * most / 2.0),
            level(way).length() * most / 2.0 + radius + self.catalogue.widest_body(),
        );
        for body in near.filter(|body| body.living().is_some() && Some(body.id) != ignored) {
            if let Some(distance) = meeting(body, Ray::new(from, way), radius, most)
                && first.is_none_or(|first| distance < first.distance)
                && let Some(([foot, head], _)) = body.capsule()
            {
                let centre = from + way * distance;
                let normal = (centre - centre.clamp(foot, head)).normalize_or(-way);
                first = Some(contact(Some(body.id), distance, normal));
            }
        }
        (first, cost)
    }
}

impl Solids {
    /// The solid or the terrain that a ball touches, and a direction out of it there.
    fn touching(&self, centre: Vec3, radius: f32) -> (Option<ObjectId>, Vec3) {
        /// Metres by which a cast can stop short.
        const MARGIN: f32 = 0.01;
        let reach = radius + MARGIN;
        let near = self.within(&Aabb::new(centre - reach, centre + reach));
        let ways_out = near.map(|solid| {
            let nearest = solid.shape().project_point(solid.position(), centre, true);
            (Some(owner(solid)), centre - nearest.point)
        });
        let nearest = ways_out
            .filter(|(_, out)| out.length() <= reach)
            .min_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        nearest.unwrap_or_else(|| {
            let slope = self.ground(level(centre)).slope;
            (
                self.terrain_at(level(centre)),
                Vec3::new(-slope.x, 1.0, -slope.y),
            )
        })
    }
}
