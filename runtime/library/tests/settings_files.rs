//! Files of settings: none is destroyed, and no window's change is lost to another's.
#![cfg(test)]

use std::path::Path;

use content::Problems;
use library::{SettingsFile, StoredSettings};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tastes {
    format: u32,
    volume: u8,
    invert: Option<bool>,
}

impl StoredSettings for Tastes {
    const FORMAT: u32 = 1;
}

fn open(file: &Path) -> SettingsFile<Tastes> {
    SettingsFile::open(Some(file.into()), &mut Problems::default())
}

fn at_volume(volume: u8) -> Tastes {
    Tastes {
        volume,
        ..Tastes::default()
    }
}

fn texts_in(folder: &Path) -> Vec<(String, String)> {
    let entries = folder.read_dir().unwrap().map(Result::unwrap);
    let mut texts = Vec::from_iter(entries.map(|entry| {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        (entry.file_name().into_string().unwrap(), text)
    }));
    texts.sort();
    texts
}

#[test]
fn a_later_releases_file_is_left_as_it_is_even_if_it_comes_after_the_start() {
    const LATER: &str = "(format: 2, haptics: true)";
    for is_there_at_first in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.ron");
        if is_there_at_first {
            std::fs::write(&file, LATER).unwrap();
        }
        let mut memory = open(&file);
        std::fs::write(&file, LATER).unwrap();
        let told = memory.keep(&at_volume(3)).unwrap_err();
        assert!(told.message.contains("later release"));
        memory.keep(&at_volume(4)).unwrap();
        assert_eq!(memory.value().volume, 4);
        assert_eq!(
            texts_in(folder.path()),
            [("settings.ron".into(), LATER.into())]
        );
    }
}

#[test]
fn each_unreadable_file_is_set_aside_under_a_name_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    for text in ["(first", "(second"] {
        std::fs::write(&file, text).unwrap();
        open(&file).keep(&at_volume(3)).unwrap();
    }
    assert_eq!(
        texts_in(folder.path())[1..],
        [
            ("settings.ron.old".into(), "(first".into()),
            ("settings.ron.old-2".into(), "(second".into())
        ]
    );
    assert_eq!(open(&file).value().volume, 3);
}

#[test]
fn two_windows_each_keep_the_setting_that_they_changed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    let (mut one, mut other) = (open(&file), open(&file));
    let inverted = Tastes {
        invert: Some(true),
        ..Tastes::default()
    };
    one.keep(&at_volume(3)).unwrap();
    other.keep(&inverted).unwrap();
    one.keep(&at_volume(5)).unwrap();
    assert_eq!(
        *open(&file).value(),
        Tastes {
            volume: 5,
            ..inverted
        }
    );
}
