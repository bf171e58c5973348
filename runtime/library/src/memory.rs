//! A file of the user's settings. One that can't be read costs only those settings.

use std::io;
use std::path::{Path, PathBuf};

use content::{Problem, Problems, Source, write_file};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Settings that have a `format` field, and a default for every field.
pub trait Remembered: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const FORMAT: u32;

    /// These, with any value that a hand has put out of range brought back.
    #[must_use]
    fn within_bounds(self) -> Self {
        self
    }
}

pub struct Memory<T> {
    value: T,
    file: Option<PathBuf>,
    /// The file couldn't be read, so it is set aside before it is first written over.
    damaged: bool,
}

impl<T: Remembered> Memory<T> {
    /// Whatever is wrong with the file is a warning.
    pub fn open(file: Option<PathBuf>, problems: &mut Problems) -> Self {
        let existing = file.as_deref().filter(|file| file.exists());
        let value = existing
            .and_then(|file| problems.as_warnings(|problems| read_ron(file, T::FORMAT, problems)));
        Self {
            damaged: existing.is_some() && value.is_none(),
            value: value.map(T::within_bounds).unwrap_or_default(),
            file,
        }
    }

    pub fn value(&self) -> &T {
        &self.value
    }

    /// Writes the file, if `value` is a change. It is in force even if that fails.
    pub fn keep(&mut self, value: &T) -> Result<(), Problem> {
        if self.value == *value {
            return Ok(());
        }
        self.value = value.clone();
        let Some(file) = &self.file else {
            return Ok(());
        };
        write(file, value, self.damaged).map_err(|error| {
            Problem::warning(format!(
                "can't keep the settings in `{}`: {error}",
                file.display()
            ))
        })?;
        self.damaged = false;
        Ok(())
    }
}

/// A RON file of ours, unless its `format` is later than this one.
pub(crate) fn read_ron<T: DeserializeOwned>(
    file: &Path,
    format: u32,
    problems: &mut Problems,
) -> Option<T> {
    problems.unless_errors(|problems| {
        let source = Source::open(file, problems)?;
        if let Some(spot) = source.top().get("format")
            && problems.note(spot.read::<u32>())? > format
        {
            problems.push(
                spot.error("this file is from a later release")
                    .help("update Night Falls to use it"),
            );
            return None;
        }
        problems.note(source.top().read())
    })
}

fn write(file: &Path, value: &impl Serialize, keep_old: bool) -> io::Result<()> {
    std::fs::create_dir_all(file.parent().unwrap_or(file))?;
    if keep_old && file.exists() {
        std::fs::rename(file, file.with_extension("ron.old"))?;
    }
    let style = ron::ser::PrettyConfig::default().depth_limit(2);
    let text = ron::ser::to_string_pretty(value, style).map_err(io::Error::other)?;
    write_file(file, format!("{text}\n").as_bytes())
}
