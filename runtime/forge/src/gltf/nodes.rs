//! A glTF scene's tree of nodes, as a skeleton.

use content::{Bone, Joint, Skeleton, bone_name};
use glam::{Quat, Vec3};
use gltf::Node;

use super::Reason;
use super::file::File;
use crate::animation::rig;

/// In a model that moves. The graphics card is given no more.
const MOST_BONES: usize = 250;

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
        let scene = document
            .default_scene()
            .or_else(|| document.scenes().next())
            .ok_or("it has no `scenes`")?;
        let mut tree = Self {
            skeleton: Skeleton {
                bones: vec![Bone {
                    name: String::new(),
                    parent: None,
                    rest: Joint::new(Vec3::ZERO, super::writing::ABOUT_TURN),
                }],
            },
            nodes: Vec::new(),
            bones: vec![None; document.nodes().len()],
            moves: document.animations().len() + document.skins().len() > 0,
        };
        let mut waiting: Vec<_> = scene.nodes().map(|node| (node, 0)).collect();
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
            rig::add_grips(&mut tree.skeleton);
        }
        Ok(tree)
    }
}
