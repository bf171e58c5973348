//! The forge's meshes, as Bevy's.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

use crate::convert;

pub fn mesh(from: &content::Mesh) -> Mesh {
    let threes = |all: &[glam::Vec3]| all.iter().map(|each| each.to_array()).collect::<Vec<_>>();
    let fours = |all: &[glam::Vec4]| all.iter().map(|each| each.to_array()).collect::<Vec<_>>();
    let mut mesh = Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, threes(&from.positions))
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, threes(&from.normals))
    .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, fours(&from.tangents))
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_UV_0,
        from.uvs.iter().map(|uv| uv.to_array()).collect::<Vec<_>>(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, fours(&from.colors))
    .with_inserted_indices(Indices::U32(from.triangles.concat()));
    if !from.second_uvs.is_empty() {
        let uvs: Vec<_> = from.second_uvs.iter().map(|uv| uv.to_array()).collect();
        mesh.insert_attribute(Mesh::ATTRIBUTE_UV_1, uvs);
    }
    if let Some(skin) = &from.skin {
        mesh.insert_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(skin.joints.clone()),
        );
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, skin.weights.clone());
    }
    mesh
}

pub fn binds(skin: &content::Skin) -> SkinnedMeshInverseBindposes {
    skin.binds
        .iter()
        .map(|(_, bind)| convert::matrix(*bind))
        .collect::<Vec<_>>()
        .into()
}
