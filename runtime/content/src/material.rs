//! What a part is made of. A mod lists its materials in `materials.ron`.

use serde::Deserialize;

use crate::color::Color;
use crate::quantity::{Amount, Fraction};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Material {
    pub color: Color,
    pub metal: Fraction,
    pub roughness: Fraction,
    /// The light that it gives off: a colour and a strength. Above about 1 it blooms.
    pub glow: Option<(Color, Amount)>,
    pub surface: Surface,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: Color::hex(0x808080),
            metal: Fraction(0.0),
            roughness: Fraction(0.9),
            glow: None,
            surface: Surface::Smooth,
        }
    }
}

/// The relief and mottling laid over a material's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Surface {
    Smooth,
    Rough,
    /// Streaked along the upright, as timber is.
    Grained,
    /// Dark, with a net of bright veins, through which most of its glow comes.
    Veined,
    /// Worn flagstones, half sunk in dirt.
    Paved,
}
