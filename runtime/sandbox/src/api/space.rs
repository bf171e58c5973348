//! `space`: walls, land and water, and the ways round them.

use content::limits;
use sim::ObjectId;
use wasmtime::Result;

use super::place;
use crate::bindings::nightfalls::api::{space, types::Point};
use crate::host::Host;

/// The work of one question put to the solids.
const WORK_PER_TEST: usize = 100;
/// The cost of a path. Its search has a budget of its own, since how far that must look is the room's
/// doing and not the mod's.
const WORK_PER_PATH: usize = 200;

impl space::Host for Host {
    fn sweep(&mut self, start: Point, end: Point, radius: f32) -> Result<f32> {
        let (start, end) = (place(start), place(end));
        sim::in_the_world(start).and(sim::in_the_world(end))?;
        sim::within("a radius", radius, 0.0, limits::METRES)?;
        let (way, length) = (end - start).normalize_and_length();
        Ok(self
            .world(WORK_PER_TEST + length as usize)?
            .collision
            .solids
            .reach(start, way, radius.max(0.001), length))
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
