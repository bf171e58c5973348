//! What a part is made of. A mod lists its materials in `materials.ron`.

use serde::Deserialize;

use crate::ids::ModId;
use crate::schema::Described;
use crate::values::color::Color;
use crate::values::quantity::{Amount, Fraction};

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
#[form(blank = r##"(color: "#808080")"##)]
pub struct Material {
    /// The material's colour, which multiplies the colours of any `texture`. Left out, a texture keeps its own colours,
    /// and a material with no texture is grey.
    #[form(inline)]
    pub color: Option<Color>,
    /// How metallic the material is. Use 1 for bare metal, and 0 for stone, wood or cloth.
    pub metal: Fraction,
    /// How rough the material is. 0 is as shiny as a mirror, and 1 is fully matt.
    pub roughness: Fraction,
    /// The light that the material gives off, as `(color, strength)`. Above a strength of about 1 it has a halo.
    pub glow: Option<(Color, Amount)>,
    /// A built-in pattern of relief and mottling that is laid over the colour.
    pub surface: Surface,
    /// A texture to use in place of `surface`: a name in this mod's `textures`, or `mod:name`.
    #[form(names = Of(Texture))]
    pub texture: Option<String>,
    /// If true, `Masonry` of this material is laid with no joints, which suits a texture that has a pattern of its own.
    pub flush: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: None,
            metal: Fraction(0.0),
            roughness: Fraction(0.9),
            glow: None,
            surface: Surface::Smooth,
            texture: None,
            flush: false,
        }
    }
}

impl Material {
    /// With its texture as `mod:name`, where it is one of `owner`'s materials.
    pub(crate) fn of_mod(mut self, owner: &ModId) -> Self {
        self.texture = self.texture.map(|texture| owner.qualify(&texture));
        self
    }

    /// Whether it has a texture or a surface, which stretching would distort.
    pub fn is_patterned(&self) -> bool {
        self.texture.is_some() || self.surface != Surface::Smooth
    }

    /// Its colour. With none given, a texture keeps its own, and anything else is grey.
    pub fn base(&self) -> Color {
        self.color.unwrap_or(Color::hex(if self.texture.is_some() {
            0xffffff
        } else {
            0x808080
        }))
    }
}

/// The relief and mottling laid over a material's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Described)]
pub enum Surface {
    /// The surface is plain, with no pattern.
    Smooth,
    /// The surface is bumpy and mottled, as stone is.
    Rough,
    /// The surface has upright streaks, as timber does.
    Grained,
    /// The surface is dark, with a net of bright veins through which most of its glow comes.
    Veined,
    /// The surface is worn flagstones, half sunk in dirt.
    Paved,
}
