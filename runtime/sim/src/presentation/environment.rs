//! Mods' changes to a room's sky, fog, light and sound, by the names that its file has for them.

use content::{Atmosphere, Color, ModId, Soundscape, ToneMapping, Value, did_you_mean, limits};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::overrides::{MOST_SECONDS, Overrides};
use crate::mods::command::within;
use crate::mods::{ModError, ensure};
use crate::world::World;
use crate::world::tick::Tick;

/// Metres between the fog's start and its end, when mods have brought them together.
const THINNEST_FOG: f32 = 0.01;

enum Field {
    Color(fn(&mut Atmosphere) -> &mut Color),
    /// With its least and its most.
    Number(fn(&mut Atmosphere) -> &mut f32, f32, f32),
    /// The rest change at once, or are faded by the mixer.
    ToneMapping,
    Occlusion,
    Sound(fn(&mut Soundscape) -> &mut String),
    Acoustics(fn(&mut Soundscape) -> &mut f32, f32),
}

/// Saves hold these names.
static FIELDS: [(&str, Field); 19] = [
    ("sky.color", Field::Color(|air| &mut air.sky.color)),
    (
        "sky.zenith",
        Field::Color(|air| air.sky.zenith.get_or_insert(air.sky.color)),
    ),
    (
        "fog.start",
        Field::Number(|air| &mut air.fog.start.0, 0.0, limits::METRES),
    ),
    (
        "fog.end",
        Field::Number(|air| &mut air.fog.end.0, THINNEST_FOG, limits::METRES),
    ),
    ("moon.color", Field::Color(|air| &mut air.moon.color)),
    (
        "moon.brightness",
        Field::Number(|air| &mut air.moon.brightness.0, 0.0, 1e9),
    ),
    (
        "moon.yaw",
        Field::Number(|air| &mut air.moon.yaw.0, -36_000.0, 36_000.0),
    ),
    (
        "moon.elevation",
        Field::Number(|air| &mut air.moon.elevation.0, -36_000.0, 36_000.0),
    ),
    ("ambient.color", Field::Color(|air| &mut air.ambient.color)),
    (
        "ambient.brightness",
        Field::Number(|air| &mut air.ambient.brightness.0, 0.0, 1e9),
    ),
    ("ground.color", Field::Color(|air| &mut air.ground.color)),
    (
        "picture.exposure",
        Field::Number(|air| &mut air.picture.exposure.0, -16.0, 16.0),
    ),
    (
        "picture.bloom",
        Field::Number(|air| &mut air.picture.bloom.0, 0.0, 1.0),
    ),
    ("picture.tone_mapping", Field::ToneMapping),
    ("picture.occlusion", Field::Occlusion),
    ("sound.bed", Field::Sound(|scape| &mut scape.bed)),
    ("sound.music", Field::Sound(|scape| &mut scape.music)),
    (
        "sound.reverb",
        Field::Acoustics(|scape| &mut scape.reverb.0, limits::SECONDS),
    ),
    (
        "sound.muffle",
        Field::Acoustics(|scape| &mut scape.muffle.0, 1.0),
    ),
];

fn field_named(name: &str) -> Option<&'static Field> {
    FIELDS
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, field)| field)
}

/// One field's new value, which has been checked.
#[derive(Clone, Debug)]
pub struct EnvironmentChange {
    name: String,
    value: Value,
    seconds: f32,
}

/// A value that isn't eased.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Choice {
    owner: ModId,
    name: String,
    value: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Environment {
    eased: Overrides<String>,
    chosen: Vec<Choice>,
    /// Seconds that the latest change of sound takes.
    pub sound_fade: Option<f32>,
}

fn color_numbers(Color(bytes): Color) -> Vec3 {
    bytes.map(f32::from).into()
}

impl Field {
    /// `value` as this field keeps it, or what the field takes.
    fn accept(&self, name: &str, value: &Value) -> Result<Value, ModError> {
        let wrong = |reason: String| ModError(format!("set `{name}` wrongly: {reason}"));
        let number = |number: f32, low, high| {
            within(&format!("`{name}`"), number, low, high).map(|()| Value::Number(number))
        };
        match (self, value) {
            (Self::Color(_), Value::Text(text)) => match text.parse() {
                Ok(color) => Ok(Value::Color(color)),
                Err(error) => Err(wrong(error.to_string())),
            },
            (Self::Number(_, low, high), Value::Number(given)) => number(*given, *low, *high),
            (Self::Acoustics(_, high), Value::Number(given)) => number(*given, 0.0, *high),
            (Self::Occlusion, Value::Number(0.0 | 1.0)) | (Self::Sound(_), Value::Text(_)) => {
                Ok(value.clone())
            }
            (Self::ToneMapping, Value::Text(text)) => match ToneMapping::try_from(text.clone()) {
                Ok(_) => Ok(value.clone()),
                Err(error) => Err(wrong(error.to_string())),
            },
            (Self::Color(_), _) => Err(wrong("it takes a colour, such as \"#c2185b\"".into())),
            (Self::Number(..) | Self::Acoustics(..), _) => Err(wrong("it takes a number".into())),
            (Self::Occlusion, _) => Err(wrong("it is on or off".into())),
            (Self::ToneMapping | Self::Sound(_), _) => Err(wrong("it takes a name".into())),
        }
    }
}

impl EnvironmentChange {
    /// `value` is a number or a text, as the mod `giver` has given it.
    pub fn new(
        name: String,
        (value, seconds): (Value, f32),
        giver: &ModId,
        world: &World,
    ) -> Result<Self, ModError> {
        within("the seconds of a change", seconds, 0.0, MOST_SECONDS)?;
        let field = field_named(&name).ok_or_else(|| {
            let help = did_you_mean(&name, FIELDS.iter().map(|(known, _)| known));
            ModError(format!("set `{name}`, which a room doesn't have; {help}"))
        })?;
        let mut value = field.accept(&name, &value)?;
        if let (Field::Sound(_), Value::Text(id)) = (field, &mut value)
            && !id.is_empty()
        {
            *id = giver.qualify(id);
            ensure(world.catalogue.sound(id).is_some(), || {
                let help = did_you_mean(id, world.catalogue.sound_ids());
                format!("named the sound `{id}`, which no mod here has; {help}")
            })?;
        }
        Ok(Self {
            name,
            value,
            seconds,
        })
    }
}

impl Environment {
    pub fn change(&mut self, owner: &ModId, change: EnvironmentChange, now: Tick) {
        let EnvironmentChange {
            name,
            value,
            seconds,
        } = change;
        match (field_named(&name), value) {
            (_, Value::Color(color)) => {
                self.eased
                    .set(owner, name, color_numbers(color), (seconds, now));
            }
            (Some(Field::Number(..)), Value::Number(number)) => {
                self.eased
                    .set(owner, name, Vec3::splat(number), (seconds, now));
            }
            (field, value) => {
                if matches!(field, Some(Field::Sound(_) | Field::Acoustics(..))) {
                    self.sound_fade = Some(seconds);
                }
                self.chosen
                    .retain(|old| (&old.owner, &old.name) != (owner, &name));
                self.chosen.push(Choice {
                    owner: owner.clone(),
                    name,
                    value,
                });
            }
        }
    }

    /// Gives back all that `owner` has changed.
    pub fn reset(&mut self, owner: &ModId, seconds: f32, now: Tick) {
        self.eased.release(owner, |_| true, (seconds, now));
        if self
            .chosen
            .extract_if(.., |old| old.owner == *owner)
            .count()
            > 0
        {
            self.sound_fade = Some(seconds);
        }
    }

    pub fn forget(&mut self, id: &ModId) {
        self.eased.retain(|owner| owner != id);
        self.chosen.retain(|old| old.owner != *id);
    }

    pub fn is_valid(&self) -> bool {
        let is_allowed = |Choice { name, value, .. }: &Choice| {
            field_named(name).is_none_or(|field| field.accept(name, value).is_ok())
        };
        self.eased.is_valid()
            && self.chosen.iter().all(is_allowed)
            && (self.sound_fade).is_none_or(|seconds| (0.0..=MOST_SECONDS).contains(&seconds))
    }
}

impl World {
    /// The room's, with the changes of the mods that are running.
    pub fn environment(&self) -> (Atmosphere, Soundscape) {
        let (mut air, mut scape) = (self.atmosphere, self.soundscape.clone());
        let Environment { eased, chosen, .. } = &self.presentation.environment;
        for (name, value) in eased.in_force(self) {
            match field_named(name).filter(|_| value.share() > 0.0) {
                Some(Field::Color(place)) => {
                    let color = place(&mut air);
                    let mixed = value.over(color_numbers(*color)).round();
                    *color = Color(mixed.to_array().map(|byte| byte as u8));
                }
                Some(Field::Number(place, low, high)) => {
                    let number = place(&mut air);
                    *number = value.over_number(*number).clamp(*low, *high);
                }
                _ => {}
            }
        }
        if air.fog != self.atmosphere.fog {
            air.fog.start.0 = air.fog.start.0.min(air.fog.end.0 - THINNEST_FOG);
        }
        let mut chosen: Vec<_> = chosen
            .iter()
            .filter(|each| self.is_running(&each.owner))
            .collect();
        chosen.sort_by_key(|each| self.catalogue.load_position(&each.owner));
        for Choice { name, value, .. } in chosen {
            match (field_named(name), value) {
                (Some(Field::Sound(place)), Value::Text(id)) => place(&mut scape).clone_from(id),
                (Some(Field::Acoustics(place, _)), Value::Number(number)) => {
                    *place(&mut scape) = *number
                }
                (Some(Field::Occlusion), Value::Number(is_on)) => {
                    air.picture.occlusion = *is_on != 0.0
                }
                (Some(Field::ToneMapping), Value::Text(name)) => {
                    let picture = &mut air.picture;
                    picture.tone_mapping = name.clone().try_into().unwrap_or(picture.tone_mapping);
                }
                _ => {}
            }
        }
        (air, scape)
    }
}
