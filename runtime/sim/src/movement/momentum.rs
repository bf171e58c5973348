//! What carries a body besides its own walking: pushes, leaps and gravity.

use content::{Body, Leap, Props, limits};
use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::collision::character::{Fall, Footing};
use crate::world::angles::{heading, level};
use crate::world::object::{BodyState, Object};
use crate::world::tick::Tick;

/// Seconds after walking off an edge in which a body can still leap as if from the ground.
const COYOTE_SECONDS: f32 = 0.1;
/// The share of the way that a body goes into its pose for the air, or out of it, in a tick.
const POSING: f32 = 0.2;

/// A body that has come to rest has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Momentum {
    /// The x and z that it has been given, in metres a second.
    pub push: Vec2,
    /// The x and z that it walked in its first tick in the air, if it hasn't full control there.
    pub takeoff: Option<Vec2>,
    /// Whether it was thrown upwards, and hasn't landed.
    pub is_launched: bool,
    /// Since it last stood.
    pub air_leaps: u32,
    /// How far its pose for the air has taken over, from 0 to 1.
    pub air_pose: f32,
}

impl BodyState {
    fn is_launched(&self) -> bool {
        (self.momentum.as_ref()).is_some_and(|momentum| momentum.is_launched)
    }

    fn is_in_the_air(&self) -> bool {
        self.falling != 0.0 || self.is_launched()
    }

    /// Whether a leap now would be from the air.
    fn has_left_the_ground(&self, body: &Body, props: &Props) -> bool {
        self.is_launched() || self.falling > body.gravity.of(props).0 * COYOTE_SECONDS
    }

    /// Its speed downwards in this tick, and how far that takes it.
    pub(crate) fn next_fall(&self, body: &Body, props: &Props) -> (f32, Fall) {
        let falling = self.falling + body.gravity.of(props).0 * Tick::SECONDS;
        let fall = Fall {
            metres: falling * Tick::SECONDS,
            snaps_down: !self.is_launched(),
        };
        (falling, fall)
    }

    /// Notes where a tick at the speed `falling` has taken it.
    pub(crate) fn note_footing(&mut self, falling: f32, from: Vec3, footing: Footing) {
        let has_met_a_ceiling =
            falling < 0.0 && footing.at.y - from.y < -falling * Tick::SECONDS / 2.0;
        self.falling = if footing.is_standing || has_met_a_ceiling {
            0.0
        } else {
            falling
        };
        if let Some(momentum) = self.momentum.as_mut().filter(|_| footing.is_standing) {
            (momentum.is_launched, momentum.air_leaps, momentum.takeoff) = (false, 0, None);
        }
    }
}

impl Object {
    /// Whether it has a body that is neither in the air nor afloat.
    pub fn is_on_ground(&self) -> bool {
        self.life.as_ref().is_some_and(|life| !life.is_in_the_air()) && !self.is_afloat()
    }

    /// A body's or a projectile's, in metres a second.
    pub fn velocity(&self) -> Vec3 {
        match (&self.life, &self.flight) {
            (Some(life), _)
                if !self.is_frozen() && (!self.is_dead() || life.momentum.is_some()) =>
            {
                Vec3::new(life.velocity.x, 0.0 - life.falling, life.velocity.y)
            }
            (None, Some(flight)) => flight.velocity,
            _ => Vec3::ZERO,
        }
    }

    /// Adds metres a second to its body's velocity.
    pub(crate) fn push(&mut self, velocity: Vec3) {
        let Some(life) = self.life.as_mut().filter(|_| velocity != Vec3::ZERO) else {
            return;
        };
        let most = Vec2::splat(limits::SPEED);
        let momentum = life.momentum.get_or_insert_default();
        momentum.push = (momentum.push + level(velocity)).clamp(-most, most);
        momentum.is_launched |= velocity.y > 0.0;
        life.falling = (life.falling - velocity.y).clamp(-most.x, life.falling.max(most.x));
        (life.roams, life.leeway) = (true, 0.0);
    }

    pub(crate) fn can_leap(&self, leap: &Leap) -> bool {
        let Some((body, life)) = self.kind.body.as_ref().zip(self.life.as_ref()) else {
            return false;
        };
        let made = life.momentum.as_ref().map_or(0, |now| now.air_leaps);
        !life.has_left_the_ground(body, &self.props)
            || made as f32 + 1.0 <= leap.in_air.of(&self.props).0
    }

    /// Leaves the ground at these metres a second: the way that it faces, and upwards.
    pub(crate) fn leap(&mut self, ahead: f32, up: f32) {
        let Some((body, life)) = self.kind.body.as_ref().zip(self.life.as_mut()) else {
            return;
        };
        let is_from_the_air = life.has_left_the_ground(body, &self.props);
        let momentum = life.momentum.get_or_insert_default();
        momentum.air_leaps = momentum.air_leaps.saturating_add(is_from_the_air.into());
        (momentum.takeoff, momentum.is_launched, life.falling) = (None, true, 0.0);
        let way = heading(self.yaw) * ahead;
        self.push(Vec3::new(way.x, up, way.y));
    }

    /// One tick of its momentum, in which it means to cover `walked`. It gives what the air leaves of
    /// that, and the x and z that it is pushed.
    #[inline]
    pub(crate) fn coast(&mut self, mut walked: Vec2) -> (Vec2, Vec2) {
        let Some((body, life)) = (self.kind.body.as_ref().zip(self.life.as_mut()))
            .filter(|(_, life)| life.momentum.is_some() || life.falling != 0.0)
        else {
            return (walked, Vec2::ZERO);
        };
        let is_in_the_air = life.is_in_the_air();
        let momentum = life.momentum.get_or_insert_default();
        let (control, pushed) = (
            body.air_control.of(&self.props).0,
            momentum.push * Tick::SECONDS,
        );
        if !is_in_the_air {
            let lost = body.friction.of(&self.props).0 * Tick::SECONDS;
            momentum.push = momentum.push.move_towards(Vec2::ZERO, lost);
        } else if control < 1.0 {
            walked = momentum.takeoff.get_or_insert(walked).lerp(walked, control);
        }
        let posing = if momentum.is_launched {
            POSING
        } else {
            -POSING
        };
        momentum.air_pose = (momentum.air_pose + posing).clamp(0.0, 1.0);
        life.momentum.take_if(|left| **left == Momentum::default());
        (walked, pushed)
    }
}
