//! Where a look's parts are at a given moment. It keeps no state, so a replay, a rewind and a
//! single shot all show what play showed.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use super::clip::{Clip, Plays};
use super::look::{Look, Part};
use crate::values::property::Props;
use crate::values::quantity::{Point, Seconds};

/// How much of a move passes while it takes its parts over, and again while it gives them back.
const HANDOVER: f32 = 0.15;

/// What an object is doing, as far as its clips care.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity<'a> {
    pub seconds: f64,
    /// Metres walked so far.
    pub travelled: f32,
    /// Metres a second.
    pub pace: f32,
    /// Degrees from the way that it faces to the way that it goes.
    pub drift: f32,
    /// The move under way, and how far through it.
    pub active_move: Option<(&'a str, f32)>,
    /// The move that that one cut short, and how far through that it was.
    pub cut_short: Option<(&'a str, f32)>,
    /// How far its guard is up, from 0 to 1.
    pub guarding: f32,
    /// Seconds since it died.
    pub since_death: Option<f32>,
    /// Seconds since the last hit.
    pub since_struck: Option<f32>,
    /// The fraction of health that is lost.
    pub wounded: f32,
    /// How far the water has taken its weight, from 0 to 1.
    pub afloat: f32,
    /// Its mover's.
    pub travel: f32,
    /// How far its pose for the air has taken over, from 0 to 1.
    pub airborne: f32,
    /// The clip that a mod has asked for, and how far through it.
    pub requested: Option<(&'a str, f32)>,
    /// The parts that mods have shown or hidden, whatever their `when` says.
    pub shown: Option<&'a BTreeMap<String, bool>>,
}

/// A part's place in its object's space.
#[derive(Clone, Debug, PartialEq)]
pub struct PosedPart {
    pub at: Vec3,
    pub rotation: Quat,
    pub grow: f32,
    pub glow: f32,
    /// Whether its `when` holds, and those of the parts that it is inside.
    pub is_shown: bool,
    /// The places of its model's bones, in the model's space.
    pub bones: Vec<Affine3A>,
}

impl PosedPart {
    const ORIGIN: Self = Self {
        at: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        grow: 1.0,
        glow: 1.0,
        is_shown: true,
        bones: Vec::new(),
    };

    /// A point of the part's own space, in its object's.
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.at + self.rotation * (point * self.grow)
    }
}

pub(crate) struct Playing<'a> {
    pub clip: &'a Clip,
    pub progress: f32,
    pub weight: f32,
    /// Whether a mod has asked for it. It then plays as a move's clip does.
    pub is_requested: bool,
}

pub(crate) struct ClipPlayback<'a> {
    pub playing: Vec<Playing<'a>>,
    /// Those of the move that was cut short, from which the next one's motion fades in.
    pub left: Vec<Playing<'a>>,
    props: &'a Props,
    shown: Option<&'a BTreeMap<String, bool>>,
}

impl Look {
    /// One pose for each of [`Look::all_parts`], in that order.
    pub fn pose(&self, activity: &Activity, props: &Props) -> Vec<PosedPart> {
        let clips = || self.clips.values().filter(|clip| clip.when.holds(props));
        let requested = activity.requested.and_then(|(name, progress)| {
            let clip = self.clips.get(name)?;
            Some(Playing {
                clip,
                progress,
                weight: clip.strength.of(props).0,
                is_requested: true,
            })
        });
        let is_requested = |clip: &Clip| {
            requested
                .as_ref()
                .is_some_and(|asked| std::ptr::eq(asked.clip, clip))
        };
        let mut playing: Vec<_> = clips()
            .filter(|clip| !is_requested(clip))
            .filter_map(|clip| self.playing(clip, activity, props))
            .collect();
        playing.extend(requested);
        let left = clips().filter_map(|clip| {
            let (name, progress) = activity.cut_short?;
            matches!(&clip.plays, Plays::During(during) if during == name).then(|| Playing {
                clip,
                progress,
                weight: clip.strength.of(props).0,
                is_requested: false,
            })
        });
        let all = ClipPlayback {
            playing,
            left: left.collect(),
            props,
            shown: activity.shown,
        };
        let mut posed = Vec::new();
        pose_within(&PosedPart::ORIGIN, Vec3::ONE, &self.parts, &all, &mut posed);
        posed
    }

    fn playing<'a>(&self, clip: &'a Clip, now: &Activity, props: &Props) -> Option<Playing<'a>> {
        /// Metres a second at which a floating body is wholly swimming.
        const SWIMMING: f32 = 0.8;
        let cycle =
            |period: &Seconds| (now.seconds / f64::from(period.0.max(f32::EPSILON))).fract() as f32;
        let (progress, weight) = match &clip.plays {
            Plays::Always(period) => (cycle(period), 1.0),
            Plays::Afloat(period) => (cycle(period), now.afloat),
            Plays::Swimming(period) => (cycle(period), now.afloat * (now.pace / SWIMMING).min(1.0)),
            Plays::Moved if (0.0..=1.0).contains(&now.travel) => (now.travel, 1.0),
            Plays::Moved => (now.travel.rem_euclid(1.0), 1.0),
            Plays::Walking(speed) => (
                (now.travelled / self.stride.0).fract(),
                match now.pace {
                    0.0 => 0.0,
                    pace => {
                        (1.0 - now.airborne)
                            * self.gait_weight(speed.of(props).0, pace, props)
                            * self.heading_weight(clip, speed.of(props).0, now.drift, props)
                    }
                },
            ),
            Plays::During(name) => (
                now.active_move
                    .filter(|(active_move, _)| active_move == name)?
                    .1,
                1.0,
            ),
            Plays::Struck(length) => (now.since_struck.filter(|&s| s < length.0)? / length.0, 1.0),
            Plays::Wounded => (now.wounded, 1.0),
            Plays::Guarding => (0.0, now.guarding),
            Plays::Airborne => (0.0, now.airborne),
            Plays::OnRequest(_) => return None,
            Plays::Dead(length) => ((now.since_death? / length.0).min(1.0), 1.0),
        };
        Some(Playing {
            clip,
            progress,
            weight: weight * clip.strength.of(props).0,
            is_requested: false,
        })
    }

    /// Each `Walking` clip that plays for an object with these properties, and its speed.
    fn gaits(&self, props: &Props) -> impl Iterator<Item = (&Clip, f32)> {
        self.clips.values().filter_map(|clip| match &clip.plays {
            Plays::Walking(speed) if clip.when.holds(props) => Some((clip, speed.of(props).0)),
            _ => None,
        })
    }

    /// 1 at a gait's own heading, falling to 0 at that of the next on either side with its speed.
    fn heading_weight(&self, clip: &Clip, speed: f32, drift: f32, props: &Props) -> f32 {
        let ways = [1.0, -1.0].map(|way: f32| {
            let turn = |to: f32| (way * (to - clip.heading.0)).rem_euclid(360.0);
            let others = self
                .gaits(props)
                .filter(|(other, pace)| *pace == speed && turn(other.heading.0) > 0.0);
            let gap = others
                .map(|(other, _)| turn(other.heading.0))
                .reduce(f32::min);
            gap.map_or(1.0, |gap| 1.0 - turn(drift) / gap)
        });
        ways[0].max(ways[1]).max(0.0)
    }

    /// 1 at a gait's own speed, falling to 0 at the next gait's on either side, or at rest.
    fn gait_weight(&self, speed: f32, pace: f32, props: &Props) -> f32 {
        let speeds = self.gaits(props).map(|(_, speed)| speed);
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
    all: &ClipPlayback,
    posed: &mut Vec<PosedPart>,
) {
    for part in parts {
        let tracks =
            || (all.playing.iter()).filter_map(|p| Some((p, p.clip.tracks.get(&part.name)?)));
        let taken_over = tracks()
            .filter(|(playing, _)| {
                playing.is_requested || matches!(playing.clip.plays, Plays::During(_))
            })
            .map(|(playing, _)| (playing.progress.min(1.0 - playing.progress) / HANDOVER).min(1.0))
            .fold(0.0, f32::max);
        let (mut at, mut turn) = (part.at.0, part.turn.0);
        let (mut grow, mut glow) = (parent.grow, parent.glow);
        for (playing, track) in tracks() {
            let weight = match playing.clip.plays {
                Plays::Walking(_) if !playing.is_requested => playing.weight * (1.0 - taken_over),
                _ => playing.weight,
            };
            at += track.shift.at(playing.progress) * weight;
            turn += track.turn.at(playing.progress) * weight;
            grow *= (1.0 + (track.grow.at(playing.progress) - 1.0) * weight).max(0.0);
            glow *= (1.0 + (track.glow.at(playing.progress) - 1.0) * weight).max(0.0);
        }
        if let Some(scale) = part.held_scale {
            (at, grow) = (at * scale, grow * scale);
        }
        let bone = part.follows.and_then(|bone| parent.bones.get(bone));
        let (socket, facing) = bone.map_or((Vec3::ZERO, Quat::IDENTITY), |bone| {
            let (_, turn, at) = bone.to_scale_rotation_translation();
            (at * stretch, turn)
        });
        let forced = all.shown.and_then(|shown| shown.get(&part.name));
        let is_shown = parent.is_shown
            && forced
                .copied()
                .unwrap_or_else(|| part.when.holds(all.props));
        let own = PosedPart {
            at: parent.place(socket + facing * at),
            rotation: parent.rotation * facing * Point(turn).rotation(),
            grow,
            glow,
            is_shown,
            bones: part
                .fitting
                .as_ref()
                .filter(|_| is_shown)
                .map_or(Vec::new(), |fitting| fitting.bones(all)),
        };
        posed.push(own.clone());
        pose_within(&own, part.scale.0, &part.parts, all, posed);
    }
}
