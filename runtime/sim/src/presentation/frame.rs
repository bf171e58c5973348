//! All that one player sees of one tick. The view reads this and never the world.

use std::sync::Arc;

use content::{Activity, Atmosphere, Kind, KindId, Placement, Props, Soundscape};
use glam::{Quat, Vec2, Vec3};

use super::appearance::Appearance;
use super::camera::Camera;
use super::effects::{ParticleBurst, SoundEvent, Toast, VisualCue};
use super::hud::HudEntry;
use super::labels::Label;
use super::menu::Menu;
use crate::collision::solids::PlacedSolid;
use crate::mechanisms::cutscenes::Shot;
use crate::mechanisms::interaction::Prompt;
use crate::mechanisms::story::Objective;
use crate::mods::Fault;
use crate::world::World;
use crate::world::angles::{level, turn_between};
use crate::world::input::Gaze;
use crate::world::object::{BodyState, Object, ObjectId};
use crate::world::tick::Tick;

/// The default is a room with nothing in it and no one playing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// Of the room's own clock.
    pub tick: Tick,
    pub atmosphere: Atmosphere,
    pub soundscape: Soundscape,
    /// Seconds that a mod's latest change of the soundscape takes.
    pub sound_fade: Option<f32>,
    /// How many times the players have travelled. Frames that differ in it can't be blended.
    pub journeys: u32,
    /// How far the picture has faded for a journey, from 0 to 1.
    pub darkness: f32,
    /// In order of id.
    pub poses: Vec<Pose>,
    /// The body that the camera follows. With none, the camera is left where it is put.
    pub subject: Option<ObjectId>,
    pub camera: Camera,
    pub gaze: Gaze,
    /// What the subject is locked on to.
    pub target: Option<ObjectId>,
    pub hud: Vec<HudEntry>,
    pub labels: Vec<Arc<Label>>,
    pub menu: Option<Menu>,
    pub prompts: Vec<Prompt>,
    pub objective: Objective,
    /// While there is one, it has the camera.
    pub shot: Option<Shot>,
    /// The share of the sky's light that doesn't reach where the subject is.
    pub gloom: f32,
    /// The latest, if it is recent.
    pub toast: Option<Toast>,
    /// The cues and the sounds of the last few seconds.
    pub cues: Vec<VisualCue>,
    pub noises: Vec<SoundEvent>,
    pub bursts: Vec<ParticleBurst>,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub id: ObjectId,
    pub kind: KindId,
    pub props: Props,
    pub at: Vec3,
    pub yaw: f32,
    /// Pitch and roll, in degrees.
    pub tilt: Vec2,
    pub scale: Vec3,
    /// When it was last put somewhere without passing through the space between.
    placed: Tick,
    travelled: f32,
    pace: f32,
    /// The move under way, and how far through it.
    active_move: Option<(String, f32)>,
    cut_short: Option<(String, f32)>,
    drift: f32,
    guarding: f32,
    died: Option<Tick>,
    struck: Option<Tick>,
    wounded: f32,
    /// Metres of water over its foot.
    pub depth: f32,
    afloat: f32,
    /// Its mover's.
    travel: f32,
    airborne: f32,
    pub appearance: Option<Arc<Appearance>>,
    /// A clip that a preview holds it in, and how far through.
    held_clip: Option<(String, f32)>,
}

impl Frame {
    /// What the player in `seat` sees, if there is one.
    pub fn of(world: &World, seat: usize) -> Option<Self> {
        let player = world.players.get(seat)?;
        let theirs = |toast: &&Toast| toast.player.is_none_or(|body| body == player.body);
        let (atmosphere, soundscape) = world.environment();

        Some(Self {
            tick: world.tick,
            atmosphere,
            soundscape,
            sound_fade: world.presentation.environment.sound_fade,
            journeys: world.travel.journeys,
            darkness: world.darkness(),
            labels: world.labels_of(player).cloned().collect(),
            bursts: world.presentation.bursts.clone(),
            poses: world.objects.iter().map(Pose::of).collect(),
            subject: Some(player.body),
            camera: world.camera_of(player)?,
            gaze: player.input.gaze,
            target: world.body_of(seat)?.target(),
            menu: world.menu_of(player).cloned(),
            prompts: world.prompts(player),
            objective: world.mechanisms.story.objective.clone(),
            shot: world.shot_of(player),
            gloom: gloom(
                world,
                world
                    .shot_of(player)
                    .map_or(world.body_of(seat)?.at, |shot| shot.eye),
            ),
            hud: world.hud_of(player).cloned().collect(),
            toast: world.presentation.toasts.iter().rfind(theirs).cloned(),
            cues: world.presentation.cues.clone(),
            noises: world.presentation.sounds.clone(),
            faults: world.mods.faults.clone(),
        })
    }

    /// Shows `placement` at rest as the object `id`, or with `None` takes that object away.
    pub fn show(&mut self, id: ObjectId, placement: Option<&Placement>) {
        let pose = placement.map(|placement| Pose::of(&Object::placed(id, placement)));
        match (self.poses.binary_search_by_key(&id, |pose| pose.id), pose) {
            (Ok(index), Some(pose)) => self.poses[index] = pose,
            (Ok(index), None) => _ = self.poses.remove(index),
            (Err(index), Some(pose)) => self.poses.insert(index, pose),
            (Err(_), None) => {}
        }
    }

    /// Holds an object that is shown at some `progress` through a move, or through a clip.
    pub fn hold(&mut self, id: ObjectId, (name, is_a_move): (&str, bool), progress: f32) {
        for pose in self.poses.iter_mut().filter(|pose| pose.id == id) {
            let held = if is_a_move {
                &mut pose.active_move
            } else {
                &mut pose.held_clip
            };
            *held = Some((name.into(), progress));
        }
    }

    /// Leaves only the room to be drawn.
    pub fn hide_hud(&mut self) {
        (
            self.hud,
            self.labels,
            self.toast,
            self.objective,
            self.prompts,
            self.menu,
        ) = Default::default();
    }

    pub fn pose(&self, id: ObjectId) -> Option<&Pose> {
        let index = self.poses.binary_search_by_key(&id, |pose| pose.id).ok()?;
        Some(&self.poses[index])
    }

    /// The point at `offset` from where `cue` happened, turned as its object faces, unless that is gone.
    pub fn offset_from(&self, cue: &VisualCue, offset: Vec3) -> Vec3 {
        let yaw = self.pose(cue.object).map_or(0.0, |pose| pose.yaw);
        cue.at + Quat::from_rotation_y(yaw.to_radians()) * offset
    }
}

/// It deepens over the first few metres into a box.
fn gloom(world: &World, at: Vec3) -> f32 {
    const THRESHOLD: f32 = 4.0;
    let shares = world.objects.iter().filter_map(|object| {
        let (share, within) = (
            object.kind.gloom.as_ref()?.of(&object.props).0,
            PlacedSolid::from(object),
        );
        let (own, size) = (within.own(at), within.size());
        let inset = (level(size) / 2.0 - level(own).abs()).min_element();
        (-0.1..=size.y).contains(&own.y).then(|| {
            share * (inset / THRESHOLD.min(level(size).min_element() / 2.0)).clamp(0.0, 1.0)
        })
    });
    shares.fold(0.0, f32::max)
}

impl Pose {
    fn of(object: &Object) -> Self {
        let life = object.life.as_ref();
        let progress = object.under_way().map(|(_, progress)| progress);
        let active_move = life.and_then(BodyState::doing).map(String::from);
        let health = life
            .map(|life| life.health)
            .filter(|health| health.most > 0.0);
        Self {
            id: object.id,
            kind: object.kind.id.clone(),
            props: object.props.clone(),
            at: object.at,
            yaw: object.yaw,
            tilt: object.tilt,
            scale: object.scale,
            placed: object.placed,
            travelled: life.map_or(0.0, |life| life.travelled),
            pace: life.map_or(0.0, |life| life.pace),
            active_move: active_move.zip(progress),
            cut_short: life.and_then(|life| life.active_move.as_ref()?.cut_short.clone()),
            drift: life.map_or(0.0, |life| life.drift),
            guarding: life.map_or(0.0, |life| life.fight.guard_height),
            died: life.and_then(|life| life.fight.died),
            struck: life.and_then(|life| life.struck),
            depth: life.map_or(0.0, |life| life.depth),
            afloat: object.buoyed(),
            airborne: life
                .and_then(|life| life.momentum.as_ref())
                .map_or(0.0, |momentum| momentum.air_pose),
            appearance: object.appearance.clone(),
            held_clip: None,
            travel: object
                .mechanism
                .as_ref()
                .map_or(0.0, |mechanism| mechanism.travel),
            wounded: health.map_or(0.0, |health| 1.0 - health.now / health.most),
        }
    }

    /// This object, `blend` of the way here from how it was `before`. One that was put somewhere
    /// new in between is simply there.
    #[must_use]
    pub fn coming_from(&self, before: &Self, blend: f32) -> Self {
        if self.placed != before.placed {
            return self.clone();
        }
        let mix = |from: f32, to: f32| from + (to - from) * blend;
        let active_move = self.active_move.clone().map(|(name, progress)| {
            let same = |(earlier, done): &&(String, f32)| *earlier == name && *done <= progress;
            let from = before
                .active_move
                .as_ref()
                .filter(same)
                .map_or(0.0, |(_, done)| *done);
            (name, mix(from, progress))
        });
        Self {
            at: before.at.lerp(self.at, blend),
            yaw: before.yaw + turn_between(before.yaw, self.yaw) * blend,
            travelled: mix(before.travelled, self.travelled),
            pace: mix(before.pace, self.pace),
            guarding: mix(before.guarding, self.guarding),
            travel: mix(before.travel, self.travel),
            airborne: mix(before.airborne, self.airborne),
            active_move,
            ..self.clone()
        }
    }

    /// The share of its health that it has left.
    pub fn health(&self) -> f32 {
        1.0 - self.wounded
    }

    /// `kind` is its own.
    pub fn placed_solid<'a>(&'a self, kind: &'a Arc<Kind>) -> PlacedSolid<'a> {
        PlacedSolid {
            kind,
            at: self.at,
            yaw: self.yaw,
            tilt: self.tilt,
            scale: self.scale,
            props: &self.props,
        }
    }

    /// What its clips play from, `seconds` into the run.
    pub fn activity(&self, seconds: f64) -> Activity<'_> {
        // Each object is at its own point in its loops, or a crowd would pulse as one.
        const STAGGER: f64 = 1.618;
        let since = |tick: Tick| (seconds - tick.seconds()).max(0.0) as f32;
        let appearance = self.appearance.as_deref();
        let clip = appearance.and_then(|appearance| appearance.clip.as_ref());
        Activity {
            airborne: self.airborne,
            requested: match &self.held_clip {
                Some((name, progress)) => Some((name.as_str(), *progress)),
                None => clip.and_then(|clip| Some((clip.name.as_str(), clip.progress(seconds)?))),
            },
            shown: appearance.map(|appearance| &appearance.shown),
            seconds: seconds + f64::from(self.id.0) * STAGGER,
            travelled: self.travelled,
            pace: self.pace,
            active_move: (self.active_move.as_ref())
                .map(|(name, progress)| (name.as_str(), *progress)),
            cut_short: (self.cut_short.as_ref()).map(|(name, progress)| (name.as_str(), *progress)),
            drift: self.drift,
            guarding: self.guarding,
            since_death: self.died.map(since),
            since_struck: self.struck.map(since),
            wounded: self.wounded,
            afloat: self.afloat,
            travel: self.travel,
        }
    }
}
