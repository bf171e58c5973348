//! From pieces to a model: a mesh for each material, with normals and skin, and the colliders.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use content::{Collider, Mesh, ModId, Model, Paint, Skeleton, Skin, UV_METRES};
use glam::{IVec3, Vec3};

use super::assembly::Piece;
use super::recipe::Solidity;
use super::{complete, weights};

const USUAL_CREASE: f32 = 35.0;

/// A key that is equal for two corners that meet.
fn cell(at: Vec3) -> IVec3 {
    (at * 20_000.0).round().as_ivec3()
}

pub(super) fn model(pieces: &[Piece], owner: &ModId, skeleton: Arc<Skeleton>) -> Model {
    let rest = skeleton.place(&skeleton.rest());
    let mut meshes = BTreeMap::new();
    for piece in pieces.iter().filter(|piece| !piece.faces.is_empty()) {
        let material = piece.material.as_ref().map(|name| owner.qualify(name));
        let mesh = meshes.entry(material.clone()).or_insert_with(|| Mesh {
            paint: material.map_or(Paint::Bare, Paint::Named),
            skin: (!rest.is_empty()).then(|| Skin {
                binds: rest.iter().map(|bone| bone.inverse()).enumerate().collect(),
                ..Skin::default()
            }),
            ..Mesh::default()
        });
        let first = mesh.positions.len();
        add(piece, mesh);
        if let Some(skin) = &mut mesh.skin {
            weights::bind(&mesh.positions[first..], piece.bones.as_deref(), skin);
        }
    }
    let marked = pieces.iter().filter_map(|piece| match piece.solid? {
        Solidity::Hull => Some(Arc::new(hull(piece))),
        _ => None,
    });
    let mut colliders: Vec<_> = marked.collect();
    // With no piece said to be solid, all are that don't say otherwise.
    let is_unsaid = pieces
        .iter()
        .all(|piece| piece.solid.is_none_or(|solid| solid == Solidity::No));
    let exact = pieces.iter().filter(|piece| {
        piece
            .solid
            .map_or(is_unsaid, |solid| solid == Solidity::Mesh)
    });
    colliders.extend(Collider::of_faces(
        exact.flat_map(|piece| &piece.faces).map(|face| face.at),
    ));
    complete(Model {
        meshes: meshes.into_values().collect(),
        skeleton,
        colliders,
        ..Model::default()
    })
}

fn add(piece: &Piece, mesh: &mut Mesh) {
    let least = libm::cosf(piece.smooth.unwrap_or(USUAL_CREASE).to_radians()) - 1e-4;
    let normals: Vec<_> = piece
        .faces
        .iter()
        .map(|face| face.span().normalize_or(Vec3::Y))
        .collect();
    // Each face that meets at a corner counts by its angle there.
    let mut meeting = HashMap::<IVec3, Vec<(Vec3, f32)>>::new();
    for (face, normal) in piece.faces.iter().zip(&normals) {
        for corner in 0..3 {
            let [a, b] = [1, 2]
                .map(|next| (face.at[(corner + next) % 3] - face.at[corner]).normalize_or_zero());
            let around = meeting.entry(cell(face.at[corner])).or_default();
            // More meet only where a shape has been squashed to a point.
            if around.len() < 512 {
                around.push((*normal, libm::acosf(a.dot(b).clamp(-1.0, 1.0))));
            }
        }
    }
    let color =
        (piece.color.map_or(Vec3::ONE, |color| color.linear()) * (1.0 - piece.shade)).extend(1.0);
    let mut known = HashMap::new();
    for (face, own) in piece.faces.iter().zip(normals) {
        let corners = [0, 1, 2].map(|corner| {
            let (at, uv) = (face.at[corner], face.uv[corner] / UV_METRES);
            let alike = meeting[&cell(at)]
                .iter()
                .filter(|(normal, _)| normal.dot(own) >= least);
            let normal = alike
                .map(|(normal, angle)| *normal * *angle)
                .sum::<Vec3>()
                .normalize_or(own);
            *known
                .entry((cell(at), cell(normal / 20.0), cell(uv.extend(0.0))))
                .or_insert_with(|| {
                    mesh.positions.push(at);
                    mesh.normals.push(normal);
                    mesh.uvs.push(uv);
                    mesh.colors.push(color);
                    mesh.positions.len() as u32 - 1
                })
        });
        mesh.triangles.push(corners);
    }
}

/// Of its farthest corner in each of about a hundred directions, so that it is cheap whatever the piece.
fn hull(piece: &Piece) -> Collider {
    let corners = || piece.faces.iter().flat_map(|face| face.at);
    let (low, high) = corners().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| {
        (low.min(at), high.max(at))
    });
    let mut points = Vec::new();
    for way in (0..125).map(|index| IVec3::new(index % 5, index / 5 % 5, index / 25) - 2) {
        // Off the axes, so that a face that is square on to one gives a corner.
        let way =
            (way.as_vec3() + Vec3::new(0.013, 0.007, 0.003)) / (high - low).max(Vec3::splat(1e-3));
        let farthest = corners().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        points.extend(farthest.filter(|point| !points.contains(point)));
    }
    Collider {
        points,
        triangles: Vec::new(),
        halves_steps_of: None,
    }
}
