//! The named nodes of a model from a glTF file, and models that are made of some of them.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::model::{Collider, Mesh, Model};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    /// As the file has it.
    pub name: String,
    /// It comes before this node.
    pub parent: Option<usize>,
    /// Its place in the model at rest.
    pub rest: Affine3A,
}

/// Which of a model's nodes are kept, by their places. Each stands for those inside it too.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeSelection {
    /// With none, all are kept but those in `hidden`.
    pub only: Vec<usize>,
    pub hidden: Vec<usize>,
    /// Makes it rigid, with its origin at that of this node; and if so, whether in that node's own axes.
    pub alone: Option<(usize, bool)>,
}

impl Model {
    /// Those that have this name; or if none has, those that have it in another letter case.
    pub(crate) fn nodes_named(&self, name: &str) -> Vec<usize> {
        let find = |is_it: &dyn Fn(&str) -> bool| {
            let places = 0..self.nodes.len();
            Vec::from_iter(places.filter(|&node| !name.is_empty() && is_it(&self.nodes[node].name)))
        };
        Some(find(&|known| known == name))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| find(&|known| known.eq_ignore_ascii_case(name)))
    }

    pub(crate) fn selected(&self, selection: &NodeSelection) -> Self {
        let NodeSelection {
            only,
            hidden,
            alone,
        } = selection;
        let (mut is_kept, mut is_inside) = (Vec::<bool>::new(), Vec::<bool>::new());
        for (place, node) in self.nodes.iter().enumerate() {
            let outer = node
                .parent
                .map_or(only.is_empty(), |parent| is_kept[parent]);
            is_kept.push((outer || only.contains(&place)) && !hidden.contains(&place));
            let is_top = alone.is_none_or(|(top, _)| top == place);
            is_inside.push(is_top || node.parent.is_some_and(|parent| is_inside[parent]));
        }
        let kept = (self.meshes.iter()).filter(|mesh| is_kept[mesh.node] && is_inside[mesh.node]);
        let mut model = Self {
            meshes: kept.cloned().collect(),
            skeleton: self.skeleton.clone(),
            nodes: self.nodes.clone(),
            pictures: self.pictures.clone(),
            ..Self::default()
        };
        let mut into_own = Affine3A::IDENTITY;
        if let Some((node, has_own_axes)) = *alone {
            let (_, turn, at) = self.nodes[node].rest.to_scale_rotation_translation();
            let turn = Some(turn).filter(|turn| has_own_axes && turn.is_finite());
            into_own = Affine3A::from_rotation_translation(turn.unwrap_or_default(), at).inverse();
            let rest = self.skeleton.place(&self.skeleton.rest());
            for mesh in &mut model.meshes {
                mesh.freeze(&rest, into_own);
            }
            for node in &mut model.nodes {
                node.rest = into_own * node.rest;
            }
            model.skeleton = Arc::default();
        }
        model.measure();
        model.colliders = Vec::from_iter(Collider::of_faces(model.faces().into_iter()));
        // Those of its stairs go with the stairs.
        for steps in self
            .colliders
            .iter()
            .filter(|built| built.halves_steps_of.is_some())
        {
            let points = steps.points.iter().map(|&at| into_own.transform_point3(at));
            let points: Vec<_> = points.collect();
            let middle = points.iter().sum::<Vec3>() / points.len() as f32;
            if middle.clamp(model.bounds.0, model.bounds.1) == middle {
                model.colliders.push(Arc::new(Collider {
                    points,
                    triangles: steps.triangles.clone(),
                    halves_steps_of: steps.halves_steps_of,
                }));
            }
        }
        model
    }
}

impl Mesh {
    /// Takes its skin away with its bones at `rest`, and then moves it by `shift`, which is rigid.
    fn freeze(&mut self, rest: &[Affine3A], shift: Affine3A) {
        let vertices = self.posed(rest).into_iter();
        let moved = vertices
            .map(|(at, normal)| (shift.transform_point3(at), shift.transform_vector3(normal)));
        (self.positions, self.normals) = moved.unzip();
        for (vertex, tangent) in self.tangents.iter_mut().enumerate() {
            let bone = self.skin.as_ref().map_or(Affine3A::IDENTITY, |skin| {
                let (bone, bind) = skin.binds[usize::from(skin.joints[vertex][0])];
                rest[bone] * bind
            });
            let along = (shift * bone).transform_vector3(tangent.truncate());
            *tangent = along.normalize_or(Vec3::X).extend(tangent.w);
        }
        self.skin = None;
    }
}
