//! A model, as the forge built it from a recipe or read it from a glTF file.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::skeleton::Skeleton;

/// What one unit of a recipe's or a shape's texture coordinates spans.
pub const UV_METRES: f32 = 2.0;

/// It faces north, with its foot at the origin.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Model {
    /// Never empty.
    pub meshes: Vec<Mesh>,
    /// It has no bones unless the model can move.
    pub skeleton: Arc<Skeleton>,
    pub colliders: Vec<Arc<Collider>>,
    /// The lowest and highest corners of the box around it at rest.
    pub bounds: (Vec3, Vec3),
    /// The PNG and JPEG files within a glTF file.
    pub pictures: Vec<Arc<[u8]>>,
}

/// Triangles of one material.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
    pub uvs: Vec<Vec2>,
    /// Linear, and multiplying the material's.
    pub colors: Vec<Vec4>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    pub skin: Option<Skin>,
    pub paint: Paint,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Skin {
    /// Each is a bone, and the way from the mesh's space into that bone's.
    pub binds: Vec<(usize, Affine3A)>,
    /// For each vertex, its places in `binds`, and their shares, which add up to 1.
    pub joints: Vec<[u16; 4]>,
    pub weights: Vec<[f32; 4]>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Paint {
    /// The material of the look's part which shows the model.
    #[default]
    Bare,
    /// `mod:name`.
    Named(String),
    Own(OwnPaint),
}

/// A glTF file's material. Its colours are linear, and its maps are places in [`Model::pictures`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnPaint {
    pub color: Vec4,
    pub metal: f32,
    pub roughness: f32,
    pub glow: Vec3,
    pub color_map: Option<usize>,
    pub normal_map: Option<usize>,
    pub roughness_map: Option<usize>,
    pub glow_map: Option<usize>,
    /// The opacity under which nothing is drawn.
    pub cutoff: Option<f32>,
    pub is_translucent: bool,
    pub is_two_sided: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Collider {
    pub points: Vec<Vec3>,
    /// With none, it is the convex hull of its points.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Each vertex's position and normal, given the places of its skeleton's bones.
    pub fn posed(&self, bones: &[Affine3A]) -> Vec<(Vec3, Vec3)> {
        let vertices = self
            .positions
            .iter()
            .copied()
            .zip(self.normals.iter().copied());
        let Some(skin) = &self.skin else {
            return vertices.collect();
        };
        let moves: Vec<_> = skin
            .binds
            .iter()
            .map(|(bone, bind)| bones[*bone] * *bind)
            .collect();
        let posed = vertices.zip(skin.joints.iter().zip(&skin.weights)).map(
            |((at, normal), (joints, weights))| {
                let pulls = joints
                    .iter()
                    .zip(weights)
                    .filter(|(_, weight)| **weight > 0.0);
                let (at, normal) = pulls.fold((Vec3::ZERO, Vec3::ZERO), |sum, (joint, weight)| {
                    let moved = moves[usize::from(*joint)];
                    (
                        sum.0 + moved.transform_point3(at) * *weight,
                        sum.1 + moved.transform_vector3(normal) * *weight,
                    )
                });
                (at, normal.normalize_or(Vec3::Y))
            },
        );
        posed.collect()
    }
}

impl Model {
    pub fn triangles(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
    }
}
