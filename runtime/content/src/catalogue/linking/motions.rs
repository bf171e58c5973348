//! Fitting a look's motions to its models, and timing moves by them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Linker;
use crate::diagnostics::problem::did_you_mean;
use crate::kinds::kind::Kind;
use crate::kinds::moves::{Move, Window};
use crate::limits;
use crate::looks::look::{Look, Part};
use crate::looks::motion::Motion;
use crate::looks::skeleton::bone_name;
use crate::values::binding::PropertyBinding;
use crate::values::quantity::Seconds;

impl Linker<'_> {
    /// Unless it `is_whole`, some model of the look's is missing, and that has been said.
    pub(super) fn link_motions(&mut self, kind: &mut Kind, is_whole: bool) {
        self.add_usual_clips(kind);
        let clips = kind.look.clips.values();
        let names: BTreeSet<_> = clips.filter_map(|clip| clip.motion.clone()).collect();
        let motions = names
            .into_iter()
            .filter_map(|name| Some((name.clone(), self.motion(&name)?)));
        let motions: BTreeMap<_, _> = motions.collect();
        self.fit(&mut kind.look.parts, &motions);
        if is_whole {
            self.check_fit(&kind.look, motions.keys());
        }
        for action in kind
            .body
            .iter_mut()
            .flat_map(|body| body.moves.values_mut())
        {
            if let Some((name, motion)) = action
                .motion
                .as_ref()
                .and_then(|name| motions.get_key_value(name))
            {
                self.time(action, name, motion);
            }
        }
    }

    fn fit(&mut self, parts: &mut [Part], motions: &BTreeMap<String, Arc<Motion>>) {
        for part in parts {
            if let Some(fitting) = &mut part.fitting {
                let skeleton = &fitting.model.skeleton;
                for (name, motion) in motions {
                    let key = (self.owner.qualify(name), fitting.id.clone());
                    let fitted = self.fitted.entry(key).or_insert_with(|| {
                        self.joints += motion.frames.len() * skeleton.bones.len();
                        (self.joints <= limits::FITTED_JOINTS).then(|| motion.fitted(skeleton))?
                    });
                    (fitting.motions).extend(fitted.clone().map(|fitted| (name.clone(), fitted)));
                }
            }
            self.fit(&mut part.parts, motions);
        }
    }

    fn check_fit<'n>(&mut self, look: &Look, motions: impl Iterator<Item = &'n String>) {
        let parts = look.all_parts();
        let models = || parts.iter().flat_map(|part| &part.fitting);
        for name in
            motions.filter(|name| models().all(|fitting| !fitting.motions.contains_key(*name)))
        {
            let help = "give a part a `Model` with the clip's bone names, or a humanoid `Model` if the clip is for a humanoid";
            self.complain(
                name,
                format!("the clip `{name}` fits no model in this look"),
                help.into(),
            );
        }
        let skeletons = models().map(|fitting| &fitting.model.skeleton);
        let bones = skeletons.flat_map(|skeleton| skeleton.names().chain(skeleton.roles.keys()));
        let bones: BTreeSet<_> = bones.collect();
        let masks = look.clips.values().flat_map(|clip| &clip.only);
        for name in masks.filter(|name| !bones.contains(&bone_name(name))) {
            self.complain(
                name,
                format!("no model in this look has a bone `{name}`"),
                did_you_mean(name, &bones),
            );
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
                let help = "give the clip `hits`, or the blade `windows`".into();
                self.complain(
                    name,
                    format!("the clip `{name}` has no `hits` for this move's blade"),
                    help,
                );
            }
        }
    }
}
