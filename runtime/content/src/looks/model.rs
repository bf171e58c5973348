//! A model, as the forge built it from a recipe or read it from a glTF file.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::nodes::Node;
use super::paint::Paint;
use super::skeleton::Skeleton;
use crate::system::file_bytes::FileBytes;

/// What one unit of a recipe's or a shape's texture coordinates spans.
pub const UV_METRES: f32 = 2.0;

/// It faces north, with its foot at the origin.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Model {
    /// Never empty, unless a look has hidden all of its nodes.
    pub meshes: Vec<Mesh>,
    /// It has no bones unless the model can move.
    pub skeleton: Arc<Skeleton>,
    pub colliders: Vec<Arc<Collider>>,
    /// The lowest and highest corners of the box around it at rest.
    pub bounds: (Vec3, Vec3),
    /// A glTF file's. If the model can move, each is also the bone at its place in the skeleton.
    pub nodes: Vec<Node>,
    /// The picture files that a glTF file holds or names.
    #[serde(skip)]
    pub pictures: Vec<FileBytes>,
}

/// Triangles of one material.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
    pub uvs: Vec<Vec2>,
    /// Empty unless its material uses them.
    pub second_uvs: Vec<Vec2>,
    /// Linear, and multiplying the material's.
    pub colors: Vec<Vec4>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    pub skin: Option<Skin>,
    pub paint: Paint,
    /// Its place among its model's nodes, if that has any.
    pub node: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Skin {
    /// Each is a bone, and the way from the mesh's space into that bone's.
    pub binds: Vec<(usize, Affine3A)>,
    /// For each vertex, its places in `binds`, and their shares, which add up to 1.
    pub joints: Vec<[u16; 4]>,
    pub weights: Vec<[f32; 4]>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Collider {
    pub points: Vec<Vec3>,
    /// With none, it is the convex hull of its points.
    pub triangles: Vec<[u32; 3]>,
    /// If it is the unseen half steps of stairs: the rise of those stairs' own steps.
    pub halves_steps_of: Option<f32>,
}

impl Collider {
    /// Metres. A higher step is a ledge, even when it is halved.
    pub const HIGHEST_STEP: f32 = 0.62;
    /// Of these very triangles, if there are any.
    pub fn of_faces(faces: impl Iterator<Item = [Vec3; 3]>) -> Option<Arc<Self>> {
        let (mut points, mut known) = (Vec::new(), HashMap::new());
        let mut number = |at: Vec3| {
            let cell = (at * 20_000.0).round().as_ivec3();
            *known.entry(cell).or_insert_with(|| {
                points.push(at);
                points.len() as u32 - 1
            })
        };
        let triangles: Vec<_> = faces
            .map(|face| face.map(&mut number))
            .filter(|[a, b, c]| a != b && b != c && a != c)
            .collect();
        (!triangles.is_empty()).then(|| {
            Arc::new(Self {
                points,
                triangles,
                halves_steps_of: None,
            })
        })
    }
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
    /// Sets its `bounds`.
    pub fn measure(&mut self) {
        let rest = self.skeleton.place(&self.skeleton.rest());
        let vertices = self.meshes.iter().flat_map(|mesh| mesh.posed(&rest));
        let boxes = vertices.map(|(at, _)| (at, at));
        let all = boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
        self.bounds = all.unwrap_or_default();
    }

    /// The corners of each of its triangles at rest.
    pub fn faces(&self) -> Vec<[Vec3; 3]> {
        let rest = self.skeleton.place(&self.skeleton.rest());
        let faces = self.meshes.iter().flat_map(|mesh| {
            let vertices = mesh.posed(&rest);
            let triangles = mesh.triangles.iter();
            triangles.map(move |corners| corners.map(|corner| vertices[corner as usize].0))
        });
        faces.collect()
    }

    pub fn triangles(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
    }
}
