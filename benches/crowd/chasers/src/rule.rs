//! The rule itself. The sandboxed mod and the native one both compile this file.

use super::Vec3;

pub const TAG: &str = "chaser";

/// 2 m/s straight at `prey`, until it is within 1.25 m.
pub fn velocity(at: Vec3, prey: Vec3) -> Vec3 {
    let (x, z) = (prey.x - at.x, prey.z - at.z);
    let distance = (x * x + z * z).sqrt();
    let scale = if distance < 1.25 { 0.0 } else { 2.0 / distance };
    Vec3::new(x * scale, 0.0, z * scale)
}
