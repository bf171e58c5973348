//! Directions over the ground.

use glam::Vec3;

/// The level direction, of length 1, that a yaw in degrees faces. 0 is north and 90 is west.
pub fn heading(yaw: f32) -> Vec3 {
    let (sin, cos) = yaw.to_radians().sin_cos();
    Vec3::new(-sin, 0.0, -cos)
}

/// The yaw, in degrees from -180 to 180, that faces along `direction`.
pub fn yaw_of(direction: Vec3) -> f32 {
    (-direction.x).atan2(-direction.z).to_degrees()
}
