//! Building a mesh from flat faces, with textures laid on at a constant size.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

pub struct Facets {
    /// The side of one repeat of a texture.
    tile_metres: f32,
    /// Where its own origin is in the space that textures are laid in.
    pub origin: Vec3,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    tangents: Vec<Vec4>,
    uvs: Vec<Vec2>,
    colors: Vec<Vec4>,
    indices: Vec<u32>,
}

/// One corner of a face that is shaded as a part of a curved surface.
#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Vec3,
    pub normal: Vec3,
    /// Multiplies the material's.
    pub color: Vec4,
}

impl Default for Facets {
    fn default() -> Self {
        Self::tiled(content::UV_METRES)
    }
}

impl Facets {
    pub fn tiled(tile_metres: f32) -> Self {
        Self {
            tile_metres,
            origin: Vec3::ZERO,
            positions: Vec::new(),
            normals: Vec::new(),
            tangents: Vec::new(),
            uvs: Vec::new(),
            colors: Vec::new(),
            indices: Vec::new(),
        }
    }

    /// A convex face that looks away from `inside`, whichever way round its corners go. `shade`
    /// multiplies the material's colour.
    pub fn face(&mut self, corners: &[Vec3], inside: Vec3, shade: f32) {
        let fan = corners
            .windows(2)
            .map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0]));
        let Some(wound) = fan.sum::<Vec3>().try_normalize() else {
            return;
        };
        let backwards = wound.dot(corners[0] - inside) < 0.0;
        let normal = if backwards { -wound } else { wound };
        let color = Vec3::splat(shade).extend(1.0);
        let mut corners: Vec<_> = corners
            .iter()
            .map(|&at| Corner { at, normal, color })
            .collect();
        if backwards {
            corners[1..].reverse();
        }
        self.add(&corners, normal);
    }

    /// A convex face whose corners go anticlockwise. Unless it `is_level`, its texture is laid on from the side that it faces.
    pub fn smooth_face(&mut self, corners: &[Corner], is_level: bool) {
        let facing: Vec3 = corners.iter().map(|corner| corner.normal.with_y(0.0)).sum();
        self.add(corners, if is_level { Vec3::Y } else { facing });
    }

    fn add(&mut self, corners: &[Corner], facing: Vec3) {
        let (across, down) = match facing.abs().max_position() {
            0 => (Vec3::Z, Vec3::NEG_Y),
            1 => (Vec3::X, Vec3::Z),
            _ => (Vec3::X, Vec3::NEG_Y),
        };
        let first = self.positions.len() as u32;
        for &Corner { at, normal, color } in corners {
            let tangent = across.reject_from_normalized(normal).normalize_or(Vec3::Y);
            self.positions.push(at);
            self.normals.push(normal);
            self.tangents
                .push(tangent.extend(-normal.cross(tangent).dot(down).signum()));
            let laid = at + self.origin;
            self.uvs
                .push(Vec2::new(laid.dot(across), laid.dot(down)) / self.tile_metres);
            self.colors.push(color);
        }
        self.indices.extend(
            (2..corners.len() as u32).flat_map(|next| [first, first + next - 1, first + next]),
        );
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// A box whose edges are cut back by `bevel`.
    pub fn block(&mut self, centre: Vec3, half: Vec3, bevel: f32, shade: f32) {
        const ROUND: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        // Each corner becomes three points, one on each face that meets there.
        let point =
            |corner: Vec3, face: Vec3| centre + corner * (half - bevel * (Vec3::ONE - face));
        for [a, b, c] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]].map(|axes| axes.map(|i| Vec3::AXES[i])) {
            for side in [-1.0, 1.0] {
                self.face(
                    &ROUND.map(|(u, v)| point(a * side + b * u + c * v, a)),
                    centre,
                    shade,
                );
            }
            for (u, v) in ROUND.into_iter().filter(|_| bevel > 0.0) {
                let (near, far) = (b * u + c * v - a, b * u + c * v + a);
                let edge = [point(near, b), point(far, b), point(far, c), point(near, c)];
                self.face(&edge, centre, shade * 0.55);
            }
        }
        for (u, v) in ROUND.into_iter().filter(|_| bevel > 0.0) {
            for corner in [Vec3::new(u, -1.0, v), Vec3::new(u, 1.0, v)] {
                self.face(
                    &Vec3::AXES.map(|face| point(corner, face)),
                    centre,
                    shade * 0.55,
                );
            }
        }
    }

    pub fn into_mesh(self) -> Mesh {
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, self.tangents)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
        .with_inserted_indices(Indices::U32(self.indices))
    }
}
