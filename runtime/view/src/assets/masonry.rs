//! Courses of uneven blocks, with the top fallen away.

use bevy::prelude::*;
use noise_functions::{Noise, Perlin};

use super::facets::Facets;
use super::scatter;

/// Past this many, blocks are made larger, so that a huge wall costs no more than a long one.
const MOST_BLOCKS: f32 = 3_000.0;
/// Metres cut from each edge, and also the most by which a block stands proud of its neighbours.
const BEVEL: f32 = 0.04;

/// Fills `size`, about the origin. `block` is one block's length and height. Blocks that are flush show no joints.
pub fn lay(facets: &mut Facets, size: Vec3, block: Vec2, (ruin, is_flush): (f32, bool), seed: i32) {
    if is_flush && ruin == 0.0 {
        return facets.block(Vec3::ZERO, size / 2.0, 0.0, 1.0);
    }
    let mut block = block.xyx();
    let count = |block: Vec3| (size / block).round().max(Vec3::ONE);
    while count(block).element_product() > MOST_BLOCKS {
        block *= 1.25;
    }
    let counts = count(block).as_ivec3();
    let rise = size.y / counts.y as f32;
    // A wide wall falls in long gaps, and a pillar in short ones.
    let gaps = Perlin
        .seed(seed)
        .fbm(2, 0.5, 2.7)
        .frequency(1.0 / size.max_element().min(4.0));
    let standing = |at: Vec2| {
        let fallen = (0.4 + 1.3 * gaps.sample2((at + 0.31).to_array())).clamp(0.0, 1.0);
        size.y * (1.0 - ruin * fallen)
    };

    let mut below = vec![Rect::from_center_size(Vec2::ZERO, size.xz())];
    for course in 0..counts.y {
        let xs = joints(size.x, counts.x, course % 2 == 1, seed, course);
        let zs = joints(size.z, counts.z, course % 2 == 0, seed + 1, course);
        let middle = (course as f32 + 0.5) * rise;
        let mut laid = Vec::new();
        for (x, i) in xs.windows(2).zip(0..) {
            for (z, k) in zs.windows(2).zip(0..) {
                let bed = Rect::new(x[0], z[0], x[1], z[1]);
                let centre = bed.center();
                let supported = below.iter().any(|block| block.contains(centre));
                if course > 0 && (standing(centre) < middle || !supported) {
                    continue;
                }
                laid.push(bed);
                let chance = |salt: i32| scatter(seed.wrapping_mul(7) ^ salt, [i, course, k]);
                let half = bed.half_size().extend(rise / 2.0).xzy();
                let bevel = if is_flush {
                    0.0
                } else {
                    BEVEL.min(half.min_element() / 3.0)
                };
                let proud = Vec3::new(chance(0).abs(), 0.0, chance(1).abs()) * bevel;
                // Neighbours overlap a little, or light would show through where bevels meet.
                let half = half + proud + bevel * 0.55;
                let centre = Vec3::new(centre.x, middle - size.y / 2.0, centre.y);
                facets.block(
                    centre,
                    half,
                    bevel,
                    if is_flush {
                        1.0
                    } else {
                        0.78 + 0.3 * chance(2)
                    },
                );
            }
        }
        below = laid;
    }
}

/// Where the blocks of one course meet along `length`, both ends included.
fn joints(length: f32, count: i32, staggered: bool, seed: i32, course: i32) -> Vec<f32> {
    let offset = if staggered && count > 1 { 0.5 } else { 0.0 };
    let inner = (1..=count).map(|joint| (joint, joint as f32 - offset));
    let inner = inner
        .filter(|&(_, along)| along < count as f32)
        .map(|(joint, along)| (along + 0.18 * scatter(seed, [joint, course, -1])) / count as f32);
    let all = [0.0].into_iter().chain(inner).chain([1.0]);
    all.map(|fraction| (fraction - 0.5) * length).collect()
}
