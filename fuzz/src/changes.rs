//! The files by which a mod changes other mods' games: patches, translations and scripts.

use content::{ModFiles, message};
use playthrough::{Playthrough, Setup};

use crate::games::{LIBRARY, SANDBOX, attempt, example, play};
use crate::{Reader, mangling};

pub const PATCHES: Reader = Reader {
    name: "patches",
    samples: || {
        let patches = |name| example(name).files.files["patches.ron"].to_vec();
        ["whirlwind", "overhead", "thorns"].map(patches).into()
    },
    mangle: mangling::text,
    read: |text| first_room_with("patches.ron", text).is_some(),
};

pub const TRANSLATIONS: Reader = Reader {
    name: "translations",
    samples: || vec![example("francais").files.files["lang/fr.po"].to_vec()],
    mangle: mangling::text,
    read: |text| translate(text).is_some(),
};

pub const SCRIPTS: Reader = Reader {
    name: "scripts",
    samples: || {
        let script = |name| example(name).files.files["main.luau"].to_vec();
        ["juice", "minimap", "loot", "blood-moon"]
            .map(script)
            .into()
    },
    mangle: mangling::text,
    read: |text| first_room_with("main.luau", text).is_some(),
};

fn first_room_with(path: &str, bytes: &[u8]) -> Option<Setup> {
    let manifest =
        br#"(id: "m", name: "", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#;
    let mut library = LIBRARY.clone();
    let setup = attempt(|problems| {
        let files = ModFiles::of("m", [("mod.ron", &manifest[..]), (path, bytes)]);
        library.add(problems.note(files)?, problems)?;
        let room = library.room("base:first-room".as_ref(), problems)?;
        Setup::prepare(&room, &library, &SANDBOX, problems)
    })?;
    play(&mut Playthrough::begin(&setup, 0, 1), 1.0);
    Some(setup)
}

fn translate(bytes: &[u8]) -> Option<()> {
    let translations = first_room_with("lang/fr.po", bytes)?
        .catalogue
        .translations
        .clone();
    let mut problems = content::Problems::default();
    let translator = translations.translator(&"fr".parse().ok()?, &mut problems);
    for line in String::from_utf8_lossy(bytes).lines() {
        let english = line.trim_start_matches("msgid \"").trim_end_matches('"');
        translator.render(&message::plural(english, english, 2, &[]));
    }
    let said: Vec<_> = problems.iter().map(ToString::to_string).collect();
    said.is_empty().then_some(())
}
