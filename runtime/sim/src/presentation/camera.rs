//! Where a player's camera goes: behind them along their gaze, as far as walls and ground allow.
//! It is no part of the state; it lives here with the solids so that it is tested with no window.

use content::CameraRig;
use glam::{EulerRot, Quat, Vec3};

use crate::collision::solids::Solids;
use crate::world::angles::level;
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

    /// For a player whose feet are at `foot`. It goes no farther back than `longest`.
    pub fn around(foot: Vec3, gaze: Gaze, rig: &CameraRig, longest: f32, solids: &Solids) -> Self {
        let (yaw, pitch) = (gaze.yaw.to_radians(), gaze.pitch.to_radians());
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        let (mut pivot, right, back) = (
            foot + Vec3::Y * rig.height.0,
            rotation * Vec3::X,
            rotation * Vec3::Z,
        );
        if rig.aside.0 > 0.0 {
            // A wider ball, so that it isn't left touching what it must then back along.
            pivot += right * solids.clearance(pivot, right, Self::CLEARANCE * 1.1, rig.aside.0);
        }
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
        let most = rig.distance.0.min(longest).min(to_ground.max(0.0));
        let length = solids.clearance(pivot, back, Self::CLEARANCE, most);
        let behind = pivot + back * length;
        let wanted = RISE * (1.0 - length / CROWDED.min(rig.distance.0)).max(0.0);
        // A thinner ball, so that the wall that it already touches doesn't hold it down.
        let rise = solids.clearance(behind, Vec3::Y, Self::CLEARANCE * 0.8, wanted);
        Self {
            eye: behind + Vec3::Y * rise,
            rotation,
            length,
        }
    }
}
