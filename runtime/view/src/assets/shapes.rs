//! The mesh of each shape.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use content::{Material, Props, Shape, steps_of};
use noise_functions::{Noise, Perlin};

use super::facets::Facets;
use super::{masonry, scatter};
use crate::convert;

pub type CutBits = [[u32; 3]; 3];

/// What makes one object's mesh of a shape differ from another's.
#[derive(Clone, Copy)]
pub struct Cut {
    stretch: Vec3,
    ruin: f32,
    seed: f32,
    is_flush: bool,
    /// Its part's place in its object, if its texture is to run on from part to part.
    origin: Vec3,
}

impl Default for Cut {
    fn default() -> Self {
        Self {
            stretch: Vec3::ONE,
            ruin: 0.0,
            seed: 0.0,
            is_flush: false,
            origin: Vec3::ZERO,
        }
    }
}

impl Cut {
    /// For a shape that will be drawn stretched by `stretch`, with its centre at `origin`.
    pub fn of(
        shape: &Shape,
        (stretch, origin): (Vec3, Vec3),
        props: &Props,
        material: Option<&Material>,
    ) -> Self {
        let (stretch, ruin, seed) = match shape {
            Shape::Masonry { ruin, seed, .. } => (stretch, ruin.of(props).0, seed.of(props).0),
            Shape::Boulder { seed, .. } => (Vec3::ONE, 0.0, seed.of(props).0),
            Shape::Stairs { .. } => (stretch, 0.0, 0.0),
            // Plain ones of every size share one mesh.
            Shape::Box(..) | Shape::Wedge(..) if material.is_some_and(Material::is_patterned) => {
                (stretch, 0.0, 0.0)
            }
            _ => (Vec3::ONE, 0.0, 0.0),
        };
        let is_flush = material.is_some_and(|material| material.flush);
        Self {
            stretch,
            ruin,
            seed,
            is_flush,
            origin: if is_flush { origin } else { Vec3::ZERO },
        }
    }

    pub fn bits(self) -> CutBits {
        let rest = Vec3::new(self.ruin, self.seed, self.is_flush.into());
        [self.stretch, self.origin, rest].map(|three| three.to_array().map(f32::to_bits))
    }
}

pub fn mesh(shape: &Shape, cut: Cut) -> Mesh {
    let mut facets = Facets::default();
    facets.origin = cut.origin;
    match shape {
        Shape::Sphere(radius) => return Sphere::new(radius.0).mesh().uv(16, 10),
        Shape::Capsule(radius, length) => {
            let capsule = Capsule3d::new(radius.0, (length.0 - 2.0 * radius.0).max(0.0));
            return capsule.mesh().longitudes(10).latitudes(6).build();
        }
        Shape::Ring(radius, width) => {
            let ring = Annulus::new(
                (radius.0 - width.0 / 2.0).max(0.0),
                radius.0 + width.0 / 2.0,
            );
            let flat = Quat::from_rotation_x(-FRAC_PI_2);
            return ring.mesh().resolution(128).build().rotated_by(flat);
        }
        Shape::Box(x, y, z) => facets.block(
            Vec3::ZERO,
            Vec3::new(x.0, y.0, z.0) * cut.stretch / 2.0,
            0.0,
            1.0,
        ),
        Shape::Wedge(x, y, z) => wedge(&mut facets, Vec3::new(x.0, y.0, z.0) * cut.stretch / 2.0),
        Shape::Stairs { size, steps } => {
            stairs(&mut facets, convert::vector(size.0) * cut.stretch, *steps)
        }
        // A model has meshes of its own.
        Shape::Model(_) => {}
        Shape::Icosahedron(radius) => gem(&mut facets, 0, |direction| direction * radius.0),
        Shape::Boulder { size, .. } => {
            let lumps = Perlin.seed(cut.seed as i32);
            gem(&mut facets, 2, |direction| {
                let lump = lumps.sample3((direction * 1.4 + 0.37).to_array());
                direction * (0.88 + 0.3 * lump).min(1.0) * convert::vector(size.0) / 2.0
            });
        }
        Shape::Taper {
            bottom,
            top,
            height,
            sides,
        } => taper(&mut facets, [bottom.0, top.0], height.0, *sides),
        Shape::Masonry { size, block, .. } => {
            let size = convert::vector(size.0) * cut.stretch;
            masonry::lay(
                &mut facets,
                size,
                Vec2::new(block.0.0, block.1.0),
                (cut.ruin, cut.is_flush),
                cut.seed as i32,
            );
        }
    }
    facets.into_mesh().scaled_by(cut.stretch.recip())
}

fn wedge(facets: &mut Facets, half: Vec3) {
    let side =
        |x: f32| [(-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(y, z)| Vec3::new(x, y, z) * half);
    let ([left, right], inside) = ([-1.0, 1.0].map(side), Vec3::new(0.0, -0.5, -0.5) * half);
    for (this, next) in [(0, 1), (1, 2), (2, 0)] {
        facets.face(
            &[left[this], left[next], right[next], right[this]],
            inside,
            1.0,
        );
    }
    for end in [left, right] {
        facets.face(&end, inside, 1.0);
    }
}

/// Each tread has a pale lip, so that steps can be told apart in any light.
fn stairs(facets: &mut Facets, size: Vec3, fewest: u8) {
    const LIP: f32 = 0.03;
    for (centre, step) in steps_of(size.to_array().into(), fewest) {
        let (centre, half) = (convert::vector(centre), convert::vector(step) / 2.0);
        let lip = LIP.min(half.y / 2.0).min(half.z / 2.0);
        facets.block(centre - Vec3::Y * lip, half - Vec3::Y * lip, 0.0, 0.72);
        facets.block(
            centre + Vec3::new(0.0, half.y - lip, lip / 2.0),
            half.with_y(lip) + Vec3::Z * lip / 2.0,
            0.0,
            1.0,
        );
    }
}

/// An icosahedron with `splits` more corners on each edge, each put where `place` says.
fn gem(facets: &mut Facets, splits: u32, place: impl Fn(Vec3) -> Vec3) {
    let ball = Sphere::new(1.0).mesh().ico(splits).ok();
    let triangles = ball
        .iter()
        .flat_map(|ball| ball.triangles().into_iter().flatten());
    for (triangle, number) in triangles.zip(0..) {
        let shade = 0.9 + 0.1 * scatter(0, [number, 0, 0]);
        facets.face(&triangle.vertices.map(&place), Vec3::ZERO, shade);
    }
}

/// `radii` are at the bottom and the top.
fn taper(facets: &mut Facets, radii: [f32; 2], height: f32, sides: u8) {
    let rim = |end: usize, side: u8| {
        let (sin, cos) = (TAU * f32::from(side) / f32::from(sides)).sin_cos();
        Vec3::new(
            cos * radii[end],
            (end as f32 - 0.5) * height,
            sin * radii[end],
        )
    };
    for side in 0..sides {
        facets.face(
            &[
                rim(0, side),
                rim(0, side + 1),
                rim(1, side + 1),
                rim(1, side),
            ],
            Vec3::ZERO,
            1.0,
        );
    }
    for end in [0, 1] {
        let cap: Vec<_> = (0..sides).map(|side| rim(end, side)).collect();
        facets.face(&cap, Vec3::ZERO, 1.0);
    }
}
