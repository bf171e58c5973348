//! The bones that a glTF file's meshes follow.

use std::collections::BTreeMap;

use content::Skin;
use glam::{Affine3A, Mat4, Vec4};
use gltf::{Primitive, Semantic};

use super::Reason;
use super::file::File;
use super::nodes::{MOST_BONES, Tree};

/// That one mesh follows. The graphics card is given no more.
const MOST_BINDS: usize = 256;

/// For a mesh of `count` vertices that moves as one with `bone`.
pub(super) fn rigid(bone: usize, count: usize) -> Skin {
    Skin {
        binds: vec![(bone, Affine3A::IDENTITY)],
        joints: vec![[0; 4]; count],
        weights: vec![[1.0, 0.0, 0.0, 0.0]; count],
    }
}

/// Each of the primitive's `count` vertices keeps its four strongest joints.
pub(super) fn read(
    file: &File,
    primitive: &Primitive,
    skin: &gltf::Skin,
    tree: &Tree,
    count: usize,
) -> Result<Skin, Reason> {
    let wrong = |what: &str| format!("`skins[{}]` {what}", skin.index());
    let joints = skin.joints().take(MOST_BONES);
    let bones: Option<Vec<_>> = joints.map(|node| tree.bones[node.index()]).collect();
    let bones = bones.ok_or_else(|| wrong("has a joint that isn't in the scene"))?;
    let inverses = match skin.inverse_bind_matrices() {
        Some(accessor) if accessor.count() > MOST_BONES => {
            return Err(wrong("has too many matrices"));
        }
        Some(accessor) => (file.numbers::<16>(&accessor)?.iter())
            .map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix)))
            .collect(),
        None => vec![Affine3A::IDENTITY; bones.len()],
    };
    let all: Vec<_> = bones.into_iter().zip(inverses).collect();
    let set = |number: u32| {
        let joints =
            file.per_vertex::<4, [f32; 4]>(primitive.get(&Semantic::Joints(number)), count)?;
        let weights =
            file.per_vertex::<4, [f32; 4]>(primitive.get(&Semantic::Weights(number)), count)?;
        Ok::<_, Reason>(joints.zip(weights))
    };
    let (first, second) = (
        set(0)?.ok_or("`JOINTS_0` or `WEIGHTS_0` is missing")?,
        set(1)?,
    );
    let (mut skin, mut places) = (Skin::default(), BTreeMap::new());
    for vertex in 0..count {
        let sets = [&first].into_iter().chain(&second);
        let pulls =
            sets.flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]));
        let mut pulls: Vec<_> = pulls.collect();
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        let weights = Vec4::from_array([0, 1, 2, 3].map(|pull| pulls[pull].1.max(0.0)));
        let weights = if weights.element_sum() > 1e-6 {
            weights / weights.element_sum()
        } else {
            Vec4::X
        };
        let mut four = [0; 4];
        for pull in (0..4).filter(|&pull| weights[pull] > 0.0) {
            let joint = pulls[pull].0 as usize;
            let bind = *all
                .get(joint)
                .ok_or_else(|| wrong("has fewer joints than the mesh uses"))?;
            four[pull] = *places.entry(joint).or_insert_with(|| {
                skin.binds.push(bind);
                skin.binds.len() as u16 - 1
            });
        }
        skin.joints.push(four);
        skin.weights.push(weights.into());
    }
    match skin.binds.len() <= MOST_BINDS {
        true => Ok(skin),
        false => Err(wrong(&format!(
            "moves one mesh by more than {MOST_BINDS} joints"
        ))),
    }
}
