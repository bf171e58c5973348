//! What is to be heard in each frame: what has begun since the last, what goes on, and the space.

use std::collections::BTreeMap;

use content::{Catalogue, Fraction, Kind, Move, Occasion, Props, Voice};
use glam::Vec3;
use sim::{Frame, ObjectId, Pose, Tick, heading, level};

use crate::space::Space;

/// Seconds. Past this from one frame to the next, time has jumped, and what was missed stays missed.
const LONGEST_STEP: f32 = 0.5;
/// How far to one side a sound can be, from 0 to 1. Wholly in one ear is a strain.
const WIDEST: f32 = 0.7;
/// The loudest of those that begin in one frame, and of the loops. A crowd has far more.
const MOST_SHOTS: usize = 16;
const MOST_LOOPS: usize = 16;

/// A sound as it reaches the player.
#[derive(Clone, Debug)]
pub(crate) struct AudibleSound {
    /// `mod:name`.
    pub sound: String,
    /// Multiplies its samples.
    pub strength: f32,
    /// From -1, on the left, to 1.
    pub pan: f32,
}

#[derive(Debug, Default)]
pub struct Heard {
    pub(crate) shots: Vec<AudibleSound>,
    /// By object, and the place of the voice among its kind's.
    pub(crate) loops: Vec<((ObjectId, usize), AudibleSound)>,
    pub(crate) space: Space,
}

impl Heard {
    pub fn is_silent(&self) -> bool {
        self.sounds().next().is_none()
    }

    /// Each as `mod:name`.
    pub fn sounds(&self) -> impl Iterator<Item = &String> {
        let placed = self
            .shots
            .iter()
            .chain(self.loops.iter().map(|(_, looping)| looping));
        let scape = [&self.space.scape.bed, &self.space.scape.music]
            .into_iter()
            .filter(|id| !id.is_empty());
        placed.map(|sounding| &sounding.sound).chain(scape)
    }
}

/// How many steps an object had taken, the move that it was making, and how far through that it was.
type ObjectActivity = (u32, Option<(String, f32)>);

#[derive(Default)]
pub struct Listener {
    tick: Option<Tick>,
    doings: BTreeMap<ObjectId, ObjectActivity>,
}

struct ListenerPose {
    at: Vec3,
    yaw: f32,
}

impl ListenerPose {
    /// Full within `near` metres, half at each doubling of that, and nothing from `far` on.
    fn hear(
        &self,
        sound: String,
        volume: f32,
        from: Vec3,
        (near, far): (f32, f32),
    ) -> Option<AudibleSound> {
        let (away, metres) = (from - self.at, from.distance(self.at));
        let strength = volume * near / metres.max(near)
            * ((far - metres) / (far - near.max(far / 2.0)).max(0.001)).min(1.0);
        let pan = WIDEST * level(away).dot(heading(self.yaw).perp()) / metres.max(1.0);
        (strength > 0.0 && !sound.is_empty()).then_some(AudibleSound {
            sound,
            strength,
            pan,
        })
    }

    fn hear_voice(
        &self,
        voice: &Voice,
        kind: &Kind,
        props: &Props,
        from: Vec3,
    ) -> Option<AudibleSound> {
        let reach = (voice.near.of(props).0, voice.far.of(props).0);
        // Before its name is put together, since most of a crowd is out of earshot.
        (from.distance(self.at) < reach.1).then(|| {
            self.hear(
                kind.sound_id(&voice.play.of(props)),
                voice.volume.of(props).0,
                from,
                reach,
            )
        })?
    }
}

impl Listener {
    /// A frame with no player, such as the editor's, is silent.
    pub fn listen(&mut self, frame: &Frame, catalogue: &Catalogue) -> Heard {
        let before = std::mem::take(self);
        let Some(player) = frame.subject.and_then(|id| frame.pose(id)) else {
            return Heard::default();
        };
        let last = before
            .tick
            .filter(|last| (*last..=last.after(LONGEST_STEP)).contains(&frame.tick));
        let is_new = |tick: Tick| {
            last.map_or(frame.tick <= Tick(0).after(LONGEST_STEP), |last| {
                tick > last
            })
        };
        let (ears, mut heard, mut zones) = (
            ListenerPose {
                at: player.at,
                yaw: frame.gaze.yaw,
            },
            Heard::default(),
            Vec::new(),
        );
        self.tick = Some(frame.tick);
        for pose in &frame.poses {
            let Some(kind) = catalogue.kind(&pose.kind) else {
                continue;
            };
            zones.extend(kind.zone.iter().map(|zone| (pose, &**kind, zone)));
            if !kind.sounds.is_empty() {
                let was = before.doings.get(&pose.id).filter(|_| last.is_some());
                self.doings
                    .insert(pose.id, heard.follow(pose, kind, was, &ears));
            }
        }
        for cue in frame.cues.iter().filter(|cue| is_new(cue.tick)) {
            let Some(kind) = catalogue.kind(&cue.kind) else {
                continue;
            };
            let occasion = Occasion::from(cue.moment);
            let props = frame
                .pose(cue.object)
                .map_or(&kind.defaults, |pose| &pose.props);
            let voices = kind.sounds.iter().filter(|voice| voice.when == occasion);
            heard
                .shots
                .extend(voices.filter_map(|voice| ears.hear_voice(voice, kind, props, cue.at)));
        }
        for noise in frame.noises.iter().filter(|noise| is_new(noise.tick)) {
            heard.shots.extend(ears.hear(
                noise.sound.clone(),
                noise.volume,
                noise.at.unwrap_or(ears.at),
                (Voice::NEAR, f32::MAX),
            ));
        }
        heard
            .shots
            .sort_by(|a, b| b.strength.total_cmp(&a.strength));
        heard.shots.truncate(MOST_SHOTS);
        heard
            .loops
            .sort_by(|a, b| b.1.strength.total_cmp(&a.1.strength));
        heard.loops.truncate(MOST_LOOPS);
        heard.space = Space::at(
            player.at + Vec3::Y * frame.camera.height,
            frame,
            zones.into_iter(),
        );
        if player.depth > frame.camera.height {
            heard.space.scape.muffle = Fraction(1.0);
        }
        heard
    }
}

impl Heard {
    /// Adds one object's loops, and what it has begun since it `was` last heard. Gives what it does now.
    fn follow(
        &mut self,
        pose: &Pose,
        kind: &Kind,
        was: Option<&ObjectActivity>,
        ears: &ListenerPose,
    ) -> ObjectActivity {
        let activity = pose.activity(0.0);
        // A foot comes down a quarter and three quarters of the way through a stride.
        let steps = (2.0 * activity.travelled / kind.look.stride.0 + 0.5) as u32;
        let going = match pose.depth {
            _ if activity.afloat > 0.5 => Occasion::Stroke,
            depth
                if depth > 0.05 && kind.sounds.iter().any(|voice| voice.when == Occasion::Wade) =>
            {
                Occasion::Wade
            }
            _ => Occasion::Step,
        };
        let has_passed = |name: &str, moment: f32| {
            activity
                .active_move
                .zip(was)
                .is_some_and(|((now, progress), (_, before))| {
                    now == name
                        && moment <= progress
                        && before.as_ref().is_none_or(|(then, done)| {
                            then != name || *done > progress || *done < moment
                        })
                })
        };
        for (place, voice) in kind.sounds.iter().enumerate() {
            let is_sounding = match (&voice.when, was) {
                (Occasion::Always, _) => true,
                (Occasion::Moving, _) => kind
                    .mover
                    .as_ref()
                    .is_some_and(|mover| mover.to.of(&pose.props).0 != activity.travel),
                (Occasion::WhileOn, _) => kind
                    .switch
                    .as_ref()
                    .is_some_and(|switch| switch.is_on(&pose.props)),
                (footfall, Some((before, _))) if *footfall == going => {
                    steps > *before && (going != Occasion::Stroke || steps.is_multiple_of(2))
                }
                (Occasion::Move(name), _) => has_passed(name, 0.0),
                (Occasion::At(name, moment), _) => has_passed(name, moment.0),
                (Occasion::Swing, _) => activity.active_move.is_some_and(|(name, _)| {
                    let windows = kind
                        .body
                        .iter()
                        .flat_map(|body| body.moves.get(name))
                        .flat_map(Move::windows);
                    windows
                        .into_iter()
                        .any(|window| has_passed(name, window.opens))
                }),
                _ => false,
            };
            match is_sounding
                .then(|| ears.hear_voice(voice, kind, &pose.props, pose.at))
                .flatten()
            {
                Some(looping)
                    if matches!(
                        voice.when,
                        Occasion::Always | Occasion::Moving | Occasion::WhileOn
                    ) =>
                {
                    self.loops.push(((pose.id, place), looping))
                }
                shot => self.shots.extend(shot),
            }
        }
        (
            steps,
            activity
                .active_move
                .map(|(name, progress)| (name.into(), progress)),
        )
    }
}
