//! `space`: walls, land and water, and the ways round them.

use content::limits;
use sim::ObjectId;
use wasmtime::Result;

use super::place;
use crate::bindings::nightfalls::api::{space, types::Point};
use crate::host::Host;

/// The work of one question put to the solids.
const WORK_PER_TEST: usize = 100;
/// The cost of a path, its search aside.
const WORK_PER_PATH: usize = 400;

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
            .floor_under(place(at), 0.0))
    }

    fn depth(&mut self, at: Point) -> Result<f32> {
        sim::in_the_world(place(at))?;
        Ok(self.world(WORK_PER_TEST)?.collision.solids.depth(place(at)))
    }

    fn path(&mut self, object: u32, goal: Point) -> Result<Vec<f32>> {
        // Half, so that a goal that can't be reached leaves something for the next search.
        let most = self.places_left / 2;
        let world = self.world(WORK_PER_PATH)?;
        let walker = world.object(ObjectId(object));
        let Some((from, body)) = walker.and_then(|o| Some((o.at, o.walker()?))) else {
            return Ok(Vec::new());
        };
        sim::in_the_world(place(goal))?;
        let path = world.collision.solids.path(body, from, place(goal), most);
        self.places_left = self.places_left.saturating_sub(path.cost);
        Ok(path
            .corners
            .iter()
            .flat_map(|corner| corner.to_array())
            .collect())
    }
}
