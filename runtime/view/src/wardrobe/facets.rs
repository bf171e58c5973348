//! Building a mesh from flat faces, with textures laid on at a constant size.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

pub struct Facets {
    /// The side of one repeat of a texture.
    tile_metres: f32,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    tangents: Vec<Vec4>,
    uvs: Vec<Vec2>,
    colors: Vec<Vec4>,
    indices: Vec<u32>,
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
        let (across, down) = match normal.abs().max_position() {
            0 => (Vec3::Z, Vec3::NEG_Y),
            1 => (Vec3::X, Vec3::Z),
            _ => (Vec3::X, Vec3::NEG_Y),
        };
        let tangent = across.reject_from_normalized(normal).normalize();
        let handedness = -normal.cross(tangent).dot(down).signum();

        let first = self.positions.len() as u32;
        for &corner in corners {
            self.positions.push(corner);
            self.normals.push(normal);
            self.tangents.push(tangent.extend(handedness));
            self.uvs
                .push(Vec2::new(corner.dot(across), corner.dot(down)) / self.tile_metres);
            self.colors.push(Vec3::splat(shade).extend(1.0));
        }
        for next in first + 1..first + corners.len() as u32 - 1 {
            let triangle = if backwards {
                [first, next + 1, next]
            } else {
                [first, next, next + 1]
            };
            self.indices.extend(triangle);
        }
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
