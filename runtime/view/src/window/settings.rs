//! What the player has chosen in the pause menu, kept between games.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use content::{Problem, Problems, Severity, Source, write_file};
use serde::{Deserialize, Serialize};

use super::Onlooker;

const FORMAT: u32 = 1;
pub const SENSITIVITY: RangeInclusive<f32> = 0.2..=3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    /// Multiplies how far the mouse turns the camera.
    pub sensitivity: f32,
    /// Whether pushing the mouse away looks down.
    pub invert: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            sensitivity: 1.0,
            invert: false,
        }
    }
}

#[derive(Resource)]
pub struct Preferences {
    pub settings: Settings,
    file: Option<PathBuf>,
    /// The file couldn't be read, so it is set aside before it is first written over.
    damaged: bool,
}

impl Preferences {
    /// A file that can't be read costs only the settings.
    pub fn load(file: Option<PathBuf>, onlooker: &mut dyn Onlooker) -> Self {
        let mut problems = Problems::default();
        let existing = file.as_deref().filter(|file| file.exists());
        let settings = existing.and_then(|file| read(file, &mut problems));
        for mut problem in problems.iter().cloned() {
            problem.severity = Severity::Warning;
            onlooker.problem(problem);
        }
        Self {
            damaged: existing.is_some() && settings.is_none(),
            settings: settings.unwrap_or_default(),
            file,
        }
    }

    pub fn save(&mut self) -> Result<(), Problem> {
        let Some(file) = &self.file else {
            return Ok(());
        };
        write(file, &self.settings, self.damaged).map_err(|error| {
            Problem::warning(format!(
                "can't keep the settings in `{}`: {error}",
                file.display()
            ))
        })?;
        self.damaged = false;
        Ok(())
    }
}

fn read(file: &Path, problems: &mut Problems) -> Option<Settings> {
    let source = Source::open(file, problems)?;
    let mut settings: Settings = problems.note(source.top().read())?;
    if settings.format != FORMAT {
        let spot = source.top().field("format");
        problems.push(
            spot.error("these settings are from another release")
                .help("the defaults are in use"),
        );
        return None;
    }
    settings.sensitivity = settings
        .sensitivity
        .max(*SENSITIVITY.start())
        .min(*SENSITIVITY.end());
    Some(settings)
}

fn write(file: &Path, settings: &Settings, keep_old: bool) -> io::Result<()> {
    std::fs::create_dir_all(file.parent().unwrap_or(file))?;
    if keep_old && file.exists() {
        std::fs::rename(file, file.with_extension("ron.old"))?;
    }
    let text = ron::ser::to_string_pretty(settings, default()).map_err(io::Error::other)?;
    write_file(file, format!("{text}\n").as_bytes())
}
