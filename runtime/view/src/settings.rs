//! What the player has chosen in the pause menu, kept between games.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use content::{Bindings, Language, Problems};
use library::{Home, SettingsFile, StoredSettings};
use serde::{Deserialize, Serialize};

use crate::graphics::CacheFolder;
use crate::graphics::Quality;

pub const SENSITIVITY: RangeInclusive<f32> = 0.2..=3.0;
pub const BRIGHTNESS: RangeInclusive<f32> = -2.0..=2.0;
/// At the largest, the pause menu just fits.
pub const INTERFACE: RangeInclusive<f32> = 0.6..=1.25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    /// Multiplies how far the mouse or a stick turns the camera.
    pub sensitivity: f32,
    /// Whether pushing either away looks down.
    pub invert: bool,
    pub volumes: mixer::Volumes,
    pub fullscreen: bool,
    /// These three are as in [`Graphics`](crate::graphics::Graphics). With no quality, the adapter decides.
    pub quality: Option<Quality>,
    pub brightness: f32,
    pub interface: f32,
    /// How much of mods' shaking the camera shows, from 0 to 1.
    pub shake: f32,
    pub keys: Bindings,
    /// With none, it is the system's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            sensitivity: 1.0,
            invert: false,
            volumes: mixer::Volumes::default(),
            fullscreen: false,
            quality: None,
            brightness: 0.0,
            interface: 1.0,
            shake: 1.0,
            keys: Bindings::default(),
            language: None,
        }
    }
}

impl StoredSettings for Settings {
    const FORMAT: u32 = 1;

    fn within_bounds(mut self) -> Self {
        let mixer::Volumes {
            all,
            effects,
            ambience,
            music,
        } = &mut self.volumes;
        let volumes = [all, effects, ambience, music].map(|volume| (volume, 0.0..=1.0, 1.0));
        let others = [
            (&mut self.sensitivity, SENSITIVITY, 1.0),
            (&mut self.brightness, BRIGHTNESS, 0.0),
            (&mut self.interface, INTERFACE, 1.0),
            (&mut self.shake, 0.0..=1.0, 1.0),
        ];
        for (number, range, usual) in volumes.into_iter().chain(others) {
            *number = if number.is_nan() {
                usual
            } else {
                number.clamp(*range.start(), *range.end())
            };
        }
        self
    }
}

#[derive(Resource)]
pub struct Preferences {
    pub(crate) stored: SettingsFile<Settings>,
    pub(crate) cache: CacheFolder,
    /// In place of the settings' language, until the player chooses another. It isn't stored.
    pub language_for_now: Option<Language>,
}

impl Preferences {
    pub fn settings(&self) -> &Settings {
        self.stored.value()
    }

    /// With none, it is the system's.
    pub fn language(&self) -> Option<&Language> {
        self.language_for_now
            .as_ref()
            .or(self.settings().language.as_ref())
    }

    pub fn open(home: Option<&Home>, problems: &mut Problems) -> Self {
        Self {
            stored: SettingsFile::open(home.map(|home| home.config.join("settings.ron")), problems),
            cache: CacheFolder(home.map(|home| home.cache.clone())),
            language_for_now: None,
        }
    }
}
