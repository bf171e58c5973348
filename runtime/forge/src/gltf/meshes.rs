//! A glTF file's meshes, skins and materials, as a model.

use std::sync::Arc;

use content::{Mesh, Model, OwnPaint, Paint, Skin, limits};
use glam::{Affine3A, Mat4, Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};

use super::Reason;
use super::file::{File, embedded};
use super::nodes::Tree;
use crate::model::{MOST_TRIANGLES, surface};

const MOST_PICTURES: usize = 64;

pub(super) fn model(file: &File) -> Result<Model, Reason> {
    let tree = Tree::of(file)?;
    let rest = tree.skeleton.place(&tree.skeleton.rest());
    let (mut meshes, mut corners) = (Vec::new(), 0usize);
    for (node, bone) in &tree.nodes {
        let Some(source) = node.mesh() else { continue };
        for primitive in source.primitives().filter(|primitive| {
            matches!(
                primitive.mode(),
                Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan
            )
        }) {
            let counts = primitive
                .indices()
                .into_iter()
                .chain(primitive.attributes().map(|(_, accessor)| accessor))
                .map(|accessor| accessor.count());
            // However small, each is drawn by itself.
            corners = corners.saturating_add(counts.fold(300, usize::max));
            if corners > 3 * MOST_TRIANGLES {
                return Err(format!(
                    "its `meshes` have more than {MOST_TRIANGLES} triangles"
                ));
            }
            let within = |reason| format!("in `meshes[{}]`, {reason}", source.index());
            let mut mesh = read(file, &primitive).map_err(within)?;
            match node.skin() {
                Some(skin) => {
                    mesh.skin = Some(
                        skinned(file, &primitive, &skin, &tree, mesh.positions.len())
                            .map_err(within)?,
                    )
                }
                None if tree.moves => {
                    let count = mesh.positions.len();
                    mesh.skin = Some(Skin {
                        binds: vec![(*bone, Affine3A::IDENTITY)],
                        joints: vec![[0; 4]; count],
                        weights: vec![[1.0, 0.0, 0.0, 0.0]; count],
                    });
                }
                None => put(&mut mesh, rest[*bone]),
            }
            meshes.push(mesh);
        }
    }
    meshes.retain(|mesh| !mesh.triangles.is_empty());
    let faces = meshes.iter().flat_map(|mesh| {
        let vertices = mesh.posed(&rest);
        mesh.triangles
            .iter()
            .map(move |corners| corners.map(|corner| vertices[corner as usize].0))
    });
    let faces: Vec<_> = faces.collect();
    if faces.is_empty() {
        return Err(
            "it has no `meshes` of triangles; a file of motions alone belongs in `clips`".into(),
        );
    } else if !faces
        .as_flattened()
        .iter()
        .all(|at| at.abs().cmple(Vec3::splat(limits::METRES)).all())
    {
        return Err(format!(
            "its `meshes` reach more than {} m from the origin",
            limits::METRES
        ));
    }
    let skeleton = if tree.moves {
        tree.skeleton
    } else {
        Default::default()
    };
    Ok(Model {
        colliders: Vec::from_iter(surface(faces.into_iter())),
        meshes,
        skeleton: skeleton.into(),
        pictures: pictures(file)?,
        ..Model::default()
    })
}

/// An attribute's value at each of the primitive's `count` vertices, if it has that attribute.
fn attribute<const N: usize, V: From<[f32; N]>>(
    file: &File,
    primitive: &Primitive,
    semantic: Semantic,
    count: usize,
) -> Result<Option<Vec<V>>, Reason> {
    let Some(accessor) = primitive.get(&semantic) else {
        return Ok(None);
    };
    if accessor.count() != count {
        return Err(format!(
            "`accessors[{}]` isn't as long as the positions",
            accessor.index()
        ));
    }
    Ok(Some(
        file.numbers::<N>(&accessor)?
            .into_iter()
            .map(V::from)
            .collect(),
    ))
}

fn read(file: &File, primitive: &Primitive) -> Result<Mesh, Reason> {
    let count = primitive
        .get(&Semantic::Positions)
        .map_or(0, |positions| positions.count());
    let positions: Vec<Vec3> =
        attribute::<3, _>(file, primitive, Semantic::Positions, count)?.unwrap_or_default();
    let indices: Vec<u32> = match primitive.indices() {
        Some(accessor) => file
            .numbers(&accessor)?
            .into_iter()
            .map(|[index]| index as u32)
            .collect(),
        None => (0..count as u32).collect(),
    };
    if indices.iter().any(|index| *index as usize >= count) {
        return Err("`indices` name a vertex that isn't there".into());
    }
    let triangles: Vec<[u32; 3]> = match primitive.mode() {
        Mode::TriangleStrip => indices
            .windows(3)
            .enumerate()
            .map(|(number, three)| [three[0], three[1 + number % 2], three[2 - number % 2]])
            .collect(),
        Mode::TriangleFan => indices
            .windows(3)
            .map(|three| [indices[0], three[1], three[2]])
            .collect(),
        _ => indices.as_chunks().0.into(),
    };
    let normals =
        attribute::<3, Vec3>(file, primitive, Semantic::Normals, count)?.unwrap_or_else(|| {
            let mut sums = vec![Vec3::ZERO; count];
            for corners in triangles
                .iter()
                .map(|corners| corners.map(|corner| corner as usize))
            {
                let [a, b, c] = corners.map(|corner| positions[corner]);
                for corner in corners {
                    sums[corner] += (b - a).cross(c - a);
                }
            }
            sums
        });
    Ok(Mesh {
        normals: normals
            .into_iter()
            .map(|normal| normal.normalize_or(Vec3::Y))
            .collect(),
        tangents: Vec::new(),
        uvs: attribute::<2, _>(file, primitive, Semantic::TexCoords(0), count)?
            .unwrap_or_else(|| vec![Default::default(); count]),
        colors: attribute::<4, _>(file, primitive, Semantic::Colors(0), count)?
            .unwrap_or_else(|| vec![Vec4::ONE; count]),
        paint: primitive
            .material()
            .index()
            .map_or(Paint::Bare, |_| Paint::Own(paint(&primitive.material()))),
        skin: None,
        positions,
        triangles,
    })
}

fn put(mesh: &mut Mesh, place: Affine3A) {
    let facing = place.matrix3.inverse().transpose();
    for at in mesh.positions.iter_mut() {
        *at = place.transform_point3(*at);
    }
    for normal in mesh.normals.iter_mut() {
        *normal = (facing * *normal).normalize_or(Vec3::Y);
    }
    if place.matrix3.determinant() < 0.0 {
        for corners in mesh.triangles.iter_mut() {
            corners.swap(1, 2);
        }
    }
}

fn skinned(
    file: &File,
    primitive: &Primitive,
    skin: &gltf::Skin,
    tree: &Tree,
    count: usize,
) -> Result<Skin, Reason> {
    let wrong = |what: &str| format!("`skins[{}]` {what}", skin.index());
    let bones: Option<Vec<_>> = skin
        .joints()
        .take(tree.nodes.len())
        .map(|node| tree.bones[node.index()])
        .collect();
    let bones = bones.ok_or_else(|| wrong("has a joint that isn't in the scene"))?;
    let inverses = match skin.inverse_bind_matrices() {
        Some(accessor) if accessor.count() > 1024 => return Err(wrong("has too many matrices")),
        Some(accessor) => file
            .numbers::<16>(&accessor)?
            .iter()
            .map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix)))
            .collect(),
        None => vec![Affine3A::IDENTITY; bones.len()],
    };
    let binds: Vec<_> = bones.into_iter().zip(inverses).collect();
    let joints = attribute::<4, [f32; 4]>(file, primitive, Semantic::Joints(0), count)?
        .ok_or("`JOINTS_0` is missing")?;
    let weights = attribute::<4, Vec4>(file, primitive, Semantic::Weights(0), count)?
        .ok_or("`WEIGHTS_0` is missing")?;
    if joints
        .as_flattened()
        .iter()
        .any(|joint| *joint as usize >= binds.len())
    {
        return Err(wrong("has fewer joints than the mesh uses"));
    }
    let shares = weights
        .into_iter()
        .map(|weights| weights.max(Vec4::ZERO))
        .map(|weights| {
            if weights.element_sum() > 1e-6 {
                weights / weights.element_sum()
            } else {
                Vec4::X
            }
        });
    Ok(Skin {
        binds,
        joints: joints
            .into_iter()
            .map(|four| four.map(|joint| joint as u16))
            .collect(),
        weights: shares.map(Vec4::into).collect(),
    })
}

fn paint(material: &gltf::Material) -> OwnPaint {
    let (pbr, picture) = (
        material.pbr_metallic_roughness(),
        |texture: gltf::Texture| texture.source().index(),
    );
    OwnPaint {
        color: pbr.base_color_factor().into(),
        metal: pbr.metallic_factor(),
        roughness: pbr.roughness_factor(),
        glow: Vec3::from(material.emissive_factor()) * material.emissive_strength().unwrap_or(1.0),
        color_map: pbr.base_color_texture().map(|map| picture(map.texture())),
        normal_map: material.normal_texture().map(|map| picture(map.texture())),
        roughness_map: pbr
            .metallic_roughness_texture()
            .map(|map| picture(map.texture())),
        glow_map: material
            .emissive_texture()
            .map(|map| picture(map.texture())),
        cutoff: (material.alpha_mode() == AlphaMode::Mask)
            .then(|| material.alpha_cutoff().unwrap_or(0.5)),
        is_translucent: material.alpha_mode() == AlphaMode::Blend,
        is_two_sided: material.double_sided(),
    }
}

fn pictures(file: &File) -> Result<Vec<Arc<[u8]>>, Reason> {
    let (images, mut bytes) = (&file.document.as_json().images, 0);
    let each = images.iter().enumerate().map(|(number, image)| {
        let picture: Arc<[u8]> = match (
            image
                .buffer_view
                .and_then(|view| file.document.views().nth(view.value())),
            &image.uri,
        ) {
            (Some(view), _) => file.view(&view)?.into(),
            (_, uri) => embedded(
                uri.as_deref().unwrap_or_default(),
                &format!("images[{number}]"),
            )?
            .into(),
        };
        bytes += picture.len() as u64;
        let is_within = number < MOST_PICTURES && bytes <= limits::MODEL_BYTES;
        is_within.then_some(picture).ok_or_else(|| {
            format!(
                "it has more than {MOST_PICTURES} `images`, or more than {} MiB of them",
                limits::MODEL_BYTES >> 20
            )
        })
    });
    each.collect()
}
