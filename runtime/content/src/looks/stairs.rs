//! The steps of a `Stairs` shape, which its look and its solid share.

use glam::Vec3;

/// Metres: the highest that steps get before there are more of them, and their height then.
const HIGHEST: f32 = 0.301;
const USUAL: f32 = 0.25;

/// The centre and the size of each step of a flight that fills `size` about the origin, and rises towards -Z.
pub fn steps_of(size: Vec3, fewest: u8) -> impl ExactSizeIterator<Item = (Vec3, Vec3)> {
    const MOST: f32 = 400.0;
    let fewest = f32::from(fewest.max(1));
    let count = match size.y / fewest > HIGHEST {
        true => (size.y / USUAL - 0.01).ceil().min(MOST),
        false => fewest,
    };
    (0..count as u16).map(move |step| {
        let (step, tread) = (f32::from(step), size.z / count);
        let height = size.y * (step + 1.0) / count;
        let centre = Vec3::new(
            0.0,
            (height - size.y) / 2.0,
            size.z / 2.0 - tread * (step + 0.5),
        );
        (centre, Vec3::new(size.x, height, tread))
    })
}
