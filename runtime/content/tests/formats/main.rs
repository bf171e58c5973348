//! Reading rooms, scripts and mods: what is accepted, and what is said of the rest.
#![cfg(test)]

mod as_saved;
mod bindings;
mod files;
mod kinds;
mod mistakes;
mod patches;
mod stories;
mod translations;

use std::sync::Arc;

use content::{Catalogue, Layout, ModFiles, Package, Problem, Problems, Room, Source};

const MANIFEST: &str = r#"(id: "toy", name: "Toy", version: "1.0.0", api: "1.0")"#;
const TOY: [(&str, &str); 5] = [
    ("mod.ron", MANIFEST),
    ("actions.ron", r#"[(id: "attack", keys: ["j"])]"#),
    (
        "kinds/start.ron",
        r#"(name: "", props: { "player": (type: Kind, default: "toy:pawn") }, start: "$player")"#,
    ),
    (
        "kinds/pawn.ron",
        r#"(name: "", player: (controls: {}), body: (radius: 1, height: 2, team: "", health: 1))"#,
    ),
    (
        "kinds/lamp.ron",
        r##"(name: "", size: (2, 2, 2), props: {
            "count": (type: Whole(1, 9), default: 3),
            "color": (type: Color, default: "#102030"),
            "switch": (type: Object, default: ""),
            "mood": (type: Choice(["calm", "wild"]), default: "calm"),
        })"##,
    ),
];

const ROOM: &str = r##"// A comment, with an accent: é.
(
    format: 1,
    name: "Café",
    mods: { "toy": "1" },
    objects: [
        (id: "start", kind: "toy:start", at: (0, 0, 3.5)),
        (id: "lamp", kind: "toy:lamp", at: (1, 2, -3), size: (4, 2, 1), props: { "count": 5, "color": "#ff0088" }),
    ],
)
"##;

/// The toy mod, with `extra` files added or in place of its own.
fn catalogue(extra: &[(&str, &str)], problems: &mut Problems) -> Catalogue {
    let files = std::collections::BTreeMap::from_iter(TOY.iter().chain(extra).copied());
    let files = ModFiles::of("toy", files).unwrap();
    Catalogue::merge(
        &Vec::from_iter(Package::read(files, problems).map(Arc::new)),
        problems,
    )
}

fn lay_out(bytes: &[u8]) -> (Option<Layout>, Vec<Problem>) {
    let problems = &mut Problems::default();
    let catalogue = catalogue(&[], problems);
    let room =
        Source::parse("room.ron".into(), bytes, problems).and_then(|s| Room::read(s, problems));
    let layout = room.and_then(|room| Layout::of(&room, &catalogue, problems));
    (layout, problems.iter().cloned().collect())
}

/// Asserts that there is one problem, that it says `words`, and that it points at `culprit`.
#[track_caller]
fn assert_one(problems: &[Problem], text: &str, culprit: &str, words: &str) {
    let shown: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert!(
        shown.len() == 1 && shown[0].contains(words),
        "wanted `{words}` in\n{}",
        shown.join("\n")
    );
    let (path, line, column) = problems[0].position().unwrap();
    let rest: String = text
        .split('\n')
        .nth(line - 1)
        .unwrap()
        .chars()
        .skip(column - 1)
        .collect();
    assert!(
        rest.starts_with(culprit),
        "wanted `{culprit}` marked in\n{}",
        shown[0]
    );
    assert!(
        shown[0].contains(&format!("{path}:{line}:{column}")),
        "{}",
        shown[0]
    );
    assert!(problems[0].help.is_some(), "{}", shown[0]);
}
