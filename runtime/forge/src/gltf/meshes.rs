//! A glTF file's meshes, as a model.

use content::{Collider, Mesh, Model, Paint, limits};
use glam::{Affine2, Affine3A, Vec2, Vec3, Vec4};
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};

use super::file::{Dropped, File};
use super::nodes::Tree;
use super::textures::{Coordinates, PictureFile, Pictures};
use super::{Reason, materials, skins};
use crate::model::{MOST_TRIANGLES, complete, half_steps};

pub(super) fn model(
    file: &File,
    dropped: &mut Dropped,
) -> Result<(Model, Vec<PictureFile>), Reason> {
    let tree = Tree::of(file)?;
    let rest = tree.skeleton.place(&tree.skeleton.rest());
    let (mut meshes, mut corners, mut pictures) = (Vec::new(), 0usize, Pictures::default());
    for (node, bone) in &tree.nodes {
        let Some(source) = node.mesh() else { continue };
        let morphs = node.weights().or(source.weights()).unwrap_or_default();
        for primitive in source.primitives() {
            if !matches!(
                primitive.mode(),
                Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan
            ) {
                dropped.insert("points or lines".into());
                continue;
            }
            corners = corners.saturating_add(work(&primitive, morphs));
            if corners > 3 * MOST_TRIANGLES {
                return Err(format!(
                    "its `meshes` have more than {MOST_TRIANGLES} triangles"
                ));
            }
            let (paint, laid) = match primitive.material().index() {
                Some(place) => {
                    let (paint, laid) = materials::paint(file, place, &mut pictures, dropped)?;
                    (Paint::Own(paint.into()), laid)
                }
                None => (Paint::Bare, Vec::new()),
            };
            let within = |reason| format!("in `meshes[{}]`, {reason}", source.index());
            let mut mesh = read(file, &primitive, &laid, morphs).map_err(within)?;
            let count = mesh.positions.len();
            (mesh.paint, mesh.node) = (paint, *bone);
            mesh.skin = match node.skin() {
                Some(skin) => {
                    Some(skins::read(file, &primitive, &skin, &tree, count).map_err(within)?)
                }
                None => tree.moves.then(|| skins::rigid(*bone, count)),
            };
            if mesh.normals.is_empty() {
                shade_flat(&mut mesh);
            }
            put(&mut mesh, &rest);
            meshes.extend(Some(mesh).filter(|mesh| !mesh.triangles.is_empty()));
        }
    }
    tree.note_what_it_lacks(file, dropped);
    let mut model = Model {
        meshes,
        nodes: tree.named_nodes(&rest),
        skeleton: if tree.moves {
            tree.skeleton
        } else {
            Default::default()
        }
        .into(),
        ..Model::default()
    };
    let faces = model.faces();
    let is_in_the_world = |at: &Vec3| at.abs().cmple(Vec3::splat(limits::METRES)).all();
    if faces.is_empty() {
        return Err("it has no `meshes` of triangles".into());
    } else if !faces.as_flattened().iter().all(is_in_the_world) {
        return Err(format!(
            "its `meshes` reach more than {} m from the origin; if its units are millimetres, export it with a scale of 0.001",
            limits::METRES
        ));
    }
    model
        .colliders
        .extend(Collider::of_faces(faces.into_iter()));
    let steps = model
        .colliders
        .first()
        .and_then(|surface| half_steps(surface));
    model.colliders.extend(steps);
    Ok((complete(model), pictures.files))
}

/// In corners of triangles.
fn work(primitive: &Primitive, morphs: &[f32]) -> usize {
    let attributes = primitive.attributes().map(|(_, accessor)| accessor);
    let counts = primitive.indices().into_iter().chain(attributes);
    // However small, each is drawn by itself.
    let corners = counts
        .map(|accessor| accessor.count())
        .fold(300, usize::max);
    let applied = morphs.iter().filter(|weight| **weight != 0.0).count();
    corners.saturating_mul(1 + applied / 16)
}

/// With no normals if the file has none. `morphs` are the weights of its morph targets.
fn read(
    file: &File,
    primitive: &Primitive,
    laid: &[Coordinates],
    morphs: &[f32],
) -> Result<Mesh, Reason> {
    let count = (primitive.get(&Semantic::Positions)).map_or(0, |positions| positions.count());
    let vectors = |accessor| {
        file.per_vertex::<3, Vec3>(accessor, count)
            .map(Option::unwrap_or_default)
    };
    let mut positions = vectors(primitive.get(&Semantic::Positions))?;
    let mut normals = vectors(primitive.get(&Semantic::Normals))?;
    for (target, &weight) in primitive
        .morph_targets()
        .zip(morphs)
        .filter(|(_, weight)| **weight != 0.0)
    {
        for (all, shifts) in [
            (&mut positions, target.positions()),
            (&mut normals, target.normals()),
        ] {
            for (each, shift) in all.iter_mut().zip(vectors(shifts)?) {
                *each += shift * weight;
            }
        }
    }
    let uvs = |&(set, change): &Coordinates| {
        let given = file.per_vertex::<2, Vec2>(primitive.get(&Semantic::TexCoords(set)), count)?;
        let given = given.unwrap_or_else(|| vec![Vec2::ZERO; count]).into_iter();
        Ok::<Vec<_>, Reason>(given.map(|uv| change.transform_point2(uv)).collect())
    };
    let colors = file.per_vertex::<4, _>(primitive.get(&Semantic::Colors(0)), count)?;
    Ok(Mesh {
        triangles: triangles(file, primitive, count)?,
        normals: normals
            .into_iter()
            .map(|normal| normal.normalize_or(Vec3::Y))
            .collect(),
        uvs: uvs(laid.first().unwrap_or(&(0, Affine2::IDENTITY)))?,
        second_uvs: laid.get(1).map(uvs).transpose()?.unwrap_or_default(),
        colors: colors.unwrap_or_else(|| vec![Vec4::ONE; count]),
        positions,
        ..Mesh::default()
    })
}

fn triangles(file: &File, primitive: &Primitive, count: usize) -> Result<Vec<[u32; 3]>, Reason> {
    let indices: Vec<u32> = match primitive.indices() {
        Some(accessor) => (file.numbers(&accessor)?.into_iter())
            .map(|[index]| index as u32)
            .collect(),
        None => (0..count as u32).collect(),
    };
    if indices.iter().any(|index| *index as usize >= count) {
        return Err("`indices` name a vertex that isn't there".into());
    }
    let threes = indices.windows(3);
    Ok(match primitive.mode() {
        Mode::TriangleStrip => (threes.enumerate())
            .map(|(number, three)| [three[0], three[1 + number % 2], three[2 - number % 2]])
            .collect(),
        Mode::TriangleFan => threes
            .map(|three| [indices[0], three[1], three[2]])
            .collect(),
        _ => indices.as_chunks().0.into(),
    })
}

/// Gives each triangle vertices of its own, which face as it does.
fn shade_flat(mesh: &mut Mesh) {
    fn spread<T: Copy>(all: &mut Vec<T>, corners: &[u32]) {
        *all = corners
            .iter()
            .filter_map(|&corner| all.get(corner as usize).copied())
            .collect();
    }
    let corners = mesh.triangles.concat();
    spread(&mut mesh.positions, &corners);
    spread(&mut mesh.uvs, &corners);
    spread(&mut mesh.second_uvs, &corners);
    spread(&mut mesh.colors, &corners);
    if let Some(skin) = &mut mesh.skin {
        spread(&mut skin.joints, &corners);
        spread(&mut skin.weights, &corners);
    }
    let faces = mesh.positions.as_chunks().0.iter();
    let normals = faces.flat_map(|&[a, b, c]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3]);
    mesh.normals = normals.collect();
    mesh.triangles = Vec::from_iter(0..corners.len() as u32).as_chunks().0.into();
}

/// Puts a mesh with no skin where its node is, and keeps the outside of one that is mirrored outside.
fn put(mesh: &mut Mesh, rest: &[Affine3A]) {
    let first_bind = mesh.skin.as_ref().and_then(|skin| skin.binds.first());
    let place = first_bind.map_or(rest[mesh.node], |(bone, bind)| rest[*bone] * *bind);
    if place.matrix3.determinant() < 0.0 {
        for corners in &mut mesh.triangles {
            corners.swap(1, 2);
        }
    }
    if mesh.skin.is_none() {
        let facing = place.matrix3.inverse().transpose();
        for at in &mut mesh.positions {
            *at = place.transform_point3(*at);
        }
        for normal in &mut mesh.normals {
            *normal = (facing * *normal).normalize_or(Vec3::Y);
        }
    }
}
