//! Walls, land and water, and the ways round them.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::host::space as host;
use crate::{Object, Timer, objects, point, random, run, vector};

/// Metres from a corner at which a body heads for the next.
const ROUNDED: f32 = 0.15;

/// The metres that a ball of `radius` travels from `start` towards `end` before it touches a
/// solid or terrain: the whole distance if it touches none. Bodies, water and the level ground don't count.
pub fn sweep(start: Vec3, end: Vec3, radius: f32) -> f32 {
    host::sweep(point(start), point(end), radius)
}

/// Where a ray or a ball first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The body, solid or terrain. `None` for the level ground.
    pub object: Option<Object>,
    /// The place on its surface.
    pub at: Vec3,
    /// The direction out of that surface, of length 1.
    pub normal: Vec3,
    /// The metres that the ray or the ball went.
    pub distance: f32,
}

impl Contact {
    pub(crate) fn of(contact: host::Contact) -> Self {
        Self {
            object: contact.object.map(Object),
            at: vector(contact.at),
            normal: vector(contact.normal),
            distance: contact.distance,
        }
    }
}

/// What a ball of `radius` first touches on its way from `start` to `end`. Unlike [`sweep`], it also meets the
/// level ground, and every living body but `ignored`.
pub fn cast(start: Vec3, end: Vec3, radius: f32, ignored: Option<Object>) -> Option<Contact> {
    host::cast(point(start), point(end), radius, ignored.map(|body| body.0)).map(Contact::of)
}

/// The height of what is underfoot at a place: the top of a solid that is no higher than a step
/// above it, or else the ground or the terrain, however high that is.
pub fn floor(at: Vec3) -> f32 {
    host::floor(point(at))
}

/// The metres of water over a place.
pub fn depth(at: Vec3) -> f32 {
    host::depth(point(at))
}

/// Whether no solid stands between two places on the floor, a metre above it.
pub fn in_sight(one: Vec3, other: Vec3) -> bool {
    sweep(one + Vec3::Y, other + Vec3::Y, 0.1) >= one.distance(other) - 0.01
}

/// Whether an object of this kind, at its usual size, would stand clear of solids there.
pub fn has_room(kind: &str, at: Vec3) -> bool {
    host::has_room(kind, point(at))
}

/// A place to spawn a `kind`, in any room: it has room, it is in sight of `from`, and it is as like
/// `from + offset` as can be. It tries other directions first, and then shorter distances.
pub fn open_spot(kind: &str, from: Vec3, offset: Vec3) -> Option<Vec3> {
    let turns = (0..=12u8).flat_map(|step| [15.0, -15.0].map(|degrees| degrees * f32::from(step)));
    let ways = turns.map(|degrees| Quat::from_rotation_y(degrees.to_radians()) * offset);
    let shares = [1.0, 0.75, 0.5, 0.25].into_iter();
    let mut spots = shares.flat_map(|share| ways.clone().map(move |way| from + way * share));
    spots.find(|&spot| has_room(kind, spot) && in_sight(from, spot))
}

/// The corners of a way for `body` to walk to `goal`, in turn, at a height of 0. If
/// there is no way, it leads to the nearest place that there is one to. A way over new ground, or a very
/// long one, can stop short. To follow one to its end, use a [`Route`] or [`Routes`].
pub fn path(body: Object, goal: Vec3) -> Vec<Vec3> {
    let flat = host::path(body.0, point(goal));
    flat.chunks_exact(2)
        .map(|xz| Vec3::new(xz[0], 0.0, xz[1]))
        .collect()
}

/// One body's way round walls to a goal that may move. Keep one for each body in the mod's state.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Route {
    /// Last first.
    corners: Vec<Vec3>,
    fresh: Timer,
}

impl Route {
    /// The direction to steer `body` in this tick, of length 1; zero once it can get no nearer.
    pub fn towards(&mut self, body: Object, goal: Vec3) -> Vec3 {
        if !self.fresh.is_running() {
            self.corners = path(body, goal).into_iter().rev().collect();
            // Unevenly, so that a pack doesn't all search in one tick.
            self.fresh = Timer::after(random::number(0.4..0.7));
        }
        let here = body.position().with_y(0.0);
        while self
            .corners
            .pop_if(|next| next.distance(here) < ROUNDED)
            .is_some()
        {}
        self.corners
            .last()
            .map_or(Vec3::ZERO, |next| (*next - here).normalize_or_zero())
    }
}

/// The ways of a whole crowd to one goal, at a fraction of the cost of a [`Route`] for each body.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Routes {
    /// Each body, and the x and z of its next few corners, last first.
    ways: Vec<(Object, Vec<Vec2>)>,
}

impl Routes {
    /// The direction to steer each of `bodies` in this tick, as [`Route::towards`] gives it. It is
    /// quickest when they are in the order that [`objects::tagged`] gives.
    pub fn towards(&mut self, bodies: &[Object], goal: Vec3) -> Vec<Vec3> {
        /// Ticks between one body's paths, and the corners that are kept of each.
        const INTERVAL: u64 = 30;
        const KEPT: usize = 6;
        if !self.ways.iter().map(|(body, _)| body).eq(bodies) {
            self.ways.sort_by_key(|(body, _)| *body);
            let mut old = std::mem::take(&mut self.ways);
            let mut take = |body: &Object| {
                let place = old.binary_search_by_key(body, |(body, _)| *body).ok()?;
                Some(std::mem::take(&mut old[place].1))
            };
            self.ways = (bodies
                .iter()
                .map(|body| (*body, take(body).unwrap_or_default())))
            .collect();
        }
        let turn = (run::ticks() % INTERVAL) as u32;
        let ways = self.ways.iter_mut().zip(objects::positions(bodies));
        let directions = ways.map(|((body, corners), here)| {
            if body.0 % INTERVAL as u32 == turn {
                let flat = host::path(body.0, point(goal));
                corners.clear();
                corners.extend(flat.chunks_exact(2).take(KEPT).rev().map(Vec2::from_slice));
            }
            while let Some(next) = corners.last() {
                let (way, metres) = (*next - here.xz()).normalize_and_length();
                if metres >= ROUNDED {
                    return Vec3::new(way.x, 0.0, way.y);
                }
                corners.pop();
            }
            Vec3::ZERO
        });
        directions.collect()
    }
}
