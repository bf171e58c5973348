//! A player's camera: their kind's, with mods' changes and shakes.

use content::{CameraRig, ModId, limits};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::orbit::Orbit;
use super::overrides::MOST_SECONDS;
use crate::mods::command::within;
use crate::mods::{ModError, ensure};
use crate::world::input::Gaze;
use crate::world::object::ObjectId;
use crate::world::tick::Tick;
use crate::world::{Player, World};

/// The share of a body's height at which its eyes are.
const EYE_LEVEL: f32 = 0.92;
/// Degrees. Straight up or down, a yaw would mean nothing.
const STEEPEST: f32 = 89.0;
/// Metres from what it follows.
const FARTHEST: f32 = 500.0;
/// Seconds in one shake, and the shakes at a time. More could not be told apart.
pub(crate) const LONGEST_SHAKE: f32 = 60.0;
const MOST_SHAKES: usize = 64;

/// Saves hold these by their names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CameraField {
    Distance,
    Pitch,
    PitchLimits,
    FieldOfView,
    Offset,
    FirstPerson,
    Follow(ObjectId),
}

/// What one command changes. Angles are in degrees.
#[derive(Clone, Copy, Debug, Default)]
pub struct CameraChange {
    pub distance: Option<f32>,
    pub pitch: Option<f32>,
    pub pitch_limits: Option<(f32, f32)>,
    pub field_of_view: Option<f32>,
    pub offset: Option<Vec3>,
    pub first_person: Option<bool>,
    pub follow: Option<ObjectId>,
    pub seconds: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shake {
    pub owner: ModId,
    /// `None` for every player.
    pub player: Option<ObjectId>,
    pub began: Tick,
    /// From 0 to 1, at first.
    pub strength: f32,
    pub seconds: f32,
}

/// A camera's settings at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// Metres behind the point that it looks at, where there is room.
    pub distance: f32,
    /// Of that point, over the foot of what it follows.
    pub height: f32,
    /// Moves that point to the right, up and back.
    pub offset: Vec3,
    /// Degrees that are added to the player's own pitch.
    pub tilt: f32,
    pub pitch_limits: Vec2,
    pub field_of_view: f32,
    /// It looks at the player, and then a share of the way to each of these in turn.
    pub follows: Vec<(ObjectId, f32)>,
    /// From 0 to 1.
    pub shake: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self::of(&CameraRig::default())
    }
}

impl Camera {
    /// As `rig` has it in the third person.
    pub fn of(rig: &CameraRig) -> Self {
        Self {
            distance: rig.distance.0,
            height: rig.height.0,
            offset: Vec3::X * rig.aside.0,
            tilt: 0.0,
            pitch_limits: Vec2::new(rig.pitch_limits.0.0, rig.pitch_limits.1.0),
            field_of_view: rig.field_of_view.0.clamp(20.0, 110.0),
            follows: Vec::new(),
            shake: 0.0,
        }
    }

    /// Where it points when its player gazes so.
    pub fn aimed(&self, gaze: Gaze) -> Gaze {
        let limits = self.pitch_limits;
        Gaze {
            pitch: (gaze.pitch + self.tilt).clamp(limits.min_element(), limits.max_element()),
            ..gaze
        }
    }

    /// `gaze`, once its player has turned it this many degrees to the left, and down. It isn't wound past a limit.
    pub fn turned(&self, gaze: Gaze, left: f32, down: f32) -> Gaze {
        let within_limits = |pitch| self.aimed(Gaze { pitch, ..gaze }).pitch - self.tilt;
        let is_still = down == 0.0 || self.pitch_limits.x == self.pitch_limits.y;
        let pitch = if is_still {
            gaze.pitch
        } else {
            within_limits(within_limits(gaze.pitch) + down)
        };
        Gaze::new(gaze.yaw + left, pitch)
    }

    /// The foot of what it follows. `place_of` gives an object's, unless that is gone.
    pub fn focus(&self, player: Vec3, place_of: impl Fn(ObjectId) -> Option<Vec3>) -> Vec3 {
        let known = (self.follows.iter()).filter_map(|(id, share)| Some((place_of(*id)?, *share)));
        known.fold(player, |at, (other, share)| at.lerp(other, share))
    }

    /// This one, `blend` of the way here from how it was `before`.
    #[must_use]
    pub fn coming_from(&self, before: &Self, blend: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * blend;
        let follows = self.follows.iter().map(|&(id, share)| {
            let earlier = before.follows.iter().find(|(known, _)| *known == id);
            (id, mix(earlier.map_or(0.0, |(_, share)| *share), share))
        });
        Self {
            distance: mix(before.distance, self.distance),
            height: mix(before.height, self.height),
            offset: before.offset.lerp(self.offset, blend),
            tilt: mix(before.tilt, self.tilt),
            pitch_limits: before.pitch_limits.lerp(self.pitch_limits, blend),
            field_of_view: mix(before.field_of_view, self.field_of_view),
            follows: follows.collect(),
            shake: self.shake,
        }
    }
}

impl CameraChange {
    pub(crate) fn check(&self) -> Result<(), ModError> {
        let (least, most) = self.pitch_limits.unzip();
        let offsets = self.offset.iter().flat_map(Vec3::to_array);
        for (what, number, low, high) in [
            ("a camera's distance", self.distance, 0.0, FARTHEST),
            ("a camera's pitch", self.pitch, -STEEPEST, STEEPEST),
            ("a camera's least pitch", least, -STEEPEST, STEEPEST),
            ("a camera's most pitch", most, -STEEPEST, STEEPEST),
            ("a field of view", self.field_of_view, 5.0, 140.0),
            (
                "the seconds of a change",
                Some(self.seconds),
                0.0,
                MOST_SECONDS,
            ),
        ] {
            number.map_or(Ok(()), |number| within(what, number, low, high))?;
        }
        for metres in offsets {
            within("a camera's offset", metres, -FARTHEST, FARTHEST)?;
        }
        ensure(least <= most, || {
            "gave a camera's limits of pitch with the greater first".into()
        })
    }

    pub(crate) fn apply(&self, player: &mut Player, owner: &ModId, now: Tick) {
        let timing = (self.seconds, now);
        let limits = self
            .pitch_limits
            .map(|(least, most)| Vec3::new(least, most, 0.0));
        for (field, value) in [
            (CameraField::Distance, self.distance.map(Vec3::splat)),
            (CameraField::Pitch, self.pitch.map(Vec3::splat)),
            (CameraField::PitchLimits, limits),
            (
                CameraField::FieldOfView,
                self.field_of_view.map(Vec3::splat),
            ),
            (CameraField::Offset, self.offset),
            (
                CameraField::FirstPerson,
                self.first_person.map(|is| Vec3::splat(is.into())),
            ),
        ] {
            if let Some(value) = value {
                player.camera.set(owner, field, value, timing);
            }
        }
        if let Some(id) = self.follow {
            let is_another =
                |field: &_| matches!(field, CameraField::Follow(other) if *other != id);
            player.camera.release(owner, is_another, timing);
            player
                .camera
                .set(owner, CameraField::Follow(id), Vec3::ZERO, timing);
        }
    }
}

impl Shake {
    pub fn is_valid(&self) -> bool {
        (0.0..=1.0).contains(&self.strength) && (0.0..=LONGEST_SHAKE).contains(&self.seconds)
    }

    /// It dies away evenly.
    pub fn strength_at(&self, now: Tick) -> f32 {
        let age = now.0.saturating_sub(self.began.0) as f32 * Tick::SECONDS;
        self.strength * (1.0 - age / self.seconds.max(Tick::SECONDS)).max(0.0)
    }
}

impl World {
    pub(crate) fn add_shake(&mut self, shake: Shake) {
        let shakes = &mut self.presentation.shakes;
        shakes.push(shake);
        let strength = |place: &usize| shakes[*place].strength_at(self.tick);
        let weakest = (0..shakes.len()).min_by(|a, b| strength(a).total_cmp(&strength(b)));
        if let Some(weakest) = weakest.filter(|_| shakes.len() > MOST_SHAKES) {
            shakes.remove(weakest);
        }
    }

    pub fn camera_of(&self, player: &Player) -> Option<Camera> {
        let kind = &self.object(player.body)?.kind;
        let rig = &kind.player.as_ref()?.camera;
        let (mut camera, mut offset) = (Camera::of(rig), Vec3::ZERO);
        let (mut pitch, mut first_person) = (rig.pitch.0, f32::from(rig.first_person));
        for (field, value) in player.camera.in_force(self) {
            match field {
                CameraField::Distance => camera.distance = value.over_number(camera.distance),
                CameraField::Pitch => pitch = value.over_number(pitch),
                CameraField::PitchLimits => {
                    camera.pitch_limits = value.over(camera.pitch_limits.extend(0.0)).truncate();
                }
                CameraField::FieldOfView => {
                    camera.field_of_view = value.over_number(camera.field_of_view);
                }
                CameraField::Offset => offset = value.over(offset),
                CameraField::FirstPerson => first_person = value.over_number(first_person),
                CameraField::Follow(id) => camera.follows.push((*id, value.share())),
            }
        }
        let (third_person, eyes) = (1.0 - first_person, kind.body.as_ref()?.height.0 * EYE_LEVEL);
        let shakes = self.presentation.shakes.iter().filter(|shake| {
            shake.player.is_none_or(|body| body == player.body) && self.is_running(&shake.owner)
        });
        Some(Camera {
            distance: (camera.distance * third_person).clamp(0.0, limits::METRES),
            height: camera.height * third_person + eyes * first_person,
            offset: camera.offset * third_person + offset,
            tilt: pitch - rig.pitch.0,
            field_of_view: camera.field_of_view.clamp(5.0, 140.0),
            shake: shakes
                .map(|shake| shake.strength_at(self.tick))
                .fold(0.0, f32::max),
            ..camera
        })
    }

    /// Where a player's camera is, and the way that it looks, with no shake.
    pub fn viewpoint_of(&self, player: &Player) -> Option<(Vec3, Vec3)> {
        if let Some(shot) = self.shot_of(player) {
            let gaze = Gaze::new(shot.yaw, shot.dip);
            return Some((shot.eye, Orbit::rotation_of(gaze) * Vec3::NEG_Z));
        }
        let camera = self.camera_of(player)?;
        let place_of = |id| Some(self.object(id)?.at);
        let foot = camera.focus(place_of(player.body)?, place_of);
        let orbit = Orbit::around(
            foot,
            player.input.gaze,
            &camera,
            f32::MAX,
            &self.collision.solids,
        );
        Some((orbit.eye, orbit.rotation * Vec3::NEG_Z))
    }
}
