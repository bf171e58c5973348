//! `space`: walls, land and water, and the ways round them.

use content::limits;
use glam::Vec3;
use sim::ObjectId;
use wasmtime::Result;

use super::{place, point};
use crate::bindings::nightfalls::api::space;
use crate::bindings::nightfalls::api::types::{Contact, Point};
use crate::host::Host;

/// The work of one question put to the solids.
pub(super) const WORK_PER_TEST: usize = 100;
/// The cost of a path. Its search has a budget of its own, since how far that must look is the room's
/// doing and not the mod's.
const WORK_PER_PATH: usize = 200;

/// Metres. A ray is a ball this small.
const LEAST_RADIUS: f32 = 0.001;

/// A ball's start, its direction, and the metres to its end.
fn course(start: Point, end: Point, radius: f32) -> Result<(Vec3, Vec3, f32)> {
    let (start, end) = (place(start), place(end));
    sim::in_the_world(start).and(sim::in_the_world(end))?;
    sim::within("a radius", radius, 0.0, limits::METRES)?;
    let (way, length) = (end - start).normalize_and_length();
    Ok((start, way, length))
}

impl Host {
    /// `ray` is a place, and a direction of length 1.
    pub(super) fn cast_along(
        &mut self,
        ray: (Vec3, Vec3),
        radius: f32,
        metres: f32,
        ignored: Option<u32>,
    ) -> Result<Option<Contact>> {
        let world = self.world(2 * WORK_PER_TEST + metres as usize)?;
        let (contact, cost) =
            world.cast(ray, radius.max(LEAST_RADIUS), metres, ignored.map(ObjectId));
        self.charge(cost)?;
        Ok(contact.map(|contact| Contact {
            object: contact.object.map(|id| id.0),
            at: point(contact.at),
            normal: point(contact.normal),
            distance: contact.distance,
        }))
    }
}

impl space::Host for Host {
    fn cast(
        &mut self,
        start: Point,
        end: Point,
        radius: f32,
        ignored: Option<u32>,
    ) -> Result<Option<Contact>> {
        let (start, way, length) = course(start, end, radius)?;
        self.cast_along((start, way), radius, length, ignored)
    }

    fn sweep(&mut self, start: Point, end: Point, radius: f32) -> Result<f32> {
        let (start, way, length) = course(start, end, radius)?;
        Ok(self
            .world(WORK_PER_TEST + length as usize)?
            .collision
            .solids
            .reach(start, way, radius.max(LEAST_RADIUS), length))
    }

    fn has_room(&mut self, kind: String, at: Point) -> Result<bool> {
        sim::in_the_world(place(at))?;
        let kind = self.kind_named(&kind)?;
        Ok(self
            .world(WORK_PER_TEST)?
            .collision
            .solids
            .has_room_for(&kind, place(at)))
    }

    fn floor(&mut self, at: Point) -> Result<f32> {
        sim::in_the_world(place(at))?;
        Ok(self
            .world(WORK_PER_TEST)?
            .collision
            .solids
            .floor_at(place(at)))
    }

    fn depth(&mut self, at: Point) -> Result<f32> {
        sim::in_the_world(place(at))?;
        Ok(self.world(WORK_PER_TEST)?.collision.solids.depth(place(at)))
    }

    fn path(&mut self, object: u32, goal: Point) -> Result<Vec<f32>> {
        if self
            .world(WORK_PER_PATH)?
            .object(ObjectId(object))
            .is_none_or(|body| body.life.is_none())
        {
            return Ok(Vec::new());
        }
        sim::in_the_world(place(goal))?;
        let corners = self.find_path(ObjectId(object), place(goal))?;
        Ok(corners
            .iter()
            .flat_map(|corner| corner.to_array())
            .collect())
    }
}
