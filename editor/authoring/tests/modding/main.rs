//! Mods with real code, built by the same code as `mod build`. That needs Rust's WebAssembly
//! target, which `script/test` installs.
#![cfg(test)]

mod abilities;
mod examples;
mod exporting;
mod faults;
mod frozen;
mod keep;
mod luau;
mod manual;
mod reloading;
mod replaying;
mod serpent;
mod valley;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use authoring::Builder;
use bot::Run;
use content::{Problems, Script, Skill, Source};
use library::{Home, Library};
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;
use sim::{Object, Outcome};

const FIRST_ROOM: &str = "base:first-room";

/// One that outlives the tests, so that the SDK is compiled only once.
static HOME: LazyLock<Home> = LazyLock::new(|| Home::within(env!("CARGO_TARGET_TMPDIR").as_ref()));
static SANDBOX: LazyLock<Sandbox> =
    LazyLock::new(|| Sandbox::new(Some(&HOME.cache.join("code"))).unwrap());
static WRECKER: LazyLock<Library> = LazyLock::new(|| with_guest("wrecker"));

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn said(problems: &Problems) -> String {
    problems
        .iter()
        .map(|problem| format!("{problem}\n"))
        .collect()
}

#[track_caller]
fn valid<T>(work: impl FnOnce(&mut Problems) -> Option<T>) -> T {
    let mut problems = Problems::default();
    let value = work(&mut problems);
    assert_eq!(said(&problems), "");
    value.unwrap()
}

/// The built-in mods, and those in `folders`.
fn library(folders: &[&Path]) -> Library {
    valid(|problems| {
        let mut library = Library::built_in(problems);
        folders
            .iter()
            .for_each(|folder| _ = library.add_path(folder, problems));
        Some(library)
    })
}

fn with_guest(name: &str) -> Library {
    let folder = checkout()
        .join("editor/authoring/tests/modding/guests")
        .join(name);
    valid(|problems| {
        problems.note_all(Builder::new(Some(&HOME)).rebuild_if_stale(&folder, || true))
    });
    library(&[&folder])
}

/// `choices` are as `--set` takes them.
fn prepare(library: &Library, room: impl AsRef<Path>, choices: &[&str]) -> Setup {
    let mut library = library.clone();
    for choice in choices {
        library.choose(choice.parse().unwrap()).unwrap();
    }
    valid(|problems| {
        Setup::prepare(
            &library.room(room.as_ref(), problems)?,
            &library,
            &SANDBOX,
            problems,
        )
    })
}

/// Any expectation that isn't met fails the test.
#[track_caller]
fn play(playthrough: &mut Playthrough, steps: &str) {
    valid(|problems| {
        let source = Source::parse("script".into(), format!("[{steps}]").as_bytes(), problems)?;
        let script = Some(Script::read(
            source,
            &playthrough.world().catalogue,
            problems,
        )?);
        Some(
            Run {
                script,
                ..Run::default()
            }
            .play(playthrough, problems),
        )
    });
}

fn bot_wins(playthrough: &mut Playthrough) -> bool {
    let run = Run {
        bot: Some(Skill::Fair),
        seconds: Some(120.0),
        script: None,
    };
    run.play(playthrough, &mut Problems::default());
    playthrough.world().outcome == Outcome::Won
}

fn named<'a>(playthrough: &'a Playthrough, name: &str) -> Option<&'a Object> {
    let mut objects = playthrough.world().objects.iter();
    objects.find(|object| &*object.name == name || object.kind.id.as_ref() == name)
}

fn write(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
    }
}

#[track_caller]
fn edit(file: &Path, from: &str, to: &str) {
    let text = std::fs::read_to_string(file).unwrap();
    assert!(text.contains(from), "`{from}` is not in {}", file.display());
    std::fs::write(file, text.replacen(from, to, 1)).unwrap();
}
