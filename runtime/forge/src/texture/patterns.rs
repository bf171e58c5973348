//! The patterns that a texture's layers are made of. Each meets itself at the tile's edges.

use std::f32::consts::PI;

use content::{Color, quantity};
use glam::{FloatExt, Vec2, Vec2Swizzles, vec2};
use serde::Deserialize;

use super::noise::{Cells, Clouds, ease, scatter};

quantity!(Count, "a whole number", 1.0, 256.0);

/// Each count is along one side of the tile.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Pattern {
    /// Dressed blocks: courses, and blocks in each.
    Stone(Count, Count),
    Cobbles(Count),
    /// Upright planks.
    Wood(Count),
    Metal,
    /// Threads.
    Cloth(Count),
    /// Creases.
    Leather(Count),
    /// Soft blotches, as of rock, earth, moss or rust.
    Clouds(Count),
}

/// A pattern's tone and height at a place on the tile, both from 0 to 1.
pub(super) type Sampler<'a> = Box<dyn Fn(Vec2) -> (f32, f32) + Sync + 'a>;

impl Pattern {
    /// Its usual colours from dark to pale, its relief in metres, and its roughness.
    pub fn usual(self) -> (Vec<Color>, f32, f32) {
        let (colors, relief, roughness): (&[u32], _, _) = match self {
            Self::Stone(..) => (&[0x2e2b29, 0x77726a, 0xaaa497], 0.02, 1.0),
            Self::Cobbles(_) => (&[0x25211d, 0x66625e, 0x9a958c], 0.03, 1.0),
            Self::Wood(_) => (&[0x1c120b, 0x5e4028, 0x97714a], 0.006, 0.9),
            Self::Metal => (&[0x62656b, 0xd3d6db], 0.0008, 0.55),
            Self::Cloth(_) => (&[0x5a5245, 0xc9bea6], 0.002, 1.0),
            Self::Leather(_) => (&[0x24140c, 0x7a4a2a], 0.0012, 0.7),
            Self::Clouds(_) => (&[0x45423f, 0x8d8983], 0.03, 1.0),
        };
        (
            colors.iter().copied().map(Color::hex).collect(),
            relief,
            roughness,
        )
    }

    pub fn sampler(self, clouds: &Clouds, seed: i32) -> Sampler<'_> {
        let whole = |count: Count| count.0.round();
        let wobble = |uv: Vec2, repeats: f32| {
            vec2(clouds.at(uv * repeats), clouds.at(uv.yx() * repeats + 0.4))
        };
        match self {
            Self::Stone(courses, blocks) => {
                Box::new(move |uv| stone(uv, vec2(whole(blocks), whole(courses)), clouds, seed))
            }
            Self::Cobbles(count) => {
                let cells = Cells::new(whole(count) as i32, seed);
                Box::new(move |uv| {
                    let (inset, pale) = cells.at(uv * whole(count) + wobble(uv, 3.0) * 0.25);
                    let (grit, dome) = (clouds.at(uv * 7.0), ease(inset / 0.35).sqrt());
                    (
                        0.08f32.lerp(0.62 + 0.22 * pale + 0.5 * grit, ease(inset / 0.14)),
                        0.85 * dome + 0.15 * grit,
                    )
                })
            }
            Self::Wood(planks) => Box::new(move |uv| {
                let across = uv.x * whole(planks);
                let chance = |salt: i32| scatter(seed, [across as i32, salt, 0]);
                let figure = clouds.at(vec2(uv.x * 3.0 + chance(0), uv.y + chance(1)));
                let rings = ((uv.x * 44.0 + figure * 5.0) * PI).sin().abs();
                let fibres = clouds.at(vec2(uv.x * 30.0, uv.y + chance(2)));
                let face = ease(across.fract().min(1.0 - across.fract()) / (0.005 * whole(planks)));
                (
                    face * (0.5 + 0.16 * chance(3) + 0.2 * rings + 0.6 * fibres + 0.3 * figure),
                    face * (0.8 + 0.08 * rings + 0.3 * fibres),
                )
            }),
            Self::Metal => Box::new(|uv| {
                let (brushed, dents) = (
                    clouds.at(vec2(uv.x * 48.0, uv.y * 2.0)),
                    clouds.at(uv * 2.0),
                );
                let scratch = (1.0
                    - clouds.at(vec2(uv.x + uv.y, 5.0 * (uv.x - uv.y))).abs() / 0.012)
                    .max(0.0)
                    * ease(8.0 * clouds.at(uv.yx() * 2.0));
                (
                    0.6 + 0.35 * brushed + 0.55 * dents + 0.3 * scratch,
                    0.5 + dents + 0.1 * brushed - 0.3 * scratch,
                )
            }),
            Self::Cloth(threads) => Box::new(move |uv| {
                // An even number, or over would meet over at the edge.
                let at = uv * 2.0 * (whole(threads) / 2.0).ceil();
                let (thread, across, along) = if (at.x as i32 + at.y as i32) % 2 == 0 {
                    (at.x as i32, at.x, at.y)
                } else {
                    (-1 - at.y as i32, at.y, at.x)
                };
                let height = (across.fract() * PI).sin().max(0.0).sqrt()
                    * (0.6 + 0.4 * (along.fract() * PI).sin());
                (
                    0.2 + 0.6 * height + 0.12 * scatter(seed, [thread, 0, 0]) + 0.4 * clouds.at(uv),
                    height,
                )
            }),
            Self::Leather(creases) => {
                let cells = Cells::new(whole(creases) as i32, seed);
                Box::new(move |uv| {
                    let (inset, pale) = cells.at(uv * whole(creases) + wobble(uv, 6.0) * 0.9);
                    let grain = ease(inset / 0.3);
                    (
                        0.35 + 0.25 * grain + 0.05 * pale + 0.7 * clouds.at(uv),
                        grain,
                    )
                })
            }
            Self::Clouds(repeats) => Box::new(move |uv| {
                let blotch = 0.5
                    + clouds.at(uv * whole(repeats))
                    + 0.35 * clouds.at(uv.yx() * (4.0 * whole(repeats) + 1.0));
                (blotch, blotch)
            }),
        }
    }
}

/// `counts` are of blocks across and of courses down.
fn stone(uv: Vec2, counts: Vec2, clouds: &Clouds, seed: i32) -> (f32, f32) {
    let (course, blocks) = ((uv.y * counts.y) as i32, counts.x as i32);
    let along = uv.x * counts.x + 0.5 * course as f32 + 0.15 * scatter(seed, [course, 0, 0]) + 2.0;
    let joint =
        |block: i32| block as f32 + 0.17 * scatter(seed, [course, block.rem_euclid(blocks), 1]);
    let block = along.round() as i32 - i32::from(along < joint(along.round() as i32));
    let down = (uv.y * counts.y).fract();
    // In courses' heights.
    let inset = ((along - joint(block)).min(joint(block + 1) - along) * counts.y / counts.x)
        .min(down.min(1.0 - down));
    let pale = scatter(seed, [course, block.rem_euclid(blocks), 2]);
    let (stain, grit) = (clouds.at(uv * 2.0 + pale), clouds.at(uv * 8.0));
    let face = ease((inset - 0.012 + 0.07 * clouds.at(uv * 5.0)) / 0.06);
    (
        0.12f32.lerp(0.62 + 0.16 * pale + 0.45 * stain + 0.35 * grit, face),
        face * (0.7 + 0.08 * pale + 0.45 * stain + 0.14 * grit),
    )
}
