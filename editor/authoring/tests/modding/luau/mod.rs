//! Mods in Luau. Their use of each part of the API is in `abilities`.

mod faults;
mod modules;
mod names;
mod presenting;
mod remembering;
mod storing;
mod travelling;

use content::ModFiles;

use crate::*;

type Files<'a> = &'a [(&'a str, &'a str)];

/// A `main.luau` in which `body` begins on line 2, and has `nf` and `mod`.
fn main_of(body: &str) -> String {
    format!("local nf, mod = require('@nightfalls'), {{}}\n{body}\nreturn mod\n")
}

/// Each is an id, more fields for its manifest, and its files.
fn library_of(mods: &[(&str, &str, Files)], problems: &mut Problems) -> Library {
    let mut library = Library::built_in(problems);
    for (id, fields, files) in mods {
        let version = if fields.contains("version") {
            ""
        } else {
            r#"version: "1.0.0","#
        };
        let manifest = format!(r#"(id: "{id}", name: "", api: "1.1", {version} {fields})"#);
        let files = [&[("mod.ron", &*manifest)], *files].concat();
        library.add(ModFiles::of(id, files).unwrap(), problems);
    }
    library
}

/// The first room with these mods.
#[track_caller]
fn setup_of(mods: &[(&str, &str, Files)]) -> Setup {
    prepare(
        &valid(|problems| Some(library_of(mods, problems))),
        FIRST_ROOM,
        &[],
    )
}

/// The first room with a mod `wisp` of one script.
#[track_caller]
fn scripted(body: &str) -> Setup {
    setup_of(&[("wisp", "", &[("main.luau", &main_of(body))])])
}

/// By way of its file, with nothing but `library` to set it up from. It must match its recording.
#[track_caller]
fn replayed(run: &Playthrough, library: &Library) -> Playthrough {
    crate::replaying::replay(&run.journal(), library)
}

/// The number that the mod `wisp` has published under this name.
fn value(run: &Playthrough, name: &str) -> Option<f64> {
    assert_eq!(run.world().mods.faults, []);
    run.world().published(&format!("wisp:{name}"))
}

fn after_ticks(setup: &Setup, ticks: usize) -> Playthrough {
    let mut run = Playthrough::begin(setup, 0, 1);
    go_on(&mut run, ticks);
    run
}

fn go_on(run: &mut Playthrough, ticks: usize) {
    for _ in 0..ticks {
        run.step(&[]);
    }
}

/// Each toast, after its tick. No mod must have been stopped.
#[track_caller]
fn toasts(run: &Playthrough) -> Vec<String> {
    assert_eq!(run.world().mods.faults, []);
    let each = run.toasts();
    each.map(|toast| format!("{} {}", toast.tick.0, toast.text))
        .collect()
}
