//! Following a route over the navigation mesh.

use glam::{Vec2, Vec3};
use sim::{Navigator, Object, Place, World, level};

/// Metres from a corner at which it heads for the next.
const ROUNDED: f32 = 0.25;
/// Metres over a corner at which it has still to drop there.
const AIRBORNE: f32 = 1.2;
/// Metres from the end at which it stops.
pub(super) const ARRIVED: f32 = 0.01;

#[derive(Default)]
pub(crate) struct Route {
    /// Last first.
    corners: Vec<Vec3>,
}

impl Route {
    pub fn along(way: &[Place]) -> Self {
        Self {
            corners: way.iter().rev().map(|corner| corner.at).collect(),
        }
    }

    /// Whether one at a place has come to its end, or nearly.
    pub fn is_done_at(&self, here: Vec3) -> bool {
        matches!(self.corners[..], [end] if level(end - here).length() < ROUNDED)
    }

    /// The way to steer from a place, until the end is reached.
    pub fn follow(&mut self, here: Vec3) -> Option<Vec2> {
        while let [.., _, next] = self.corners[..]
            && level(next - here).length() < ROUNDED
            && here.y - next.y < AIRBORNE
        {
            self.corners.pop();
        }
        let way = level(*self.corners.last()? - here);
        // Short of full tilt over the last few centimetres, so as to stop on the spot.
        (way.length() > ARRIVED).then(|| (way / ROUNDED).clamp_length_max(1.0))
    }
}

/// The one that is `kept`, or a new one if solids have moved since it was made.
pub(crate) fn navigator<'a>(
    kept: &'a mut Option<Navigator>,
    world: &World,
    me: &Object,
) -> Option<&'a mut Navigator> {
    if !kept
        .as_ref()
        .is_some_and(|navigator| navigator.suits(world, me))
    {
        *kept = Navigator::of(world, me);
    }
    kept.as_mut()
}
