//! The mods that samples are taken from, and playing a little of whatever was accepted.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use bot::Run;
use content::{Package, Problems, Skill};
use library::Library;
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;

pub static SANDBOX: LazyLock<Sandbox> =
    LazyLock::new(|| Sandbox::new(None).expect("mods can run here"));
pub static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::built_in(&mut Problems::ignored()));
pub static GAMES: LazyLock<[Setup; 3]> = LazyLock::new(|| {
    ["base:first-room", "serpent:church", "valley:drowned-valley"].map(|name| {
        let problems = &mut Problems::default();
        let room = LIBRARY
            .room(name.as_ref(), problems)
            .expect("it is built in");
        Setup::prepare(&room, &LIBRARY, &SANDBOX, problems).expect("it is sound")
    })
});

pub fn example(name: &str) -> Arc<Package> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../examples/mods")
        .join(name);
    Library::default()
        .add_path(&folder, &mut Problems::ignored())
        .expect("the examples are sound")
}

/// Each is a file's path, a line break and its bytes, so that one reader can take several sorts.
pub fn named_files(package: &Package, is_wanted: impl Fn(&str) -> bool) -> Vec<Vec<u8>> {
    let wanted = package
        .files
        .files
        .iter()
        .filter(|(path, _)| is_wanted(path));
    wanted
        .map(|(path, bytes)| [path.as_bytes(), b"\n", bytes].concat())
        .collect()
}

pub fn path_and_bytes(named: &[u8]) -> Option<(&str, &[u8])> {
    let end = named.iter().position(|byte| *byte == b'\n')?;
    Some((str::from_utf8(&named[..end]).ok()?, &named[end + 1..]))
}

/// Runs `work`, prints its problems to nowhere, and keeps its value if it found no error.
pub fn attempt<T>(work: impl FnOnce(&mut Problems) -> Option<T>) -> Option<T> {
    let mut problems = Problems::default();
    let value = problems.unless_errors(work);
    for problem in problems.iter() {
        _ = problem.to_string();
    }
    value
}

pub fn play(playthrough: &mut Playthrough, seconds: f32) {
    let run = Run {
        bot: Some(Skill::Expert),
        seconds: Some(seconds),
        script: None,
    };
    run.play(playthrough, &mut Problems::ignored());
    playthrough.frame();
}

/// Each game, at some moments that the bot comes to.
pub fn moments<T>(mut take: impl FnMut(usize, &mut Playthrough) -> T) -> Vec<T> {
    let mut all = Vec::new();
    for (game, setup) in GAMES.iter().enumerate() {
        let mut playthrough = Playthrough::begin(setup, 0, 1);
        for seconds in [1.3, 3.1, 20.0] {
            play(&mut playthrough, seconds);
            all.push(take(game, &mut playthrough));
        }
    }
    all
}
