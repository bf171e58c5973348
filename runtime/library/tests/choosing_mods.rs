//! Which mods a room runs with, in what order, and reading them from folders.
#![cfg(test)]

use std::fs;
use std::path::Path;

use content::{ModFiles, Problems, Room, Source};
use library::Library;

/// Each mod is its id and the rest of its manifest. Gives the load order and the errors.
fn choose(mods: &[(&str, &str)], listed: &str) -> (String, Vec<String>) {
    let (mut library, problems) = (Library::default(), &mut Problems::default());
    for (id, rest) in mods {
        let manifest = format!(r#"(id: "{id}", name: "", version: "1.2.0", api: "1.0", {rest})"#);
        let mut files = ModFiles::default();
        files
            .files
            .insert("mod.ron".into(), manifest.as_bytes().into());
        if id.ends_with("-rooms") {
            files.files.insert("rooms/one.ron".into(), [].into());
        }
        library.add(files, problems).unwrap();
    }
    let room = format!(r#"(format: 1, name: "", mods: {{ {listed} }}, objects: [])"#);
    let room = Room::read(
        Source::parse(String::new(), room.as_bytes(), problems).unwrap(),
        problems,
    )
    .unwrap();
    let active = library.active_in(&room, problems);
    let order: Vec<_> = active
        .iter()
        .map(|package| package.manifest.id.to_string())
        .collect();
    (
        order.join(" "),
        problems
            .iter()
            .map(|problem| problem.message.clone())
            .collect(),
    )
}

#[test]
fn dependencies_load_first_and_the_rest_by_id() {
    let mods = [
        ("d", ""),
        ("a", r#"depends: { "c": "1" }"#),
        ("b", r#"optional: { "d": "1", "absent": "1" }"#),
        ("c", ""),
    ];
    assert_eq!(choose(&mods, ""), ("c a d b".into(), vec![]));
}

#[test]
fn a_mod_with_rooms_runs_only_where_it_is_listed_or_needed_unless_it_says_otherwise() {
    let mods = [
        ("a-rooms", ""),
        ("b-rooms", r#"depends: { "a-rooms": "1" }"#),
        ("c-rooms", "runs: Everywhere"),
        ("d", "runs: WhereListed"),
        ("e", ""),
    ];
    assert_eq!(choose(&mods, "").0, "c-rooms e");
    assert_eq!(
        choose(&mods, r#""b-rooms": "1.1""#).0,
        "a-rooms b-rooms c-rooms e"
    );
}

#[test]
fn what_stops_mods_from_running_together_is_named() {
    let error = |mods, listed| choose(mods, listed).1.join("\n");
    assert_eq!(error(&[], r#""gone": "1""#), "the mod `gone` is missing");
    assert_eq!(
        error(&[("a", "")], r#""a": "2""#),
        "this needs `a` ^2, but the available version is 1.2.0"
    );
    assert_eq!(
        error(&[("a", r#"depends: { "b": "1" }"#)], ""),
        "the mod `b` is missing"
    );
    assert_eq!(
        error(&[("a", r#"conflicts: { "b": "<2" }"#), ("b", "")], ""),
        "`a` can't run with `b`"
    );
    assert_eq!(
        error(&[("a", r#"conflicts: { "b": "<1" }"#), ("b", "")], ""),
        ""
    );
    let circle = [
        ("a", r#"depends: { "b": "1" }"#),
        ("b", r#"depends: { "a": "1" }"#),
    ];
    assert_eq!(
        error(&circle, ""),
        "the dependencies of `a`, `b` go round in a circle"
    );
}

#[test]
fn a_folder_replaces_the_built_in_mod_with_its_id_and_its_stray_files_are_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("rooms")).unwrap();
    for (name, text) in [
        (
            "mod.ron",
            r#"(id: "base", name: "", version: "1.0.0", api: "1.0")"#,
        ),
        (
            "rooms/first-room.ron",
            r#"(format: 1, name: "Mine", objects: [])"#,
        ),
        ("rooms/._first-room.ron", "\0\u{5}"),
        ("rooms/first-room.ron~", "("),
        ("notes.ron", "("),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let problems = &mut Problems::default();
    let mut library = Library::built_in(problems);
    let name = |library: &Library, problems: &mut _| {
        library
            .room(Path::new("base:first-room"), problems)
            .unwrap()
            .name
    };
    assert_eq!(name(&library, problems), "The First Room");
    library.add_path(folder.path(), problems);
    assert_eq!(name(&library, problems), "Mine");
    // An editor's and a system's own files are no one's mistake.
    let said = Vec::from_iter(problems.iter().map(|problem| &problem.message));
    assert!(
        said.len() == 1 && said[0].ends_with("notes.ron`"),
        "{said:?}"
    );
}
