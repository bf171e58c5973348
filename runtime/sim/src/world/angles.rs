//! Directions over the ground. Yaw is in degrees: 0 faces north, which is -Z, and 90 faces west.

use glam::{Vec2, Vec3};

/// The x and z of a point.
pub fn level(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

/// The unit x and z that `yaw` faces.
pub fn heading(yaw: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(yaw.to_radians());
    Vec2::new(-sin, -cos)
}

pub fn yaw_of(direction: Vec2) -> f32 {
    libm::atan2f(-direction.x, -direction.y).to_degrees()
}

/// The shortest turn from one yaw to another, from -180 to 180.
pub fn turn_between(from: f32, to: f32) -> f32 {
    let turn = to - from + 180.0;
    // A remainder is slow, and a crowd's turns seldom need one.
    if (0.0..360.0).contains(&turn) {
        turn - 180.0
    } else {
        turn.rem_euclid(360.0) - 180.0
    }
}

/// `from`, turned the short way towards `to` by no more than `most`.
pub fn turn_towards(from: f32, to: f32, most: f32) -> f32 {
    from + turn_between(from, to).clamp(-most, most)
}
