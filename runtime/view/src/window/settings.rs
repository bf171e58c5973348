//! What the player has chosen in the pause menu, kept between games.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use content::Problems;
use library::{Home, Memory, Remembered};
use serde::{Deserialize, Serialize};

pub const SENSITIVITY: RangeInclusive<f32> = 0.2..=3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    /// Multiplies how far the mouse turns the camera.
    pub sensitivity: f32,
    /// Whether pushing the mouse away looks down.
    pub invert: bool,
    pub volumes: mixer::Volumes,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            sensitivity: 1.0,
            invert: false,
            volumes: mixer::Volumes::default(),
        }
    }
}

impl Remembered for Settings {
    const FORMAT: u32 = 1;

    fn within_bounds(mut self) -> Self {
        self.sensitivity = (self.sensitivity.max(*SENSITIVITY.start())).min(*SENSITIVITY.end());
        let mixer::Volumes {
            all,
            effects,
            ambience,
            music,
        } = &mut self.volumes;
        for volume in [all, effects, ambience, music] {
            *volume = if volume.is_nan() {
                1.0
            } else {
                volume.clamp(0.0, 1.0)
            };
        }
        self
    }
}

#[derive(Resource)]
pub struct Preferences(pub(crate) Memory<Settings>);

impl Preferences {
    pub fn open(home: Option<&Home>, problems: &mut Problems) -> Self {
        Self(Memory::open(
            home.map(|home| home.config.join("settings.ron")),
            problems,
        ))
    }
}
