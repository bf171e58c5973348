//! Where a look's parts are at a given moment. It keeps no state, so a replay, a rewind and a
//! single shot all show what play showed.

use glam::{Affine3A, Quat, Vec3};

use crate::clip::{Clip, Plays};
use crate::look::{Fitting, Look, Part};
use crate::property::Props;
use crate::quantity::Point;

/// How much of a move passes while it takes its parts over, and again while it gives them back.
const HANDOVER: f32 = 0.15;
/// The same for a motion, in seconds of its own length.
const CROSS_FADE: f32 = 0.08;

/// What an object is doing, as far as its clips care.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity<'a> {
    pub seconds: f64,
    /// Metres walked so far.
    pub travelled: f32,
    /// Metres a second.
    pub pace: f32,
    /// The move under way, and how far through it.
    pub acting: Option<(&'a str, f32)>,
    /// Seconds since the last hit.
    pub since_struck: Option<f32>,
    /// The fraction of health that is lost.
    pub wounded: f32,
}

/// A part's place in its object's space.
#[derive(Clone, Debug, PartialEq)]
pub struct PosedPart {
    pub at: Vec3,
    pub rotation: Quat,
    pub grow: f32,
    pub glow: f32,
    /// The places of its model's bones, in the model's space.
    pub bones: Vec<Affine3A>,
}

impl PosedPart {
    const ORIGIN: Self = Self {
        at: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        grow: 1.0,
        glow: 1.0,
        bones: Vec::new(),
    };

    /// A point of the part's own space, in its object's.
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.at + self.rotation * (point * self.grow)
    }
}

struct Playing<'a> {
    clip: &'a Clip,
    progress: f32,
    weight: f32,
}

impl Look {
    /// One pose for each of [`Look::all_parts`], in that order.
    pub fn pose(&self, activity: &Activity, props: &Props) -> Vec<PosedPart> {
        let clips = self.clips.values();
        let playing: Vec<_> =
            (clips.filter_map(|clip| self.playing(clip, activity, props))).collect();
        let mut posed = Vec::new();
        pose_within(
            &PosedPart::ORIGIN,
            Vec3::ONE,
            &self.parts,
            &playing,
            &mut posed,
        );
        posed
    }

    fn playing<'a>(&self, clip: &'a Clip, now: &Activity, props: &Props) -> Option<Playing<'a>> {
        let (progress, weight) = match &clip.plays {
            Plays::Always(period) => {
                let cycles = now.seconds / f64::from(period.0.max(f32::EPSILON));
                (cycles.fract() as f32, 1.0)
            }
            Plays::Walking(speed) => (
                (now.travelled / self.stride.0).fract(),
                self.gait_weight(speed.of(props).0, now.pace, props),
            ),
            Plays::During(name) => (now.acting.filter(|(acting, _)| acting == name)?.1, 1.0),
            Plays::Struck(length) => (now.since_struck.filter(|&s| s < length.0)? / length.0, 1.0),
            Plays::Wounded => (now.wounded, 1.0),
        };
        Some(Playing {
            clip,
            progress,
            weight: weight * clip.strength.of(props).0,
        })
    }

    /// 1 at a gait's own speed, falling to 0 at the next gait's on either side, or at rest.
    fn gait_weight(&self, speed: f32, pace: f32, props: &Props) -> f32 {
        let speeds = self.clips.values().filter_map(|clip| match &clip.plays {
            Plays::Walking(speed) => Some(speed.of(props).0),
            _ => None,
        });
        let neighbour = if pace < speed {
            Some(speeds.filter(|&other| other < speed).fold(0.0, f32::max))
        } else {
            speeds.filter(|&other| other > speed).reduce(f32::min)
        };
        neighbour.map_or(1.0, |other| ((pace - other) / (speed - other)).max(0.0))
    }
}

/// `stretch` is the parent's own `scale`.
fn pose_within(
    parent: &PosedPart,
    stretch: Vec3,
    parts: &[Part],
    playing: &[Playing],
    posed: &mut Vec<PosedPart>,
) {
    for part in parts {
        let tracks = || (playing.iter()).filter_map(|p| Some((p, p.clip.tracks.get(&part.name)?)));
        let taken_over = tracks()
            .filter(|(playing, _)| matches!(playing.clip.plays, Plays::During(_)))
            .map(|(playing, _)| (playing.progress.min(1.0 - playing.progress) / HANDOVER).min(1.0))
            .fold(0.0, f32::max);
        let (mut at, mut turn) = (part.at.0, part.turn.0);
        let (mut grow, mut glow) = (parent.grow, parent.glow);
        for (playing, track) in tracks() {
            let weight = match playing.clip.plays {
                Plays::Walking(_) => playing.weight * (1.0 - taken_over),
                _ => playing.weight,
            };
            at += track.shift.at(playing.progress) * weight;
            turn += track.turn.at(playing.progress) * weight;
            grow *= (1.0 + (track.grow.at(playing.progress) - 1.0) * weight).max(0.0);
            glow *= (1.0 + (track.glow.at(playing.progress) - 1.0) * weight).max(0.0);
        }
        let (socket, facing) = part.follows.map_or((Vec3::ZERO, Quat::IDENTITY), |bone| {
            let (_, turn, at) = parent.bones[bone].to_scale_rotation_translation();
            (at * stretch, turn)
        });
        let own = PosedPart {
            at: parent.place(socket + facing * at),
            rotation: parent.rotation * facing * Point(turn).rotation(),
            grow,
            glow,
            bones: part
                .fitting
                .as_ref()
                .map_or(Vec::new(), |fitting| fitting.bones(playing)),
        };
        posed.push(own.clone());
        pose_within(&own, part.scale.0, &part.parts, playing, posed);
    }
}

impl Fitting {
    /// The gaits share the body by their weights, and standing has what they leave. Then wounds,
    /// a move and a hit each take it over, in that order.
    fn bones(&self, playing: &[Playing]) -> Vec<Affine3A> {
        let mut layers: Vec<_> = playing
            .iter()
            .filter_map(|playing| Some((playing, self.motions.get(playing.clip.motion.as_ref()?)?)))
            .collect();
        layers.sort_by_key(|(playing, _)| match playing.clip.plays {
            Plays::Always(_) => 0,
            Plays::Walking(_) => 1,
            Plays::Wounded => 2,
            Plays::During(_) => 3,
            Plays::Struck(_) => 4,
        });
        let gaits = layers
            .iter()
            .filter(|(playing, _)| matches!(playing.clip.plays, Plays::Walking(_)));
        let mut blended = (1.0 - gaits.map(|(playing, _)| playing.weight).sum::<f32>()).max(0.0);
        let mut joints = self.model.skeleton.rest();
        for (
            &Playing {
                clip,
                progress,
                weight,
            },
            motion,
        ) in layers
            .into_iter()
            .filter(|(playing, _)| playing.weight > 0.0)
        {
            let share = match clip.plays {
                Plays::Always(_) => weight,
                Plays::Walking(_) => {
                    blended += weight;
                    weight / blended
                }
                Plays::Wounded => weight * progress,
                Plays::During(_) | Plays::Struck(_) => {
                    weight
                        * (progress.min(1.0 - progress) / (CROSS_FADE / motion.seconds).min(0.25))
                            .min(1.0)
                }
            };
            joints
                .iter_mut()
                .zip(motion.at(progress))
                .for_each(|(joint, wanted)| *joint = joint.towards(wanted, share.min(1.0)));
        }
        self.model.skeleton.place(&joints)
    }
}
