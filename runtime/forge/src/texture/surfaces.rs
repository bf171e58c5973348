//! The mottling and relief of each of a material's plain `surface`s.

use content::{Surface, UV_METRES};
use glam::{FloatExt, Vec2, Vec2Swizzles, Vec3};
use noise_functions::{Noise, Perlin};

use super::noise::{Cells, Clouds, ease};
use super::{Texel, Texture};

/// The side of one repeat of the paving, on the ground.
pub const PAVING_METRES: f32 = 10.0;
/// Flagstones along that side.
const FLAGSTONES: i32 = 11;

pub(crate) fn of(surface: Surface) -> Option<Texture> {
    let clouds = (surface != Surface::Smooth).then(|| Clouds::new(0))?;
    Some(match surface {
        Surface::Smooth | Surface::Rough => mottled(256, |uv| {
            let (broad, fine) = (clouds.at(uv), clouds.at(uv.yx() * 3.0));
            (
                0.8 + 0.36 * broad + 0.2 * fine,
                0.016 * broad + 0.005 * fine,
            )
        }),
        Surface::Grained => mottled(256, |uv| {
            let grain = clouds.at(Vec2::new(uv.x * 9.0, uv.y));
            (0.75 + 0.6 * grain, 0.004 * grain)
        }),
        Surface::Veined => {
            let winding = Perlin.fbm(3, 0.4, 2.0).tileable(4.0, 4.0).frequency(4.0);
            mottled(512, |uv| {
                let vein = (1.0 - winding.sample2(uv.to_array()).abs() / 0.06).max(0.0);
                let blush = (0.17 + 0.3 * clouds.at(uv + 0.3)).max(0.05);
                (blush.lerp(1.0, vein * vein), -0.002 * vein)
            })
        }
        Surface::Paved => {
            let slabs = Cells::new(FLAGSTONES, 0);
            mottled(1024, |uv| paving(uv, &slabs, &clouds))
        }
    })
}

/// `sample` gives the brightness and the height, in tile widths, at a place on the tile.
fn mottled(side: usize, sample: impl Fn(Vec2) -> (f32, f32) + Sync) -> Texture {
    let texel = |uv| {
        let (brightness, height) = sample(uv);
        Texel {
            color: Vec3::splat(brightness),
            height: height * UV_METRES,
            roughness: 1.0,
            metal: 1.0,
        }
    };
    Texture {
        roughness: None,
        ..Texture::weave(side, UV_METRES, texel)
    }
}

/// Worn slabs, with dirt in the cracks and drifted over some of them.
fn paving(uv: Vec2, slabs: &Cells, clouds: &Clouds) -> (f32, f32) {
    let wobble = Vec2::new(clouds.at(uv * 2.0), clouds.at(uv.yx() * 2.0 + 0.4));
    let (inset, pale) = slabs.at(uv * FLAGSTONES as f32 + wobble * 0.16);
    let (grit, patches) = (clouds.at(uv * 9.0), clouds.at(uv * 3.0 + 0.2));
    let bare = ease(0.85 + 2.6 * clouds.at(uv + 0.5));
    let slab = ease((inset + 0.03 * grit) / 0.075);
    let stone = 0.36f32.lerp(0.8 + 0.16 * pale, slab);
    (
        0.52f32.lerp(stone, bare) * (1.0 + 0.36 * patches + 0.36 * grit),
        0.0016 * 0.6f32.lerp(slab, bare) + 0.0022 * patches + 0.001 * grit,
    )
}
