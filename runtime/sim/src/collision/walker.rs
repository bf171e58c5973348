//! A body, as far as the places that it can go depend on it.
//!
//! Its capsule reaches down only to its step height, and rays find the floor below that. A capsule
//! that rested on a wide floor would catch on the rounding in its own sweeps, and sink or stick.

use std::f32::consts::FRAC_PI_8;

use content::{Body, Props};
use glam::Vec3;
use rapier3d::prelude::{Aabb, Capsule, Pose};

use crate::world::object::Object;

/// The gap that a body keeps from a solid, in metres.
pub(crate) const SKIN: f32 = 0.02;
/// The share of a floating body's height that is under the surface.
const DRAUGHT: f32 = 0.7;

/// Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    pub radius: f32,
    pub height: f32,
    /// It walks up a ledge that is lower than this, and down one without falling.
    pub step: f32,
    pub swims: bool,
}

impl Walker {
    pub fn new(body: &Body, props: &Props) -> Self {
        Self {
            swims: body.swim.of(props).0 > 0.0,
            ..Self::shaped_like(body)
        }
    }

    /// One that doesn't swim.
    pub(crate) fn shaped_like(body: &Body) -> Self {
        Self {
            step: body.step.0,
            ..Self::upright(body.radius.0, body.height.0)
        }
    }

    /// One with the usual step, that doesn't swim.
    pub(crate) fn upright(radius: f32, height: f32) -> Self {
        Self {
            radius,
            height,
            step: Body::USUAL_STEP,
            swims: false,
        }
    }

    /// The radius of the eight rays that enclose it, so that it drops only into gaps that it fits.
    pub(crate) fn ring(self) -> f32 {
        (self.radius + 2.0 * SKIN) / libm::cosf(FRAC_PI_8)
    }

    pub(crate) fn capsule(self, foot: Vec3) -> (Capsule, Pose) {
        let hem = self.step + SKIN;
        let shaft = ((self.height - hem) / 2.0 - self.radius).max(0.001);
        let centre = foot + Vec3::Y * (hem + self.radius + shaft);
        (
            Capsule::new_y(shaft, self.radius),
            Pose::from_translation(centre),
        )
    }

    /// From its foot to the top of its capsule, which for a squat body is more than its height.
    pub(crate) fn headroom(self) -> f32 {
        self.height.max(self.step + SKIN + 2.0 * self.radius)
    }

    /// All that it could touch or land on within `metres` of `foot`.
    pub(crate) fn surroundings(self, foot: Vec3, metres: f32) -> Aabb {
        let corner = Vec3::new(metres, 0.0, metres);
        let top = self.headroom() + self.step + SKIN;
        Aabb::new(foot.with_y(0.0) - corner, foot + corner + Vec3::Y * top)
    }

    /// How deep it floats.
    pub(crate) fn draught(self) -> f32 {
        self.height * DRAUGHT
    }
}

impl Object {
    pub fn walker(&self) -> Option<Walker> {
        Some(Walker::new(self.kind.body.as_ref()?, &self.props))
    }
}
