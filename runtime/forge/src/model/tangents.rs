//! The way that a mesh's texture lies at each vertex, which a normal map needs.

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use content::{Mesh, Paint};
use glam::{Vec3, Vec4};

struct Surface<'a>(&'a mut Mesh);

impl Surface<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.0.triangles[face][corner] as usize
    }
}

impl Geometry for Surface<'_> {
    fn num_faces(&self) -> usize {
        self.0.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.positions[self.vertex(face, corner)].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.normals[self.vertex(face, corner)].into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.0.uvs[self.vertex(face, corner)].into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let vertex = self.vertex(face, corner);
        if let Some(found) = space.map(|space| Vec4::from(space.tangent_encoded()))
            && let Some(way) = Vec3::try_normalize(found.truncate())
        {
            // glTF's V runs down a picture, and a normal map's green runs up.
            self.0.tangents[vertex] = way.extend(-found.w);
        }
    }
}

pub(super) fn add(mesh: &mut Mesh) {
    mesh.tangents = mesh
        .normals
        .iter()
        .map(|normal| normal.any_orthonormal_vector().extend(1.0))
        .collect();
    let is_smooth = matches!(&mesh.paint, Paint::Own(paint) if paint.normal_map.is_none());
    if !is_smooth && is_tractable(mesh) {
        _ = generate_tangents(&mut Surface(mesh));
    }
}

/// The library's work is the square of the triangles round one point, and it searches the whole
/// mesh for each triangle that has no area.
fn is_tractable(mesh: &Mesh) -> bool {
    const MOST_ROUND_A_POINT: usize = 1_000;
    const MOST_STEPS: usize = 300_000_000;
    let corners = |triangle: &[u32; 3]| triangle.map(|vertex| mesh.positions[vertex as usize]);
    let flat = mesh
        .triangles
        .iter()
        .map(corners)
        .filter(|[a, b, c]| a == b || b == c || c == a);
    let points = mesh.triangles.iter().flat_map(corners);
    let mut points: Vec<_> = points.map(|at| at.to_array().map(f32::to_bits)).collect();
    points.sort_unstable();
    flat.count() * mesh.triangles.len() <= MOST_STEPS
        && points
            .chunk_by(PartialEq::eq)
            .all(|same| same.len() <= MOST_ROUND_A_POINT)
}
