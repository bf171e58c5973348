//! A mod's textures: `textures/NAME.ron`, which lays patterns over each other, and its pictures.

mod noise;
mod patterns;
pub(crate) mod surfaces;

use std::sync::Arc;

use content::{
    Asset, Color, Fraction, Length, ModId, Package, Problem, Problems, Source, UV_METRES, quantity,
};
use glam::{FloatExt, Vec2, Vec3};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cache::{Forge, key};
use crate::picture::{LARGEST_SIDE, Picture};
use noise::{Clouds, ease};
use patterns::Pattern;
pub use surfaces::PAVING_METRES;

const MOST_LAYERS: usize = 8;
const USUAL_PIXELS: usize = 512;

quantity!(Pixels, "a number of pixels", 16.0, 2048.0);
quantity!(Relief, "a depth in metres", 0.0, 1.0);

#[derive(Debug, Serialize, Deserialize)]
pub struct Texture {
    /// The side of one repeat.
    pub metres: f32,
    pub color: Arc<Picture>,
    pub normal: Option<Arc<Picture>>,
    /// As glTF has it: green multiplies a material's roughness, and blue its metal.
    pub roughness: Option<Arc<Picture>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    metres: Option<Length>,
    pixels: Option<Pixels>,
    #[serde(default)]
    seed: u16,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    pattern: Pattern,
    /// From its darkest to its palest.
    colors: Option<Vec<Color>>,
    relief: Option<Relief>,
    roughness: Option<Fraction>,
    metal: Option<Fraction>,
    /// The share of the layers under it that it hides, in patches.
    cover: Option<Fraction>,
}

#[derive(Clone, Copy, Default)]
struct Texel {
    /// Linear.
    color: Vec3,
    /// Metres.
    height: f32,
    roughness: f32,
    metal: f32,
}

impl Forge {
    /// `file` is one of `owner`'s textures.
    pub(crate) fn texture(
        &self,
        owner: &ModId,
        file: &Asset,
        problems: &mut Problems,
    ) -> Option<Texture> {
        if !file.is_recipe() {
            let color = problems.note(Picture::decode(&file.bytes).map_err(|error| {
                Problem::error(format!(
                    "the texture `{}` can't be read: {error}",
                    file.path
                ))
                .help(format!(
                    "save it as PNG, JPEG or WebP, up to {LARGEST_SIDE} pixels a side"
                ))
            }))?;
            return Some(Texture {
                metres: UV_METRES,
                color: color.into(),
                normal: None,
                roughness: None,
            });
        }
        let source = file.source(problems)?;
        let recipe = problems.note(Recipe::read(&source))?;
        problems.note(self.kept((owner, "textures"), &key(&file.bytes, []), || {
            Ok(recipe.build())
        }))
    }

    /// Removes unused textures from the cache. They are built one at a time, as they are used, so no
    /// build can do this.
    pub(crate) fn sweep_textures(&self, package: &Package) {
        let recipes = package.textures.values().filter(|file| file.is_recipe());
        self.sweep(
            (&package.manifest.id, "textures"),
            recipes.map(|file| key(&file.bytes, [])),
        );
    }
}

impl Recipe {
    fn read(source: &Source) -> Result<Self, Problem> {
        let (recipe, layers): (Self, _) = (source.top().read()?, source.top().field("layers"));
        if !(1..=MOST_LAYERS).contains(&recipe.layers.len()) {
            return Err(layers
                .key_error(format!("there are {} layers", recipe.layers.len()))
                .help(format!("give it from 1 to {MOST_LAYERS}")));
        }
        for (index, layer) in recipe.layers.iter().enumerate() {
            let spot = layers.item(index);
            match (index, layer.cover) {
                _ if layer.colors.as_ref().is_some_and(Vec::is_empty) => Err(spot
                    .field("colors")
                    .error("there are no colours here")
                    .help("give one or more, or leave the field out")),
                (0, Some(_)) => Err(spot
                    .field("cover")
                    .key_error("the first layer has nothing to cover")
                    .help("leave its `cover` out")),
                (1.., None) => Err(spot
                    .error("this layer would hide all those before it")
                    .help("give it a `cover`, such as 0.3")),
                _ => Ok(()),
            }?;
        }
        Ok(recipe)
    }

    fn build(&self) -> Texture {
        let seeds = (0..self.layers.len() as i32)
            .map(|place| i32::from(self.seed) * MOST_LAYERS as i32 + place);
        let clouds: Vec<_> = seeds.map(|seed| (Clouds::new(seed), seed)).collect();
        let layers = self
            .layers
            .iter()
            .zip(&clouds)
            .map(|(layer, (clouds, seed))| {
                let (colors, relief, roughness) = layer.pattern.usual();
                let colors: Vec<_> = layer
                    .colors
                    .as_ref()
                    .unwrap_or(&colors)
                    .iter()
                    .map(|color| color.linear().powf(0.5))
                    .collect();
                let (relief, roughness) = (
                    layer.relief.map_or(relief, |relief| relief.0),
                    layer.roughness.map_or(roughness, |share| share.0),
                );
                let (sample, level) = (
                    layer.pattern.sampler(clouds, *seed),
                    layer.cover.map(|cover| clouds.level(cover.0)),
                );
                move |under: Texel, uv: Vec2| {
                    let cover =
                        level.map_or(1.0, |level| ease(0.5 + (clouds.patches(uv) - level) / 0.2));
                    let (tone, height) = sample(uv);
                    let place = tone.clamp(0.0, 1.0) * (colors.len() - 1) as f32;
                    let color = colors[place as usize].lerp(
                        colors[(place as usize + 1).min(colors.len() - 1)],
                        place.fract(),
                    );
                    Texel {
                        color: under.color.lerp(color * color, cover),
                        height: under.height + height * relief * cover,
                        roughness: under.roughness.lerp(roughness * (1.15 - 0.3 * tone), cover),
                        metal: under
                            .metal
                            .lerp(layer.metal.map_or(1.0, |share| share.0), cover),
                    }
                }
            });
        let layers: Vec<_> = layers.collect();
        let (side, metres) = (
            self.pixels.map_or(USUAL_PIXELS, |pixels| pixels.0 as usize),
            self.metres.map_or(UV_METRES, |metres| metres.0),
        );
        Texture::weave(side, metres, |uv| {
            layers
                .iter()
                .fold(Texel::default(), |under, layer| layer(under, uv))
        })
    }
}

impl Texture {
    pub(crate) fn bytes(&self) -> usize {
        self.normal
            .iter()
            .chain(&self.roughness)
            .chain([&self.color])
            .map(|picture| picture.bytes.len())
            .sum()
    }

    /// Half as much again as one repeat, so that its joins show, and lit from the upper left.
    pub fn swatch(&self, side: usize) -> Picture {
        let colors = (0..4 * side * side).map(|index| {
            let read = |map: &Picture| {
                map.pixel(
                    index % (2 * side) * 3 * map.width / (4 * side),
                    index / (2 * side) * 3 * map.height / (4 * side),
                )
            };
            let light = self.normal.as_deref().map(read).map_or(1.0, |[x, y, ..]| {
                1.0 + (f32::from(y) - f32::from(x)) / 260.0
            });
            let [red, green, blue, _] = read(&self.color);
            [red, green, blue].map(|byte| (f32::from(byte) * light) as u8)
        });
        Picture::of(2 * side, colors).halved()
    }

    /// A grey chequer, for one that can't be built.
    pub(crate) fn stand_in() -> Self {
        let greys = (0..64 * 64).map(|index| {
            [if (index / 8 + index / 512) % 2 == 0 {
                200
            } else {
                110
            }; 3]
        });
        Self {
            metres: UV_METRES,
            color: Picture::of(64, greys).into(),
            normal: None,
            roughness: None,
        }
    }

    fn weave(side: usize, metres: f32, sample: impl Fn(Vec2) -> Texel + Sync) -> Self {
        let place = |i: usize| Vec2::new((i % side) as f32, (i / side) as f32) / side as f32;
        let (texels, colors): (Vec<_>, Vec<_>) = (0..side * side)
            .into_par_iter()
            .map(|i| sample(place(i)))
            .map(|texel| (texel, Color::from_linear(texel.color).0))
            .unzip();
        let bytes =
            |shares: Vec3| [shares.x, shares.y, shares.z].map(|share| (share * 255.0) as u8);
        let height =
            |x: usize, y: usize| texels[y % side * side + x % side].height * side as f32 / metres;
        let normals = (0..side * side).map(|i| {
            let (x, y) = (i % side, i / side);
            bytes(
                Vec3::new(
                    height(x, y) - height(x + 1, y),
                    height(x, y + 1) - height(x, y),
                    1.0,
                )
                .normalize()
                    * 0.5
                    + 0.5,
            )
        });
        Self {
            metres,
            color: Picture::of(side, colors.into_iter()).into(),
            normal: Some(Picture::of(side, normals).into()),
            roughness: Some(
                Picture::of(
                    side,
                    texels
                        .iter()
                        .map(|texel| bytes(Vec3::new(1.0, texel.roughness, texel.metal))),
                )
                .into(),
            ),
        }
    }
}
