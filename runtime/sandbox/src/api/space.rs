//! `space`: walls, and the ways round them.

use content::limits;
use sim::ObjectId;
use wasmtime::Result;

use super::vector;
use crate::bindings::nightfalls::api::{space, types::Point};
use crate::host::Host;

/// The work of one question put to the solids, or of one place on a search.
const WORK_PER_TEST: usize = 100;
/// For one path. There are 16 to a square metre.
const MOST_PLACES: usize = 16_000;

impl space::Host for Host {
    fn sweep(&mut self, start: Point, end: Point, radius: f32) -> Result<f32> {
        let (start, end) = (vector(start), vector(end));
        sim::in_the_world(start).and(sim::in_the_world(end))?;
        sim::within("a radius", radius, 0.0, limits::METRES)?;
        let (way, length) = (end - start).normalize_and_length();
        Ok(self
            .world(WORK_PER_TEST)?
            .solids
            .reach(start, way, radius.max(0.001), length))
    }

    fn has_room(&mut self, kind: String, at: Point) -> Result<bool> {
        sim::in_the_world(vector(at))?;
        let kind = self.kind_named(&kind)?;
        Ok(self
            .world(WORK_PER_TEST)?
            .solids
            .has_room_for(&kind, vector(at)))
    }

    fn path(&mut self, object: u32, goal: Point) -> Result<Vec<f32>> {
        // A third of what is left, so that goals that can't be reached give short paths, not a fault.
        let most = MOST_PLACES.min(self.work_left() / 3 / WORK_PER_TEST);
        let world = self.world(0)?;
        let walker = world.object(ObjectId(object));
        let Some((from, body)) = walker.and_then(|o| Some((o.at, o.kind.body.as_ref()?))) else {
            return Ok(Vec::new());
        };
        sim::in_the_world(vector(goal))?;
        let path = world.solids.path(body, from, vector(goal), most);
        // Past its share, the rest is the game's own tidying of the path.
        self.charge(path.cost.min(most.max(1)) * WORK_PER_TEST)?;
        Ok(path
            .corners
            .iter()
            .flat_map(|corner| corner.to_array())
            .collect())
    }
}
