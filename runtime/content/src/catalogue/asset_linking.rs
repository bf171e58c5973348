//! Giving a catalogue's kinds the models, motions and colliders that they name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;

use super::Catalogue;
use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::{ModId, Referent};
use crate::kinds::kind::{Kind, Solid, SolidShape};
use crate::kinds::moves::{Move, Window};
use crate::limits;
use crate::looks::built::BuiltAssets;
use crate::looks::look::{BoundModel, Part, Shape};
use crate::looks::model::Model;
use crate::looks::motion::Motion;
use crate::looks::skeleton::bone_name;
use crate::patching::patch::Target;
use crate::syntax::source::{Source, ValueRef};
use crate::values::binding::PropertyBinding;
use crate::values::quantity::{Length, Point, Seconds, Size};

impl Catalogue {
    /// `forged` has every one of its mods. A box stands in for a model that can't be had, and a
    /// motion that can't is left unplayed; each is an error.
    pub fn link_assets(
        &mut self,
        forged: &BTreeMap<ModId, Arc<BuiltAssets>>,
        problems: &mut Problems,
    ) {
        let mut found = Problems::default();
        self.link_all(forged, &mut found);
        self.blame(
            found,
            |plain, without| plain.link_all(forged, without),
            problems,
        );
    }

    fn link_all(&mut self, forged: &BTreeMap<ModId, Arc<BuiltAssets>>, problems: &mut Problems) {
        for (id, made) in forged {
            problems.extend(made.errors.clone());
            for (material, problem) in made
                .materials
                .iter()
                .filter(|(material, _)| !self.materials.contains_key(material))
            {
                let (own, known) = (id.qualify(""), self.materials.keys());
                let known = known.map(|known| known.strip_prefix(&own).unwrap_or(known));
                problems.push(problem.clone().help(did_you_mean(
                    material.strip_prefix(&own).unwrap_or(material),
                    known,
                )));
            }
        }
        let (mut fitted, mut joints) = (BTreeMap::new(), 0);
        let mut kinds = std::mem::take(&mut self.kinds);
        for (id, kind) in kinds.iter_mut().filter(|(_, kind)| kind.needs_assets()) {
            let source = self.sources.get(&Target::new(Referent::Kind, id));
            let top = source.map(Source::top);
            let mut outfitter = AssetLinker {
                catalogue: self,
                forged,
                owner: kind.author.clone(),
                size: kind.size.0,
                top,
                fitted: &mut fitted,
                joints: &mut joints,
                problems,
            };
            outfitter.link_assets(Arc::make_mut(kind));
            if joints > limits::FITTED_JOINTS {
                let message = format!(
                    "with `{id}`, clips have more than {} bones' frames, counted for each model that plays one",
                    limits::FITTED_JOINTS
                );
                problems
                    .push(Problem::error(message).help("give it fewer models, or shorter clips"));
            }
        }
        self.kinds = kinds;
    }
}

impl Kind {
    fn needs_assets(&self) -> bool {
        self.solids
            .iter()
            .any(|solid| matches!(solid.shape, SolidShape::Model(_)))
            || self.look.clips.values().any(|clip| clip.motion.is_some())
            || self
                .look
                .all_parts()
                .iter()
                .any(|part| part.bone.is_some() || matches!(part.shape, Some(Shape::Model(_))))
    }
}

struct AssetLinker<'a> {
    catalogue: &'a Catalogue,
    forged: &'a BTreeMap<ModId, Arc<BuiltAssets>>,
    owner: ModId,
    size: Vec3,
    top: Option<ValueRef<'a>>,
    /// By the ids of a motion and a model.
    fitted: &'a mut BTreeMap<(String, String), Option<Arc<Motion>>>,
    /// Bones times frames in those.
    joints: &'a mut usize,
    problems: &'a mut Problems,
}

impl AssetLinker<'_> {
    fn link_assets(&mut self, kind: &mut Kind) {
        let names: BTreeSet<_> = kind
            .look
            .clips
            .values()
            .filter_map(|clip| clip.motion.clone())
            .collect();
        let motions = names.into_iter().filter_map(|name| {
            Some((
                name.clone(),
                self.find(Referent::Clip, &name, |forged| &forged.motions)?,
            ))
        });
        let motions: Vec<_> = motions.collect();
        let is_whole = self.dress(&mut kind.look.parts, None, &motions);
        let parts = kind.look.all_parts();
        let is_used = |name: &String| {
            parts
                .iter()
                .flat_map(|part| &part.fitting)
                .any(|fitting| fitting.motions.contains_key(name))
        };
        for (name, _) in motions
            .iter()
            .filter(|(name, _)| is_whole && !is_used(name))
        {
            self.complain(
                name,
                format!("the clip `{name}` fits no model in this look"),
                "give a part a `Model` whose bones have the names of the clip's".into(),
            );
        }
        let bones: BTreeSet<_> = parts
            .iter()
            .flat_map(|part| &part.fitting)
            .flat_map(|fitting| fitting.model.skeleton.names())
            .collect();
        for name in kind
            .look
            .clips
            .values()
            .flat_map(|clip| &clip.only)
            .filter(|name| is_whole && !bones.contains(&bone_name(name)))
        {
            self.complain(
                name,
                format!("no model in this look has a bone `{name}`"),
                did_you_mean(name, &bones),
            );
        }
        for action in kind
            .body
            .iter_mut()
            .flat_map(|body| body.moves.values_mut())
        {
            if let Some((name, motion)) = motions
                .iter()
                .find(|(name, _)| action.motion.as_ref() == Some(name))
            {
                self.time(action, name, motion);
            }
        }
        kind.solids = std::mem::take(&mut kind.solids)
            .into_iter()
            .flat_map(|solid| self.expand(solid))
            .collect();
        if kind.solids.len() > limits::EXPANDED_SOLIDS {
            let message = format!(
                "the models in `{}` have more than {} solids",
                kind.id,
                limits::EXPANDED_SOLIDS
            );
            self.problems
                .push(Problem::error(message).help("use fewer, or split it into several kinds"));
            kind.solids = Vec::new();
        }
    }

    /// Gives a move the length and the windows of its motion, unless it has its own.
    fn time(&mut self, action: &mut Move, name: &str, motion: &Motion) {
        if action.seconds == PropertyBinding::default() {
            action.seconds = PropertyBinding::Fixed(Seconds(motion.seconds));
        }
        if let Some(blade) = action
            .blade
            .as_mut()
            .filter(|blade| blade.windows.is_empty())
        {
            let windows = motion.hits.iter().map(|(opens, closes)| Window {
                opens: opens / motion.seconds,
                closes: closes / motion.seconds,
            });
            blade.windows = windows
                .filter_map(|window| window.between(0.0, 1.0))
                .collect();
            if blade.windows.is_empty() {
                self.complain(
                    name,
                    format!("the clip `{name}` has no `hits` for this move's blade"),
                    "give it some, or give the blade `windows`".into(),
                );
            }
        }
    }

    fn expand(&mut self, solid: Solid) -> Vec<Solid> {
        let SolidShape::Model(name) = &solid.shape else {
            return vec![solid];
        };
        match self.find(Referent::Model, name, |forged| &forged.models) {
            Some(model) => model
                .colliders
                .iter()
                .map(|built| Solid {
                    shape: SolidShape::Built(built.clone()),
                    ..solid.clone()
                })
                .collect(),
            None => {
                let ([x, y, z], at) = self.stand_in();
                vec![Solid {
                    shape: SolidShape::Box(x, y, z),
                    at,
                    turn: Point::default(),
                    scale: Size::default(),
                }]
            }
        }
    }

    /// The sides and the centre of the box that the kind fills.
    fn stand_in(&self) -> ([Length; 3], Point) {
        (
            self.size.to_array().map(Length),
            Point(Vec3::Y * self.size.y / 2.0),
        )
    }

    /// `parts` are inside one that shows `outer`. Says whether every model could be had.
    fn dress(
        &mut self,
        parts: &mut [Part],
        outer: Option<&Model>,
        motions: &[(String, Arc<Motion>)],
    ) -> bool {
        let mut is_whole = true;
        for part in parts {
            if let Some(name) = &part.bone {
                part.follows = outer.and_then(|model| model.skeleton.find(&bone_name(name)));
                if part.follows.is_none() {
                    let help = outer.map_or(
                        "put this part among the `parts` of one whose shape is a `Model`".into(),
                        |model| did_you_mean(name, model.skeleton.names()),
                    );
                    self.complain(
                        name,
                        format!("there is no bone `{name}` for this part to follow"),
                        help,
                    );
                }
            }
            if let Some(Shape::Model(name)) = part.shape.clone() {
                let (id, model) = (
                    (self.catalogue).in_place_of(Referent::Model, &self.owner.qualify(&name)),
                    self.find(Referent::Model, &name, |forged| &forged.models),
                );
                let Some(model) = model else {
                    let ([x, y, z], at) = self.stand_in();
                    (part.shape, part.at, part.turn, part.scale) = (
                        Some(Shape::Box(x, y, z)),
                        at,
                        Point::default(),
                        Size::default(),
                    );
                    for inner in part.parts.iter_mut() {
                        inner.bone = None;
                    }
                    self.dress(&mut part.parts, None, motions);
                    is_whole = false;
                    continue;
                };
                let fit = |(name, motion): &(String, Arc<Motion>)| {
                    let fitted = self
                        .fitted
                        .entry((self.owner.qualify(name), id.clone()))
                        .or_insert_with(|| {
                            *self.joints += motion.frames.len() * model.skeleton.bones.len();
                            (*self.joints <= limits::FITTED_JOINTS)
                                .then(|| motion.fitted(&model.skeleton))?
                        });
                    Some((name.clone(), fitted.clone()?))
                };
                let motions = motions.iter().filter_map(fit).collect();
                part.fitting = Some(BoundModel { id, model, motions });
            }
            is_whole &= self.dress(
                &mut part.parts,
                part.fitting.as_ref().map(|fitting| &*fitting.model),
                motions,
            );
        }
        is_whole
    }

    fn find<T>(
        &mut self,
        sort: Referent,
        name: &str,
        among: fn(&BuiltAssets) -> &BTreeMap<String, Option<Arc<T>>>,
    ) -> Option<Arc<T>> {
        let id = self.catalogue.in_place_of(sort, &self.owner.qualify(name));
        let (owner, own_name) = id.split_once(':')?;
        let made = owner
            .parse()
            .ok()
            .and_then(|owner: ModId| self.forged.get(&owner));
        if let Some(found) = made.and_then(|made| among(made).get(own_name)) {
            return found.clone();
        }
        let help = match made {
            Some(made) => did_you_mean(own_name, among(made).keys()),
            None => format!("the mod `{owner}` isn't loaded: list it in the mod's `depends`"),
        };
        self.complain(name, format!("there is no {} `{name}`", sort.word()), help);
        None
    }

    /// About the string `name` in the kind's file.
    fn complain(&mut self, name: &str, message: String, help: String) {
        if let Some(top) = self.top {
            let within = ["look", "solids", "body"]
                .into_iter()
                .filter_map(|field| top.get(field))
                .map(|spot| spot.string(name));
            let spot = within.min_by_key(|spot| spot.span().len()).unwrap_or(top);
            self.problems.push(spot.error(message).help(help));
        }
    }
}
