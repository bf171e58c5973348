//! Rooms, and the files of a mod that aren't recipes.

use content::{ModFiles, Room, Source};
use library::Library;
use playthrough::{Playthrough, Setup};

use crate::games::{GAMES, LIBRARY, SANDBOX, attempt, named_files, path_and_bytes, play};
use crate::{Reader, mangling};

pub const ROOMS: Reader = Reader {
    name: "rooms",
    samples: || {
        let rooms = LIBRARY
            .all()
            .into_iter()
            .flat_map(|package| named_files(&package, |path| path.starts_with("rooms/")));
        let texts = rooms.filter_map(|named| Some(path_and_bytes(&named)?.1.to_vec()));
        texts
            .chain([include_bytes!("../../examples/rooms/cloister.ron").into()])
            .collect()
    },
    mangle: mangling::text,
    read: |text| enter(text, &LIBRARY).is_some(),
};

pub const KINDS: Reader = Reader {
    name: "kinds",
    samples: || {
        let is_wanted = |path: &str| {
            path.ends_with(".ron") && (path.starts_with("kinds/") || !path.contains('/'))
        };
        GAMES[0]
            .catalogue
            .packages()
            .flat_map(|package| named_files(package, is_wanted))
            .collect()
    },
    mangle: mangling::text,
    read: |named| with_one_changed(named).is_some(),
};

fn enter(text: &[u8], library: &Library) -> Option<()> {
    let setup = attempt(|problems| {
        let room = Room::read(Source::parse("room".into(), text, problems)?, problems)?;
        Setup::prepare(&room, library, &SANDBOX, problems)
    })?;
    play(&mut Playthrough::begin(&setup, 0, 1), 1.0);
    Some(())
}

/// In place of the first game's own file, and with an object of that kind just ahead of the player.
fn with_one_changed(named: &[u8]) -> Option<()> {
    let ((path, bytes), package) = (
        path_and_bytes(named)?,
        GAMES[0].catalogue.packages().next()?,
    );
    let others = package
        .files
        .files
        .iter()
        .filter(|(other, _)| *other != path);
    let files = others
        .map(|(path, bytes)| (&**path, &**bytes))
        .chain([(path, bytes)]);
    let mut library = LIBRARY.clone();
    attempt(|problems| library.add(problems.note(ModFiles::of("base", files))?, problems))?;
    let kind = path
        .strip_prefix("kinds/")
        .and_then(|file| file.strip_suffix(".ron"));
    let room = format!(
        r#"(format: 1, name: "", mods: {{ "base": "1" }}, objects: [
            (id: "start", kind: "base:start", at: (0, 0, 0)),
            (id: "foe", kind: "base:corruption", at: (0, 0, -1.6)),
            (id: "it", kind: "base:{}", at: (0.5, 0, -1)),
        ])"#,
        kind.unwrap_or("rock")
    );
    enter(room.as_bytes(), &library)
}
