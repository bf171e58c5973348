//! Where a player's camera goes: behind them along their gaze, as far as walls and ground allow.

use glam::{EulerRot, Quat, Vec3};

use super::camera::Camera;
use crate::collision::solids::Solids;
use crate::world::angles::{heading, level};
use crate::world::input::Gaze;

/// Metres. A camera that is pushed in nearer than this rises, to see over the player's head.
const CROWDED: f32 = 2.5;
/// The most that it rises, in metres.
const RISE: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    pub eye: Vec3,
    pub rotation: Quat,
    /// Metres behind the player.
    pub length: f32,
}

impl Orbit {
    /// Metres that the eye keeps from anything solid: more than the lens and rough stone need.
    pub const CLEARANCE: f32 = 0.28;

    pub(crate) fn rotation_of(gaze: Gaze) -> Quat {
        Quat::from_euler(
            EulerRot::YXZ,
            gaze.yaw.to_radians(),
            -gaze.pitch.to_radians(),
            0.0,
        )
    }

    /// For a camera that follows something at `foot`. It goes no farther back than `longest`.
    pub fn around(foot: Vec3, gaze: Gaze, camera: &Camera, longest: f32, solids: &Solids) -> Self {
        let rotation = Self::rotation_of(camera.aimed(gaze));
        let (mut pivot, back) = (foot + Vec3::Y * camera.height, rotation * Vec3::Z);
        let (ahead, offset) = (heading(gaze.yaw), camera.offset);
        let aside = ahead.perp() * offset.x - ahead * offset.z;
        let (way, metres) = Vec3::new(aside.x, offset.y, aside.y).normalize_and_length();
        // A wider ball, so that it isn't left touching what it must then back along.
        pivot += way * solids.clearance(pivot, way, Self::CLEARANCE * 1.1, metres);
        // It keeps out of the water too, unless the player is under that.
        let surface = solids
            .water(level(foot))
            .map(|pool| pool.surface)
            .filter(|surface| *surface < pivot.y);
        let to_ground = if back.y < 0.0 {
            (surface.unwrap_or(0.0).max(0.0) + Self::CLEARANCE - pivot.y) / back.y
        } else {
            f32::MAX
        };
        let most = camera.distance.min(longest).min(to_ground.max(0.0));
        let length = solids.clearance(pivot, back, Self::CLEARANCE, most);
        let behind = pivot + back * length;
        let uncrowded = CROWDED.min(camera.distance);
        let wanted = if length < uncrowded {
            RISE * (1.0 - length / uncrowded)
        } else {
            0.0
        };
        // A thinner ball, so that the wall that it already touches doesn't hold it down.
        let rise = solids.clearance(behind, Vec3::Y, Self::CLEARANCE * 0.8, wanted);
        Self {
            eye: behind + Vec3::Y * rise,
            rotation,
            length,
        }
    }
}
