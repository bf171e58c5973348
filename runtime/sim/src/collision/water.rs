//! Water, and what it does to a body: slows it, carries it along and bears it up.

use glam::{Vec2, Vec3};

use super::solids::{PlacedSolid, Solids};
use super::terrain::Footprint;
use super::walker::Walker;
use crate::world::angles::{heading, level};
use crate::world::object::Object;
use crate::world::tick::Tick;

/// Metres a second at which a sunken body comes up.
const BUOYANCY: f32 = 3.0;
/// Metres of water that hinder no one.
const PUDDLE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pool {
    pub(crate) plot: Footprint,
    /// Its height.
    pub surface: f32,
    /// The x and z, in metres a second.
    pub current: Vec2,
}

impl Pool {
    pub(crate) fn of(object: &PlacedSolid) -> Option<Self> {
        Some(Self {
            current: heading(object.yaw) * object.kind.water.as_ref()?.current.of(object.props).0,
            plot: Footprint::of(object),
            surface: object.at.y + object.size().y,
        })
    }
}

impl Solids {
    /// The highest there is at an x and z, even if that is under the ground.
    pub fn water(&self, spot: Vec2) -> Option<&Pool> {
        let over = self.pools().filter(|pool| pool.plot.shares(spot).is_some());
        over.max_by(|a, b| a.surface.total_cmp(&b.surface))
    }

    /// Metres of water over a place.
    pub fn depth(&self, at: Vec3) -> f32 {
        self.water(level(at))
            .map_or(0.0, |pool| (pool.surface - at.y).max(0.0))
    }

    /// The height of `walker`'s foot if it floated at an x and z.
    pub(crate) fn floating(&self, walker: Walker, spot: Vec2) -> Option<f32> {
        Some(self.water(spot)?.surface - walker.draught())
    }

    pub(crate) fn is_out_of_depth(&self, walker: Walker, at: Vec3) -> bool {
        self.floating(walker, level(at))
            .is_some_and(|height| height > self.floor_under(walker, at))
    }

    /// The height at which `walker` rests in this tick, over a `floor`. Under a roof it stays sunken.
    pub(crate) fn support(&self, walker: Walker, at: Vec3, floor: f32) -> f32 {
        let Some(floating) = self
            .floating(walker, level(at))
            .filter(|height| *height > floor)
        else {
            return floor;
        };
        let lifted = floating.min(at.y.max(floor) + BUOYANCY * Tick::SECONDS);
        if lifted <= at.y || self.fits(walker, at.with_y(lifted)) {
            lifted
        } else {
            at.y.max(floor)
        }
    }

    /// What becomes of the x and z that `object` means to walk in this tick, and the x and z that
    /// the current carries it.
    pub(crate) fn wade(&self, object: &Object, stride: Vec2) -> (Vec2, Vec2) {
        let Some((body, pool)) = self
            .water(level(object.at))
            .and_then(|pool| Some((object.kind.body.as_ref()?, pool)))
        else {
            return (stride, Vec2::ZERO);
        };
        let share = ((pool.surface - object.at.y - PUDDLE)
            / (Walker::shaped_like(body).draught() - PUDDLE).max(PUDDLE))
        .clamp(0.0, 1.0);
        let stride = match body.swim.of(&object.props).0 {
            speed if speed > 0.0 && object.is_afloat() => {
                stride.clamp_length_max(speed * Tick::SECONDS)
            }
            _ => stride * (1.0 + (body.wade.of(&object.props).0 - 1.0) * share),
        };
        (stride, pool.current * share * share * Tick::SECONDS)
    }
}

impl Object {
    /// How far the water has taken its weight, from 0 to 1.
    pub fn buoyed(&self) -> f32 {
        /// Metres of depth over which it takes it.
        const TAKING: f32 = 0.12;
        let wet = self
            .kind
            .body
            .as_ref()
            .zip(self.life.as_ref().filter(|life| life.depth > 0.0));
        wet.map_or(0.0, |(body, life)| {
            (1.0 + (life.depth - Walker::shaped_like(body).draught()) / TAKING).clamp(0.0, 1.0)
        })
    }

    pub fn is_afloat(&self) -> bool {
        self.buoyed() > 0.95
    }
}
