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
    /// It multiplies a `texture`'s own colours; see [`Material::base`].
    #[form(inline)]
    pub color: Option<Color>,
    pub metal: Fraction,
    pub roughness: Fraction,
    /// The light that it gives off: a colour and a strength. Above about 1 it blooms.
    pub glow: Option<(Color, Amount)>,
    pub surface: Surface,
    /// A name in this mod's `textures`, or `mod:name`, in place of `surface`. In a catalogue it is the latter.
    #[form(names = Texture)]
    pub texture: Option<String>,
    /// Whether `Masonry` of it is laid flush, with no joints, as suits a texture that has a pattern of its own.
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
    Smooth,
    Rough,
    /// Streaked along the upright, as timber is.
    Grained,
    /// Dark, with a net of bright veins, through which most of its glow comes.
    Veined,
    /// Worn flagstones, half sunk in dirt.
    Paved,
}
