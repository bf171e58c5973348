//! Giving a catalogue's kinds the models, motions and colliders that they name.

mod lookup;
mod motions;
mod parts;
mod sizes;
mod solids;
mod usual_clips;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::Catalogue;
use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::{ModId, Referent};
use crate::kinds::kind::{Kind, SolidShape};
use crate::limits;
use crate::looks::built::BuiltAssets;
use crate::looks::look::Shape;
use crate::looks::model::Model;
use crate::looks::motion::Motion;
use crate::looks::nodes::NodeSelection;
use crate::patching::patch::Target;
use crate::syntax::source::{Source, ValueRef};
use crate::values::quantity::{Length, Point};

/// For each of a catalogue's mods.
pub(super) type Forged = BTreeMap<ModId, Arc<BuiltAssets>>;

impl Catalogue {
    /// `forged` has every one of its mods. A box stands in for a model that can't be had, and a
    /// motion that can't is left unplayed; each is an error.
    pub fn link_assets(
        &mut self,
        forged: BTreeMap<ModId, Arc<BuiltAssets>>,
        problems: &mut Problems,
    ) {
        let mut found = Problems::default();
        self.link_all(&forged, &mut found);
        self.blame(
            found,
            |plain, without| plain.link_all(&forged, without),
            problems,
        );
        self.defer_model_kinds(forged);
    }

    fn link_all(&mut self, forged: &Forged, problems: &mut Problems) {
        for (id, made) in forged {
            problems.extend(made.errors.clone());
            for (material, problem) in made
                .materials
                .iter()
                .filter(|(material, _)| !self.materials.contains_key(material))
            {
                let (own, known) = (id.qualify(""), self.materials.keys());
                let known = known.map(|known| known.strip_prefix(&own).unwrap_or(known));
                let typed = material.strip_prefix(&own).unwrap_or(material);
                problems.push(problem.clone().help(did_you_mean(typed, known)));
            }
        }
        let mut kinds = std::mem::take(&mut self.kinds);
        let mut linker = Linker::new(self, forged, problems);
        for (id, kind) in kinds.iter_mut().filter(|(_, kind)| kind.needs_assets()) {
            let source = self.sources.get(&Target::new(Referent::Kind, id));
            linker.link(Arc::make_mut(kind), source.map(Source::top));
        }
        self.kinds = kinds;
    }
}

impl Kind {
    fn needs_assets(&self) -> bool {
        let names_nodes = |node: &Option<String>, lists: [&Vec<String>; 2]| {
            node.is_some() || lists.iter().any(|names| !names.is_empty())
        };
        self.solids.iter().any(|solid| {
            matches!(solid.shape, SolidShape::Model(_))
                || names_nodes(&solid.node, [&solid.only, &solid.hide])
        }) || self.look.clips_from.is_some()
            || self.look.clips.values().any(|clip| clip.motion.is_some())
            || self.look.all_parts().iter().any(|part| {
                part.bone.is_some()
                    || matches!(part.shape, Some(Shape::Model(_)))
                    || names_nodes(&part.node, [&part.only, &part.hide])
            })
    }
}

/// Links kinds one after another, which share what it makes.
pub(super) struct Linker<'a> {
    catalogue: &'a Catalogue,
    forged: &'a Forged,
    problems: &'a mut Problems,
    /// Of the kind that is being linked: its author, its size and its text.
    owner: ModId,
    size: Vec3,
    top: Option<ValueRef<'a>>,
    /// By the ids of a motion and a model.
    fitted: BTreeMap<(String, String), Option<Arc<Motion>>>,
    /// Bones times frames in those.
    joints: usize,
    /// By the id of the model that they are made from.
    selections: BTreeMap<(String, NodeSelection), Arc<Model>>,
    /// In those.
    triangles: usize,
}

impl<'a> Linker<'a> {
    pub fn new(catalogue: &'a Catalogue, forged: &'a Forged, problems: &'a mut Problems) -> Self {
        Self {
            catalogue,
            forged,
            problems,
            owner: ModId::default(),
            size: Vec3::ONE,
            top: None,
            fitted: BTreeMap::new(),
            joints: 0,
            selections: BTreeMap::new(),
            triangles: 0,
        }
    }

    /// `top` is its text.
    pub fn link(&mut self, kind: &mut Kind, top: Option<ValueRef<'a>>) {
        (self.owner, self.size, self.top) = (kind.author.clone(), kind.size.0, top);
        let is_whole = self.dress(&mut kind.look.parts, None);
        if kind.body.is_some() {
            parts::turn_to_face_north(&mut kind.look.parts);
        }
        self.link_motions(kind, is_whole);
        self.link_solids(kind);
        self.take_size_of_model(kind);
        if self.joints > limits::FITTED_JOINTS {
            let message = format!(
                "with `{}`, the clips exceed {} bone frames (bones times frames, for each model that plays a clip)",
                kind.id,
                limits::FITTED_JOINTS
            );
            (self.problems)
                .push(Problem::error(message).help("use fewer models, or shorter clips"));
        }
    }

    /// Whether the mod `id` is written for a later API than the first.
    fn is_past_api_1_0(&self, id: &ModId) -> bool {
        (self.catalogue.mods.get(id)).is_some_and(|package| package.manifest.api.minor > 0)
    }

    /// The sides and the centre of the box that the kind fills.
    fn stand_in(&self) -> ([Length; 3], Point) {
        (
            self.size.to_array().map(Length),
            Point(Vec3::Y * self.size.y / 2.0),
        )
    }

    /// About the string `name` in the kind's file.
    fn complain(&mut self, name: &str, message: String, help: String) {
        if let Some(top) = self.top {
            self.problems
                .push(spot_of(top, name).error(message).help(help));
        }
    }
}

/// Where the text of a kind names something that the forge builds.
fn spot_of<'a>(top: ValueRef<'a>, name: &str) -> ValueRef<'a> {
    let fields = ["look", "solids", "body"].into_iter();
    let within = fields
        .filter_map(|field| top.get(field))
        .map(|spot| spot.string(name));
    within.min_by_key(|spot| spot.span().len()).unwrap_or(top)
}
