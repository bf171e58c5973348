//! A glTF scene's tree of nodes, as a skeleton.

use std::collections::BTreeSet;

use content::{Bone, Joint, Skeleton, bone_name};
use glam::{Affine3A, Quat, Vec3};
use gltf::{Document, Node};

use super::Reason;
use super::file::{Dropped, File};
use crate::animation::{humanoid, rig};

/// In a model that moves.
pub(super) const MOST_BONES: usize = 1024;

pub(super) struct Tree<'a> {
    /// Its first bone turns the whole round.
    pub skeleton: Skeleton,
    /// Each of the scene's nodes, and its bone.
    pub nodes: Vec<(Node<'a>, usize)>,
    /// By a node's place in the file.
    pub bones: Vec<Option<usize>>,
    pub moves: bool,
}

impl<'a> Tree<'a> {
    pub fn of(file: &'a File) -> Result<Self, Reason> {
        let document = &file.document;

        let mut tree = Self {
            skeleton: Skeleton {
                bones: vec![Bone {
                    name: String::new(),
                    parent: None,
                    rest: Joint::new(Vec3::ZERO, super::writing::ABOUT_TURN),
                }],
                ..Skeleton::default()
            },
            nodes: Vec::new(),
            bones: vec![None; document.nodes().len()],
            moves: document.animations().len() + document.skins().len() > 0,
        };
        let mut waiting: Vec<_> = roots(document).into_iter().map(|node| (node, 0)).collect();
        while let Some((node, parent)) = waiting.pop() {
            let (bone, number) = (tree.skeleton.bones.len(), node.index());
            if tree.bones[number].replace(bone).is_some() {
                return Err(format!(
                    "`nodes[{number}]` is inside itself, or inside two others"
                ));
            }
            let (at, turn, scale) = node.transform().decomposed();
            let rest = Joint {
                at: at.into(),
                turn: Quat::from_array(turn).normalize(),
                scale: scale.into(),
            };
            if !rest.matrix().is_finite() {
                return Err(format!(
                    "`nodes[{number}]` has a transform that isn't a number"
                ));
            }
            tree.skeleton.bones.push(Bone {
                name: node.name().map_or(format!("node-{number}"), bone_name),
                parent: Some(parent),
                rest,
            });
            waiting.extend(node.children().map(|child| (child, bone)));
            tree.nodes.push((node, bone));
        }
        if tree.moves {
            if tree.nodes.len() > MOST_BONES {
                return Err(format!(
                    "it moves and has {} `nodes`, and the limit for that is {MOST_BONES}",
                    tree.nodes.len()
                ));
            }
            let is_skinned = document.skins().len() > 0;
            let meshes = tree
                .nodes
                .iter()
                .filter(|(node, _)| is_skinned && node.mesh().is_some());
            humanoid::recognise(&mut tree.skeleton, &meshes.map(|(_, bone)| *bone).collect());
            rig::add_grips(&mut tree.skeleton);
        }
        Ok(tree)
    }

    /// One for each of the bones that are the file's, which are at `rest`.
    pub fn named_nodes(&self, rest: &[Affine3A]) -> Vec<content::Node> {
        let names = self
            .nodes
            .iter()
            .map(|(node, _)| node.name().unwrap_or_default());
        let each = [""]
            .into_iter()
            .chain(names)
            .zip(&self.skeleton.bones)
            .zip(rest);
        let each = each.map(|((name, bone), rest)| content::Node {
            name: name.into(),
            parent: bone.parent,
            rest: *rest,
        });
        each.collect()
    }

    pub fn note_what_it_lacks(&self, file: &File, dropped: &mut Dropped) {
        let mut elsewhere = file.document.scenes().flat_map(|scene| scene.nodes());
        if elsewhere.any(|node| self.bones[node.index()].is_none() && has_content(&node)) {
            dropped.insert("more than one scene".into());
        }
    }
}

fn has_content(node: &Node) -> bool {
    node.mesh().is_some() || node.children().len() > 0
}

/// Those of the default scene; or if that is empty, of the first that isn't; or with none, every node that is in no other.
fn roots(document: &Document) -> Vec<Node<'_>> {
    let mut scenes = document
        .default_scene()
        .into_iter()
        .chain(document.scenes());
    if let Some(scene) = scenes.find(|scene| scene.nodes().any(|node| has_content(&node))) {
        return scene.nodes().collect();
    }
    let inner = document.nodes().flat_map(|node| node.children());
    let inner: BTreeSet<_> = inner.map(|node| node.index()).collect();
    document
        .nodes()
        .filter(|node| !inner.contains(&node.index()))
        .collect()
}
