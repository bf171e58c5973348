//! A glTF file's animations, baked as any other clip is.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{Joint, Motion};
use glam::{Quat, Vec3, Vec4};
use gltf::animation::{Channel, Interpolation, Property};

use super::Reason;
use super::file::{Dropped, File};
use super::nodes::Tree;
use crate::animation::MOST_SECONDS;

/// Bones times frames, in one file's animations; and also their keys.
pub(crate) const MOST_JOINTS: usize = 2_000_000;

struct Track {
    bone: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<Vec4>,
}

pub(super) fn all(file: &File, dropped: &mut Dropped) -> Result<Vec<(String, Motion)>, Reason> {
    if file.animates_more {
        dropped.insert("animation of other things than nodes".into());
    }
    let tree = Tree::of(file)?;
    let (skeleton, mut names, mut motions) =
        (Arc::new(tree.skeleton.clone()), BTreeSet::new(), Vec::new());
    let (mut keys, mut joints) = (0usize, 0);
    for animation in file.document.animations() {
        let wrong = |what: String| format!("in `animations[{}]`, {what}", animation.index());
        let mut tracks = Vec::new();
        for channel in animation.channels() {
            if channel.target().property() == Property::MorphTargetWeights {
                dropped.insert("morph animation (shape keys)".into());
                continue;
            }
            keys = keys.saturating_add(
                channel
                    .sampler()
                    .output()
                    .count()
                    .max(channel.sampler().input().count()),
            );
            if keys > 3 * MOST_JOINTS {
                return Err(format!(
                    "its `animations` have more than {} keys",
                    3 * MOST_JOINTS
                ));
            }
            tracks.extend(
                tree.bones[channel.target().node().index()]
                    .map(|bone| Track::read(file, &channel, bone))
                    .transpose()
                    .map_err(wrong)?,
            );
        }
        // Blender's begin at their first frame, which isn't at 0.
        let times = || tracks.iter().flat_map(|track| track.times.iter().copied());
        let first = times().reduce(f32::min).unwrap_or(0.0);
        let seconds = (times().fold(first, f32::max) - first).max(Motion::RATE.recip());
        if seconds > MOST_SECONDS {
            let name = content::brief(animation.name().unwrap_or_default(), 64);
            dropped.insert(format!(
                "an animation `{name}` of {seconds:.0} s, past the limit of {MOST_SECONDS} s"
            ));
            continue;
        }
        joints += Motion::times(seconds).count() * skeleton.bones.len().max(tracks.len() / 3);
        if joints > MOST_JOINTS {
            return Err(format!(
                "its `animations` have more than {MOST_JOINTS} bone frames (bones times frames)"
            ));
        }
        let frames = Motion::times(seconds).map(|time| {
            let mut frame = skeleton.rest();
            for track in tracks.iter() {
                track.pose(first + time, &mut frame[track.bone]);
            }
            frame
        });
        let mut motion = Motion {
            hits: Vec::new(),
            skeleton: skeleton.clone(),
            seconds,
            frames: frames.collect(),
        };
        keep_in_place(&mut motion);
        let given = animation
            .name()
            .map(|name| content::brief(name, 64).replace(':', "-"))
            .filter(|name| !name.is_empty());
        let name = given
            .filter(|name| names.insert(name.clone()))
            .unwrap_or_else(|| format!("#{}", animation.index() + 1));
        motions.push((name, motion));
    }
    Ok(motions)
}

/// Takes out the way that it travels over the ground from its start to its end, since the game moves bodies.
fn keep_in_place(motion: &mut Motion) {
    let Some(bone) = motion.carrier() else { return };
    let (skeleton, seconds) = (&motion.skeleton, motion.seconds);
    let at = |frame: &[Joint]| Vec3::from(skeleton.place(frame)[bone].translation);
    let travel = (at(&motion.frames[motion.frames.len() - 1]) - at(&motion.frames[0])).with_y(0.0);
    for (frame, time) in motion.frames.iter_mut().zip(Motion::times(seconds)) {
        // All of it, since some rigs' feet don't hang from their hips.
        frame[0].at -= if travel.is_finite() {
            travel * time / seconds
        } else {
            Vec3::ZERO
        };
    }
}

impl Track {
    fn read(file: &File, channel: &Channel, bone: usize) -> Result<Self, Reason> {
        let (sampler, property) = (channel.sampler(), channel.target().property());
        let times: Vec<_> = file
            .numbers(&sampler.input())?
            .into_iter()
            .map(|[time]| time)
            .collect();
        let values: Vec<_> = file
            .numbers::<4>(&sampler.output())?
            .into_iter()
            .map(Vec4::from)
            .collect();
        let each = if sampler.interpolation() == Interpolation::CubicSpline {
            3
        } else {
            1
        };
        if times.is_empty() || !times.is_sorted() || values.len() != each * times.len() {
            return Err(format!(
                "the times in `accessors[{}]` are out of order, or don't match their values",
                sampler.input().index()
            ));
        }
        Ok(Self {
            bone,
            property,
            interpolation: sampler.interpolation(),
            times,
            values,
        })
    }

    fn pose(&self, time: f32, joint: &mut Joint) {
        let next = self.times.partition_point(|key| *key <= time);
        let (from, to) = (next.max(1) - 1, next.min(self.times.len() - 1));
        let gap = self.times[to] - self.times[from];
        let t = if gap > 0.0 {
            (time - self.times[from]) / gap
        } else {
            0.0
        };
        let turn = |value: Vec4| Quat::from_vec4(value.normalize_or(Vec4::W));
        let value = match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear if self.property == Property::Rotation => turn(self.values[from])
                .slerp(turn(self.values[to]), t)
                .into(),
            Interpolation::Linear => self.values[from].lerp(self.values[to], t),
            Interpolation::CubicSpline => {
                let [value, leaving, arriving, wanted] =
                    [3 * from + 1, 3 * from + 2, 3 * to, 3 * to + 1]
                        .map(|index| self.values[index]);
                value.lerp(wanted, t * t * (3.0 - 2.0 * t))
                    + (leaving * (1.0 - t) - arriving * t) * gap * t * (1.0 - t)
            }
        };
        match self.property {
            Property::Translation => joint.at = value.truncate(),
            Property::Rotation => joint.turn = turn(value),
            _ => joint.scale = value.truncate(),
        }
    }
}
