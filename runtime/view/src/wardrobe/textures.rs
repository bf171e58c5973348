//! The tiling mottling and relief of each surface, made from noise.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use content::Surface;
use noise_functions::{Noise, Perlin};

use super::scatter;
use crate::engine::Graphics;

/// The side of one repeat of the paving.
pub const PAVING_METRES: f32 = 10.0;
/// Flagstones along that side.
const FLAGSTONES: i32 = 11;

/// The mottling, which multiplies a material's colour, and the relief, as a normal map.
pub fn of(surface: Surface) -> Option<[Image; 2]> {
    let clouds = (surface != Surface::Smooth).then(Clouds::new)?;
    Some(match surface {
        Surface::Smooth | Surface::Rough => weave(256, |uv| {
            let (broad, fine) = (clouds.at(uv), clouds.at(uv.yx() * 3.0));
            (
                0.8 + 0.36 * broad + 0.2 * fine,
                0.016 * broad + 0.005 * fine,
            )
        }),
        Surface::Grained => weave(256, |uv| {
            let grain = clouds.at(Vec2::new(uv.x * 9.0, uv.y));
            (0.75 + 0.6 * grain, 0.004 * grain)
        }),
        Surface::Veined => {
            let winding = Perlin.fbm(3, 0.4, 2.0).tileable(4.0, 4.0).frequency(4.0);
            weave(512, |uv| {
                let vein = (1.0 - winding.sample2(uv.to_array()).abs() / 0.06).max(0.0);
                let blush = (0.17 + 0.3 * clouds.at(uv + 0.3)).max(0.05);
                (blush.lerp(1.0, vein * vein), -0.002 * vein)
            })
        }
        Surface::Paved => {
            let slab =
                |number| Vec3::from_array([0, 1, 2].map(|salt| scatter(salt, [number, 0, 0])));
            let slabs: Vec<_> = (0..FLAGSTONES.pow(2)).map(slab).collect();
            weave(1024, |uv| paving(uv, &slabs, &clouds))
        }
    })
}

/// Worn slabs, with dirt in the cracks and drifted over some of them. Each of `slabs` is how far
/// one lies from its place in a grid, and how pale it is.
fn paving(uv: Vec2, slabs: &[Vec3], clouds: &Clouds) -> (f32, f32) {
    let wobble = Vec2::new(clouds.at(uv * 2.0), clouds.at(uv.yx() * 2.0 + 0.4));
    let point = uv * FLAGSTONES as f32 + wobble * 0.16;
    let (mut nearest, mut second) = ((f32::MAX, 0.0), f32::MAX);
    for step in 0..9 {
        let cell = point.floor().as_ivec2() + IVec2::new(step % 3 - 1, step / 3 - 1);
        let [x, y] = cell.rem_euclid(IVec2::splat(FLAGSTONES)).to_array();
        let slab = slabs[(y * FLAGSTONES + x) as usize];
        let distance = point.distance(cell.as_vec2() + 0.5 + slab.xy() * 0.36);
        second = second.min(distance.max(nearest.0));
        if distance < nearest.0 {
            nearest = (distance, slab.z);
        }
    }
    let ease = |t: f32| SmoothStepCurve.sample_clamped(t);
    let (grit, patches) = (clouds.at(uv * 9.0), clouds.at(uv * 3.0 + 0.2));
    let bare = ease(0.85 + 2.6 * clouds.at(uv + 0.5));
    let slab = ease((second - nearest.0 + 0.03 * grit) / 0.075);
    let tone = 0.8 + 0.16 * nearest.1;
    let stone = 0.36f32.lerp(tone, slab);
    (
        0.52f32.lerp(stone, bare) * (1.0 + 0.36 * patches + 0.36 * grit),
        0.0016 * 0.6f32.lerp(slab, bare) + 0.0022 * patches + 0.001 * grit,
    )
}

/// A tile of soft noise. Reading it at whole multiples of its size gives finer noise that still
/// tiles, far faster than new noise would.
struct Clouds(Vec<f32>);

impl Clouds {
    const SIDE: i32 = 256;

    fn new() -> Self {
        let noise = Perlin.fbm(5, 0.6, 2.0).tileable(2.0, 2.0).frequency(2.0);
        let texel = |i: i32| [i % Self::SIDE, i / Self::SIDE].map(|a| a as f32 / Self::SIDE as f32);
        Self(
            (0..Self::SIDE.pow(2))
                .map(|i| noise.sample2(texel(i)))
                .collect(),
        )
    }

    fn at(&self, uv: Vec2) -> f32 {
        let point = uv * Self::SIDE as f32;
        let (corner, along) = (point.floor().as_ivec2(), point - point.floor());
        let texel = |x: i32, y: i32| {
            let at = (corner + IVec2::new(x, y)) & (Self::SIDE - 1);
            self.0[(at.y * Self::SIDE + at.x) as usize]
        };
        let row = |y| texel(0, y).lerp(texel(1, y), along.x);
        row(0).lerp(row(1), along.y)
    }
}

/// `sample` gives the brightness and the height, in tile widths, at a place on the tile.
fn weave(side: usize, sample: impl Fn(Vec2) -> (f32, f32)) -> [Image; 2] {
    let place = |i: usize| Vec2::new((i % side) as f32, (i / side) as f32) / side as f32;
    let samples: Vec<_> = (0..side * side).map(|i| sample(place(i))).collect();
    let height = |x: usize, y: usize| samples[y % side * side + x % side].1 * side as f32;
    let normals = (0..side * side).map(|i| {
        let (x, y) = (i % side, i / side);
        let slope = Vec2::new(
            height(x, y) - height(x + 1, y),
            height(x, y + 1) - height(x, y),
        );
        slope.extend(1.0).normalize() * 0.5 + 0.5
    });
    let mottling = samples
        .iter()
        .map(|&(brightness, _)| Vec3::splat(brightness));
    [
        tile(side, mottling.collect()),
        tile(side, normals.collect()),
    ]
}

/// A repeating texture with all its smaller copies, without which the distance shimmers.
fn tile(side: usize, mut texels: Vec<Vec3>) -> Image {
    let mut bytes = Vec::new();
    let levels = side.ilog2() + 1;
    for side in (0..levels).map(|level| side >> level) {
        bytes.extend(
            texels
                .iter()
                .flat_map(|t| (t.extend(1.0) * 255.0).to_array().map(|c| c as u8)),
        );
        let halve = |i: usize| {
            let corner = i / (side / 2) * 2 * side + i % (side / 2) * 2;
            [0, 1, side, side + 1]
                .map(|step| texels[corner + step])
                .iter()
                .sum::<Vec3>()
                / 4.0
        };
        texels = (0..(side / 2).pow(2)).map(halve).collect();
    }
    let size = Extent3d {
        width: side as u32,
        height: side as u32,
        depth_or_array_layers: 1,
    };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, usage);
    image.data = Some(bytes);
    image.texture_descriptor.mip_level_count = levels;
    image
}

pub fn sampler(graphics: Graphics) -> ImageSampler {
    ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        // Mesa's software filter takes many seconds over one picture of a floor.
        anisotropy_clamp: if graphics.in_software { 1 } else { 8 },
        ..ImageSamplerDescriptor::linear()
    })
}
