//! A file of the user's settings. One that can't be read costs only those settings, and is never
//! destroyed.

use std::io;
use std::path::{Path, PathBuf};

use content::{FileLock, Problem, Problems, Source, write_file, write_private_file};
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Settings that have a `format` field, and a default for every field.
pub trait StoredSettings: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const FORMAT: u32;
    /// Whether other users must be kept from reading the file.
    const IS_SECRET: bool = false;

    /// These, with any value that a hand has put out of range brought back.
    #[must_use]
    fn within_bounds(self) -> Self {
        self
    }
}

pub struct SettingsFile<T> {
    value: T,
    /// `None` if changes last only as long as this does.
    file: Option<PathBuf>,
}

impl<T: StoredSettings> SettingsFile<T> {
    /// Whatever is wrong with the file is a warning.
    pub fn open(file: Option<PathBuf>, problems: &mut Problems) -> Self {
        let existing = file.as_deref().filter(|file| file.exists());
        let value = existing
            .and_then(|file| problems.as_warnings(|problems| read_ron(file, T::FORMAT, problems)));
        Self {
            value: value.map(T::within_bounds).unwrap_or_default(),
            file,
        }
    }

    pub fn value(&self) -> &T {
        &self.value
    }

    pub fn is_from_a_later_release(&self) -> bool {
        let source =
            (self.file.as_deref()).and_then(|file| Source::open(file, &mut Problems::ignored()));
        source.is_some_and(|source| check_format(&source, T::FORMAT).is_err())
    }

    /// Writes the file, if `value` is a change. It is in force even if that fails. A later
    /// release's file is left as it is, which is said once.
    pub fn keep(&mut self, value: &T) -> Result<(), Problem> {
        if self.value == *value {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.value, value.clone());
        let Some(file) = self.file.clone() else {
            return Ok(());
        };
        let reason = if self.is_from_a_later_release() {
            self.file = None;
            "the file is from a later release, so it is left alone; changes last until you quit"
                .into()
        } else if let Err(error) = write_change(&file, &before, value) {
            error.to_string()
        } else {
            return Ok(());
        };
        Err(Problem::warning(format!(
            "can't keep the settings in `{}`: {reason}",
            file.display()
        )))
    }
}

/// Refuses a file whose `format` is later than this one.
fn check_format(source: &Source, format: u32) -> Result<(), Problem> {
    match source.top().get("format") {
        Some(spot) if spot.read::<f64>().is_ok_and(|given| given > format.into()) => Err(spot
            .error("this file is from a later release")
            .help("update Night Falls to use it")),
        _ => Ok(()),
    }
}

/// A RON file of ours, unless its `format` is later than this one.
pub fn read_ron<T: DeserializeOwned>(
    file: &Path,
    format: u32,
    problems: &mut Problems,
) -> Option<T> {
    problems.unless_errors(|problems| {
        let source = Source::open(file, problems)?;
        problems.note(check_format(&source, format))?;
        problems.note(source.top().read())
    })
}

/// Writes the fields in which `after` differs from `before`. The others stay as they are in the
/// file, where another window may have changed them.
fn write_change<T: StoredSettings>(file: &Path, before: &T, after: &T) -> io::Result<()> {
    std::fs::create_dir_all(file.parent().unwrap_or(file))?;
    let _turn = FileLock::on(file)?;
    let merged = match read_ron::<T>(file, T::FORMAT, &mut Problems::ignored()) {
        Some(stored) => merge([before, after, &stored]).map_err(io::Error::other)?,
        None if file.exists() => set_aside(file).map(|()| after.clone())?,
        None => after.clone(),
    };
    let style = ron::ser::PrettyConfig::default().depth_limit(2);
    let text = ron::ser::to_string_pretty(&merged, style).map_err(io::Error::other)? + "\n";
    match T::IS_SECRET {
        true => write_private_file(file, text.as_bytes()),
        false => write_file(file, text.as_bytes()),
    }
}

fn merge<T: StoredSettings>(
    versions: [&T; 3],
) -> Result<T, Box<dyn std::error::Error + Send + Sync>> {
    let [before, after, stored] = versions;
    if stored == before {
        return Ok(after.clone());
    }
    let [before, after, stored] = versions.map(ron::to_string);
    let (before, after) = (Source::fragment(&before?)?, Source::fragment(&after?)?);
    let stored = Source::fragment(&stored?)?;
    let fields = after.top().names().map(|name| {
        let [before, after, stored] =
            [&before, &after, &stored].map(|source| source.top().field(name).written());
        format!("{name}: {},", if after == before { stored } else { after })
    });
    // A source gives the text inside a `Some`, without the word.
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    Ok(options.from_str(&format!("({})", fields.collect::<String>()))?)
}

/// Renames it to `NAME.old`, or if that is taken to `NAME.old-2`, and so on.
fn set_aside(file: &Path) -> io::Result<()> {
    let (mut aside, mut number) = (file.with_added_extension("old"), 1);
    while aside.symlink_metadata().is_ok() {
        number += 1;
        aside = file.with_added_extension(format!("old-{number}"));
    }
    std::fs::rename(file, aside)
}

pub fn unwritable(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::error(format!("can't write `{}`: {error}", path.display()))
}

pub fn write_ron(file: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let text = ron::ser::to_string_pretty(value, Default::default())
        .map_err(|error| unwritable(file, error))?;
    content::write_file(file, format!("{text}\n").as_bytes())
        .map_err(|error| unwritable(file, error))
}
