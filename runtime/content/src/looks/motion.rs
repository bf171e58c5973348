//! A baked clip, and how it is carried over to another skeleton than its own.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::skeleton::{Joint, Skeleton};

#[derive(Debug, Serialize, Deserialize)]
pub struct Motion {
    pub skeleton: Arc<Skeleton>,
    pub seconds: f32,
    /// A joint for each bone: at 0, at each frame after, and at the very end. There are at least two.
    pub frames: Vec<Vec<Joint>>,
    /// When each of its hit windows opens and closes, in seconds.
    pub hits: Vec<(f32, f32)>,
}

/// Each limb's bone and the next. Two rigs can rest with these at different angles, as in a T and an A.
const LIMBS: [(&str, &str); 4] = [
    ("arm", "forearm"),
    ("forearm", "hand"),
    ("thigh", "shin"),
    ("shin", "foot"),
];

impl Motion {
    /// Frames a second.
    pub const RATE: f32 = 30.0;

    /// The time of each frame of a motion this long.
    pub fn times(seconds: f32) -> impl Iterator<Item = f32> {
        let last = (seconds * Self::RATE - 0.01).ceil().max(1.0) as u32;
        (0..last)
            .map(|frame| frame as f32 / Self::RATE)
            .chain([seconds])
    }

    /// `progress` is from 0 to 1.
    pub fn at(&self, progress: f32) -> impl Iterator<Item = Joint> {
        let (now, end) = (
            progress.clamp(0.0, 1.0) * self.seconds * Self::RATE,
            self.seconds * Self::RATE,
        );
        let frame = (now as usize).min(self.frames.len() - 2);
        let share = ((now - frame as f32) / (end - frame as f32).clamp(1e-6, 1.0)).min(1.0);
        self.frames[frame]
            .iter()
            .zip(&self.frames[frame + 1])
            .map(move |(from, to)| from.towards(*to, share))
    }

    /// The same movement in `target`'s bones, matched by name; `None` if too few of those match.
    /// Each bone turns in the model's space as its match does, so their own axes needn't agree.
    pub fn fitted(self: &Arc<Self>, target: &Arc<Skeleton>) -> Option<Arc<Self>> {
        let source = &self.skeleton;
        if source == target {
            return Some(self.clone());
        }
        let matches = self.matches(target)?;
        let [theirs, ours] = [source, target].map(|skeleton| skeleton.place(&skeleton.rest()));
        let [their_turns, our_turns] =
            [source, target].map(|skeleton| skeleton.turns(&skeleton.rest()));
        let mut aligned = Vec::<Quat>::new();
        for bone in &target.bones {
            let ways = source
                .limb(&bone.name, &theirs)
                .zip(target.limb(&bone.name, &ours));
            let inherited = bone.parent.map_or(Quat::IDENTITY, |parent| aligned[parent]);
            aligned.push(ways.map_or(inherited, |(theirs, ours)| {
                Quat::from_rotation_arc(ours, theirs)
            }));
        }
        let carrier = self.carrier().and_then(|theirs| {
            Some((
                theirs,
                matches.iter().position(|found| *found == Some(theirs))?,
            ))
        });

        let frames = self.frames.iter().map(|frame| {
            let (posed, mut joints, mut turns) =
                (source.turns(frame), target.rest(), Vec::<Quat>::new());
            for (index, bone) in target.bones.iter().enumerate() {
                let above = bone.parent.map_or(Quat::IDENTITY, |parent| turns[parent]);
                if let Some(found) = matches[index] {
                    let turn = posed[found]
                        * their_turns[found].inverse()
                        * aligned[index]
                        * our_turns[index];
                    joints[index].turn = (above.inverse() * turn).normalize();
                }
                turns.push(above * joints[index].turn);
            }
            if let Some((from, to)) = carrier {
                let (low, high) = (theirs[from].translation, ours[to].translation);
                let stature = if low.y > 1e-3 { high.y / low.y } else { 1.0 };
                let wanted = high + (source.place(frame)[from].translation - low) * stature;
                let above = target.bones[to]
                    .parent
                    .map_or(Affine3A::IDENTITY, |parent| target.place(&joints)[parent]);
                joints[to].at = above.inverse().transform_point3(wanted.into());
            }
            joints
        });
        Some(Arc::new(Self {
            skeleton: target.clone(),
            seconds: self.seconds,
            frames: frames.collect(),
            hits: self.hits.clone(),
        }))
    }

    pub fn fits(&self, target: &Skeleton) -> bool {
        self.matches(target).is_some()
    }

    /// For each of `target`'s bones, the one of its own that it follows.
    fn matches(&self, target: &Skeleton) -> Option<Vec<Option<usize>>> {
        let source = &self.skeleton;
        let all_fingers =
            |name: &str| source.find(&name[..name.find("fingers-")? + "fingers".len()]);
        let matches: Vec<_> = target
            .bones
            .iter()
            .map(|bone| source.find(&bone.name).or_else(|| all_fingers(&bone.name)))
            .collect();
        (2 * matches.iter().flatten().count() > source.names().count().min(target.names().count()))
            .then_some(matches)
    }

    /// The bone that carries the body about: the hips, or else the first that leaves its place.
    pub fn carrier(&self) -> Option<usize> {
        let bones = &self.skeleton.bones;
        let strays = |bone: &usize| {
            self.frames
                .iter()
                .any(|frame| !frame[*bone].at.abs_diff_eq(bones[*bone].rest.at, 1e-4))
        };
        self.skeleton
            .find("hips")
            .or_else(|| (0..bones.len()).find(strays))
    }
}

impl Skeleton {
    /// The way that the bone of this name points among `placed`, if it is a limb's.
    pub fn limb(&self, name: &str, placed: &[Affine3A]) -> Option<Vec3> {
        let (side, part) = name.split_once('-')?;
        let (_, next) = LIMBS.iter().find(|(limb, _)| *limb == part)?;
        let (from, to) = (self.find(name)?, self.find(&format!("{side}-{next}"))?);
        Vec3::from(placed[to].translation - placed[from].translation).try_normalize()
    }
}
