//! Where a look's parts are at a given moment. It keeps no state, so a replay, a rewind and a
//! single shot all show what play showed.

use glam::{Quat, Vec3};

use crate::clip::{Clip, Plays};
use crate::look::{Look, Part};
use crate::property::Props;
use crate::quantity::Point;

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
    /// The move under way, and how far through it.
    pub acting: Option<(&'a str, f32)>,
    /// Seconds since the last hit.
    pub since_struck: Option<f32>,
    /// The fraction of health that is lost.
    pub wounded: f32,
}

/// A part's place in its object's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PosedPart {
    pub at: Vec3,
    pub rotation: Quat,
    pub grow: f32,
    pub glow: f32,
}

impl PosedPart {
    const ORIGIN: Self = Self {
        at: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        grow: 1.0,
        glow: 1.0,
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
        pose_within(PosedPart::ORIGIN, &self.parts, &playing, &mut posed);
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

fn pose_within(parent: PosedPart, parts: &[Part], playing: &[Playing], posed: &mut Vec<PosedPart>) {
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
        let own = PosedPart {
            at: parent.place(at),
            rotation: parent.rotation * Point(turn).rotation(),
            grow,
            glow,
        };
        posed.push(own);
        pose_within(own, &part.parts, playing, posed);
    }
}
