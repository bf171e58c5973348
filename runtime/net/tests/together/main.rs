//! Hosts and guests in made-up time and weather, and the relay on real loopback sockets.
#![cfg(test)]

mod addresses;
mod coming_and_going;
mod forgery;
mod lending;
mod modded;
mod playing;
mod relay;
mod supabase;
mod table;

use std::path::Path;
use std::sync::LazyLock;

use bot::Run;
use content::{Problems, Room, Script, Skill, Source};
use library::Library;
use playthrough::Setup;
use sandbox::Sandbox;

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| {
    Sandbox::new(Some(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("code"))).unwrap()
});
static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| valid(|problems| Some(Library::built_in(problems))));

#[track_caller]
fn valid<T>(work: impl FnOnce(&mut Problems) -> Option<T>) -> T {
    let mut problems = Problems::default();
    let value = work(&mut problems);
    let said: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert!(said.is_empty(), "{}", said.join("\n"));
    value.unwrap()
}

fn source(text: &str) -> Source {
    valid(|problems| Source::parse("test.ron".into(), text.as_bytes(), problems))
}

fn shipped(room: &str) -> Setup {
    valid(|problems| {
        Setup::prepare(
            &LIBRARY.room(Path::new(room), problems)?,
            &LIBRARY,
            &SANDBOX,
            problems,
        )
    })
}

/// Open ground with a start at the origin, and `objects`.
fn field(objects: &str) -> Setup {
    let text = format!(
        r#"(format: 1, name: "Field", mods: {{ "base": "1" }}, objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), {objects}])"#
    );
    valid(|problems| {
        Setup::prepare(
            &Room::read(source(&text), problems)?,
            &LIBRARY,
            &SANDBOX,
            problems,
        )
    })
}

fn scripted(text: &str, setup: &Setup) -> Run {
    Run {
        script: Some(valid(|problems| {
            Script::read(source(text), &setup.catalogue, problems)
        })),
        ..Run::default()
    }
}

static IDLE: LazyLock<Run> = LazyLock::new(Run::default);
static BOT: LazyLock<Run> = LazyLock::new(|| Run {
    bot: Some(Skill::Expert),
    ..Run::default()
});
