//! Choosing a mod's zip or folder, or a room's file, from the player's own folders.

use std::path::{Path, PathBuf};

use content::{MANIFEST_FILE, Problem, brief, message, size_in_words, text};
use library::Library;

use crate::page::{Action, Button, Details, Row};

const MOST_ENTRIES: usize = 5000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Zip,
    ModFolder,
    Room,
    Folder,
}

impl Sort {
    fn of(path: &Path) -> Option<Self> {
        match path.is_dir() {
            true if path.join(MANIFEST_FILE).is_file() => Some(Self::ModFolder),
            true => Some(Self::Folder),
            false if Library::is_zip_name(path) => Some(Self::Zip),
            false => is_a_room(path).then_some(Self::Room),
        }
    }
}

pub(crate) struct Folder {
    pub path: PathBuf,
    /// What can be installed comes first.
    entries: Vec<(Sort, String, PathBuf)>,
}

impl Folder {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let listed = path.read_dir().map_err(|error| {
            Problem::error(format!(
                "can't read the folder `{}`: {error}",
                path.display()
            ))
        })?;
        let entries = listed.flatten().filter_map(|entry| {
            let name = Some(entry.file_name().to_string_lossy().into_owned())
                .filter(|name| !name.starts_with('.'))?;
            Some((Sort::of(&entry.path())?, name, entry.path()))
        });
        let mut entries = Vec::from_iter(entries.take(MOST_ENTRIES));
        entries.sort_by_cached_key(|(sort, name, _)| (*sort, name.to_lowercase()));
        Ok(Self {
            path: path.into(),
            entries,
        })
    }

    /// Those whose names have what is `typed`, or whose whole path that is.
    pub fn rows(&self, typed: &str) -> Vec<Row> {
        let (words, whole) = (typed.to_lowercase(), whole_path(typed));
        let entries = self.entries.iter().filter(|(_, name, path)| match &whole {
            Some(whole) => whole == path || *whole == self.path,
            None => words
                .split_whitespace()
                .all(|word| name.to_lowercase().contains(word)),
        });
        let rows = entries.map(|(sort, name, path)| Row {
            group: None,
            key: name.clone(),
            name: message::verbatim(&brief(name, 32)),
            note: match sort {
                Sort::Zip => size_in_words(path.metadata().map_or(0, |facts| facts.len())),
                Sort::ModFolder => text!("a mod's folder").into(),
                Sort::Room => text!("a room").into(),
                Sort::Folder => text!("a folder").into(),
            },
            picture: None,
        });
        rows.collect()
    }

    pub fn details(&self, selected: Option<&str>) -> Details {
        let mut buttons = Vec::new();
        let entry = self
            .entries
            .iter()
            .find(|(_, name, _)| Some(&**name) == selected);
        if let Some((sort, _, path)) = entry {
            let chosen = Action::Drop(path.clone());
            buttons.push(match sort {
                Sort::Zip | Sort::ModFolder => Button::new(text!("Install"), chosen),
                Sort::Room => Button::new(text!("Play"), chosen),
                Sort::Folder => Button::new(text!("Open"), Action::OpenFolder(path.clone())),
            });
        }
        buttons.extend(
            self.path.parent().map(|parent| {
                Button::new(text!("Up one folder"), Action::OpenFolder(parent.into()))
            }),
        );
        Details {
            heading: entry.map_or(text!("No mods or rooms here").into(), |(_, name, _)| {
                message::verbatim(&brief(name, 44))
            }),
            lines: vec![
                text!(
                    "In $folder",
                    folder = message::verbatim(&brief(&self.path.to_string_lossy(), 200))
                ),
                text!("Type part of a name to find it here, or type or paste a whole path.").into(),
            ],
            buttons,
            ..Details::default()
        }
    }
}

/// By its name alone.
pub(crate) fn is_a_room(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "ron") && !path.ends_with(MANIFEST_FILE)
}

/// What is typed, if it is the whole path of something. A file manager may put it in quotes.
pub(crate) fn whole_path(typed: &str) -> Option<PathBuf> {
    Some(PathBuf::from(typed.trim().trim_matches(['"', '\''])))
        .filter(|path| path.is_absolute() && path.exists())
}

/// The folder in which a typed `path` is to be seen.
pub(crate) fn folder_showing(path: &Path) -> &Path {
    path.parent()
        .filter(|_| Sort::of(path) != Some(Sort::Folder))
        .unwrap_or(path)
}
