//! Pictures of what was built, drawn by the processor so that they need no graphics card.

mod canvas;
mod portrait;
mod sheet;
mod sketch;

use glam::Quat;

pub use portrait::portrait;
pub use sheet::{contact_sheet, wave};
pub use sketch::{filmstrip, sketch};

/// Where something is seen from, in degrees: round from its front towards its right, and above the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Angle {
    pub round: f32,
    pub above: f32,
}

impl Default for Angle {
    fn default() -> Self {
        Self {
            round: 32.0,
            above: 20.0,
        }
    }
}

impl Angle {
    /// Into a space whose x is to the right, y up, and z towards the eye.
    fn view(self) -> Quat {
        Quat::from_rotation_x(self.above.to_radians())
            * Quat::from_rotation_y((180.0 + self.round).to_radians())
    }
}
