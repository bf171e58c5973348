//! What a model's meshes are painted with.

use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Paint {
    /// The material of the look's part which shows the model.
    #[default]
    Bare,
    /// `mod:name`.
    Named(String),
    Own(Box<OwnPaint>),
}

/// A glTF file's material. Its colours are linear.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnPaint {
    pub color: Vec4,
    pub metal: f32,
    pub roughness: f32,
    pub glow: Vec3,
    /// Multiplies how much it reflects where it isn't metal.
    pub reflectance: f32,
    /// The strength and the roughness of a clear coat over it.
    pub clearcoat: (f32, f32),
    pub color_map: Option<TextureMap>,
    /// With what multiplies its slopes.
    pub normal_map: Option<(TextureMap, f32)>,
    pub roughness_map: Option<TextureMap>,
    pub glow_map: Option<TextureMap>,
    /// With its strength.
    pub occlusion_map: Option<(TextureMap, f32)>,
    /// In place of `metal` and `roughness`. `color` and its map are then the diffuse colour.
    pub specular: Option<SpecularGlossiness>,
    /// The opacity under which nothing is drawn.
    pub cutoff: Option<f32>,
    pub is_translucent: bool,
    pub is_two_sided: bool,
    pub is_unlit: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SpecularGlossiness {
    pub color: Vec3,
    pub glossiness: f32,
    /// Its colours multiply `color`, and its opacity `glossiness`.
    pub map: Option<TextureMap>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TextureMap {
    /// Its place among its model's pictures.
    pub picture: usize,
    pub sampler: Sampler,
}

/// How a picture is laid on a mesh. The default is smooth, and repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sampler {
    pub uses_second_uvs: bool,
    /// Across, and down.
    pub wrap: [Wrap; 2],
    /// Whether its pixels are sharp squares from near, and from far.
    pub is_nearest: [bool; 2],
    pub lacks_mipmaps: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

impl Sampler {
    /// The place in the picture that `uv` comes to, from 0 to just under 1.
    pub fn within_picture(self, uv: Vec2) -> Vec2 {
        let along = |axis: usize| match self.wrap[axis] {
            Wrap::Repeat => uv[axis].rem_euclid(1.0),
            Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            Wrap::Clamp => uv[axis],
        };
        Vec2::new(along(0), along(1)).clamp(Vec2::ZERO, Vec2::splat(1.0 - f32::EPSILON))
    }
}
