//! Giving a look's parts their models, nodes and bones.

use std::collections::BTreeMap;

use glam::Vec3;

use super::Linker;
use super::lookup::Found;
use crate::diagnostics::problem::did_you_mean;
use crate::looks::look::{BoundModel, Part, Shape};
use crate::looks::nodes::NodeSelection;
use crate::looks::skeleton::bone_name;
use crate::values::quantity::{Point, Size};

/// A part that shows a model, as the parts inside it need it.
pub(super) struct Holder {
    /// With all of its nodes.
    model: Found,
    /// The origin of the node that it shows alone, or of the model.
    origin: Vec3,
    has_bones: bool,
    scale: Vec3,
}

impl Holder {
    fn even_scale(&self) -> f32 {
        let mut axes = self.scale.to_array();
        axes.sort_by(f32::total_cmp);
        axes[1]
    }
}

impl Linker<'_> {
    /// Says whether every model could be had.
    pub(super) fn dress(&mut self, parts: &mut [Part], holder: Option<&Holder>) -> bool {
        let mut is_whole = true;
        for part in parts {
            self.follow_bone(part, holder);
            let inner = match (part.shape.clone(), holder) {
                (Some(Shape::Model(name)), _) => {
                    let found = self.model(&name);
                    let inner = found.and_then(|found| self.show(part, found, None));
                    if inner.is_none() {
                        self.make_a_box_of(part);
                        is_whole = false;
                    }
                    inner
                }
                (None, Some(outer)) if part.node.is_some() => {
                    self.show(part, outer.model.clone(), Some(outer))
                }
                _ => {
                    for name in part.node.iter().chain(&part.only).chain(&part.hide) {
                        let help =
                            "give this part, or the part that contains it, a `Model` as its shape";
                        self.complain(
                            name,
                            format!("there is no model to have the node `{name}`"),
                            help.into(),
                        );
                    }
                    None
                }
            };
            is_whole &= self.dress(&mut part.parts, inner.as_ref());
        }
        is_whole
    }

    fn follow_bone(&mut self, part: &mut Part, holder: Option<&Holder>) {
        let Some(name) = &part.bone else { return };
        let holder = holder.filter(|holder| holder.has_bones);
        let skeleton = holder.map(|holder| &holder.model.1.skeleton);
        part.follows = skeleton.and_then(|skeleton| skeleton.find(&bone_name(name)));
        if part.follows.is_none() {
            let help = skeleton.map_or(
                "put this part in the `parts` of a part whose shape is a `Model` with bones".into(),
                |skeleton| did_you_mean(name, skeleton.names().chain(skeleton.roles.keys())),
            );
            self.complain(
                name,
                format!("there is no bone `{name}` for this part to follow"),
                help,
            );
        } else if self.is_past_api_1_0(&self.owner) {
            // In API 1.0 a held part keeps its own size, so its mods give it its holder's scale by hand.
            part.held_scale = holder.map(Holder::even_scale);
        }
    }

    /// Has `part` show what it picks of `found`, which is the model of the part that it is in if it is `taken_from` that.
    fn show(
        &mut self,
        part: &mut Part,
        found: Found,
        taken_from: Option<&Holder>,
    ) -> Option<Holder> {
        let taken = part.parts.iter().filter(|inner| inner.shape.is_none());
        let taken = taken.flat_map(|inner| &inner.node);
        let mut selection = NodeSelection {
            only: self.nodes(&found, &part.only)?,
            hidden: self.nodes(&found, part.hide.iter().chain(taken))?,
            alone: None,
        };
        let mut origin = Vec3::ZERO;
        if let Some(&node) = self.nodes(&found, &part.node)?.first() {
            origin = found.1.nodes[node].rest.translation.into();
            if let Some(holder) = taken_from {
                part.shape = Some(Shape::Model(found.0.clone()));
                part.held_scale = Some(holder.even_scale());
                part.scale.0 *= holder.scale / holder.even_scale();
                if holder.has_bones && part.follows.is_none() {
                    part.follows = Some(node);
                }
            }
            if part.follows.is_none() {
                part.at.0 += match taken_from {
                    Some(holder) => (origin - holder.origin) * holder.scale / holder.even_scale(),
                    None => origin * part.scale.0,
                };
            }
            selection.alone = Some((node, part.follows.is_some()));
        }
        let (id, model) = self.select(&found, selection);
        let has_bones = !model.skeleton.bones.is_empty();
        let motions = BTreeMap::new();
        part.fitting = Some(BoundModel { id, model, motions });
        Some(Holder {
            model: found,
            origin,
            has_bones,
            scale: part.scale.0,
        })
    }

    fn make_a_box_of(&self, part: &mut Part) {
        let ([x, y, z], at) = self.stand_in();
        (part.shape, part.at) = (Some(Shape::Box(x, y, z)), at);
        (part.turn, part.scale) = (Point::default(), Size::default());
        for inner in &mut part.parts {
            inner.bone = None;
            inner.node.take_if(|_| inner.shape.is_none());
        }
    }
}

/// A character that was modelled facing another way would walk backwards, unless its part has been given a `turn`.
pub(super) fn turn_to_face_north(parts: &mut [Part]) {
    for part in parts.iter_mut().filter(|part| part.turn.0 == Vec3::ZERO) {
        if let Some(fitting) = &part.fitting {
            part.turn.0.y = fitting.model.skeleton.facing;
        }
    }
}
