//! The motions that are playing, blended into one pose of a model's bones.

use glam::Affine3A;

use super::clip::Plays;
use super::look::BoundModel;
use super::posing::{ClipPlayback, Playing};
use super::skeleton::{Skeleton, bone_name};

/// Seconds of a motion's own length in which it takes the body over, and gives it back.
const CROSS_FADE: f32 = 0.08;

impl BoundModel {
    /// The gaits share the body by their weights, and standing has what they leave. Then a stance,
    /// wounds, a guard, water, the air, a mod's clip, a move, a hit and death each take it over, in that order.
    pub(crate) fn bones(&self, all: &ClipPlayback) -> Vec<Affine3A> {
        let is_fading_in = all.playing.iter().any(|playing| {
            matches!(playing.clip.plays, Plays::During(_)) && playing.progress < 0.25
        });
        let heard = all
            .left
            .iter()
            .filter(|_| is_fading_in)
            .chain(&all.playing)
            .filter(|playing| playing.weight > 0.0);
        let mut layers: Vec<_> = heard
            .filter_map(|playing| Some((playing, self.motions.get(playing.clip.motion.as_ref()?)?)))
            .collect();
        layers.sort_by_key(|(playing, _)| match playing.clip.plays {
            _ if playing.is_requested => 8,
            Plays::Always(_) if playing.clip.only.is_none() => 0,
            Plays::Walking(_) => 1,
            Plays::Always(_) | Plays::Moved => 2,
            Plays::Wounded => 3,
            Plays::Guarding => 4,
            Plays::Afloat(_) => 5,
            Plays::Swimming(_) => 6,
            Plays::Airborne => 7,
            Plays::OnRequest(_) => 8,
            Plays::During(_) => 9,
            Plays::Struck(_) => 10,
            Plays::Dead(_) => 11,
        });
        let gaits = layers.iter().filter(|(playing, _)| {
            !playing.is_requested && matches!(playing.clip.plays, Plays::Walking(_))
        });
        let mut blended = (1.0 - gaits.map(|(playing, _)| playing.weight).sum::<f32>()).max(0.0);
        let skeleton = &self.model.skeleton;
        let mut joints = skeleton.rest();
        for (
            &Playing {
                clip,
                progress,
                weight,
                is_requested,
            },
            motion,
        ) in layers
        {
            let faded = |share: f32| (share / (CROSS_FADE / motion.seconds).min(0.25)).min(1.0);
            let share = weight
                * match clip.plays {
                    Plays::Always(_)
                    | Plays::Guarding
                    | Plays::Afloat(_)
                    | Plays::Swimming(_)
                    | Plays::Airborne
                    | Plays::Moved => 1.0,
                    Plays::Walking(_) if is_requested => 1.0,
                    Plays::Walking(_) => {
                        blended += weight;
                        blended.recip()
                    }
                    Plays::Wounded => progress,
                    Plays::During(_) | Plays::Struck(_) | Plays::OnRequest(_) => {
                        faded(progress.min(1.0 - progress))
                    }
                    Plays::Dead(_) => faded(progress),
                };
            let moved = clip.only.as_ref().map(|name| skeleton.within(name));
            for (bone, (joint, wanted)) in joints.iter_mut().zip(motion.at(progress)).enumerate() {
                if moved.as_ref().is_none_or(|moved| moved[bone]) {
                    *joint = joint.towards(wanted, share.min(1.0));
                }
            }
        }
        skeleton.place(&joints)
    }
}

impl Skeleton {
    /// For each bone, whether it is the one of this name or is inside that.
    fn within(&self, name: &str) -> Vec<bool> {
        let (root, mut within) = (
            self.find(&bone_name(name)),
            Vec::with_capacity(self.bones.len()),
        );
        for (index, bone) in self.bones.iter().enumerate() {
            within.push(root == Some(index) || bone.parent.is_some_and(|parent| within[parent]));
        }
        within
    }
}
