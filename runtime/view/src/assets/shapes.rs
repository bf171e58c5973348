//! The mesh of each shape.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use content::{Props, Shape};
use noise_functions::{Noise, Perlin};

use super::facets::Facets;
use super::{masonry, scatter};
use crate::convert;

/// What makes one object's mesh of a shape differ from another's.
#[derive(Clone, Copy)]
pub struct Cut {
    stretch: Vec3,
    ruin: f32,
    seed: f32,
}

impl Cut {
    pub fn of(shape: &Shape, stretch: Vec3, props: &Props) -> Self {
        let (stretch, ruin, seed) = match shape {
            Shape::Masonry { ruin, seed, .. } => (stretch, ruin.of(props).0, seed.of(props).0),
            Shape::Boulder { seed, .. } => (Vec3::ONE, 0.0, seed.of(props).0),
            _ => (Vec3::ONE, 0.0, 0.0),
        };
        Self {
            stretch,
            ruin,
            seed,
        }
    }

    pub fn bits(self) -> [u32; 5] {
        [
            self.stretch.x,
            self.stretch.y,
            self.stretch.z,
            self.ruin,
            self.seed,
        ]
        .map(f32::to_bits)
    }
}

pub fn mesh(shape: &Shape, cut: Cut) -> Mesh {
    let mut facets = Facets::default();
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
        Shape::Box(x, y, z) => facets.block(Vec3::ZERO, Vec3::new(x.0, y.0, z.0) / 2.0, 0.0, 1.0),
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
                cut.ruin,
                cut.seed as i32,
            );
        }
    }
    facets.into_mesh().scaled_by(cut.stretch.recip())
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
