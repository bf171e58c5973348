use std::collections::{BTreeMap, BTreeSet};

use crate::*;

#[test]
fn even_the_novice_wins_every_example_room() {
    let desk = Desk::with(&[]);
    let rooms = std::fs::read_dir(checkout().join("examples/rooms")).unwrap();
    let names = Vec::from_iter(rooms.map(|room| {
        let room = room.unwrap();
        let name = room.file_name().into_string().unwrap();
        desk.write(&name, &std::fs::read_to_string(room.path()).unwrap());
        name
    }));
    for name in names {
        let end = desk.json(&format!("run {name} --bot novice"));
        assert_eq!(end["outcome"], "won", "{name}");
    }
}

#[test]
fn the_shipped_content_has_no_problems() {
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    let mut check = desk.command("check duel.ron base:first-room");
    for folder in ["mods", "examples/rooms"] {
        check.args(
            std::fs::read_dir(checkout().join(folder))
                .unwrap()
                .map(|entry| entry.unwrap().path()),
        );
    }
    let said = Said::by(&mut check).succeeds();
    assert_eq!(
        (said.out.as_str(), said.err.as_str()),
        ("no problems\n", "")
    );
}

#[test]
fn check_reports_every_problem_of_every_path() {
    let room = DUEL
        .replace("health", "helth")
        .replace("#c2185b", "red")
        .replace("(0, 0, 3.5)", "(0, 0, -8)");
    let desk = Desk::with(&[
        ("room.ron", &room),
        (
            "m/mod.ron",
            r#"(id: "m", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#,
        ),
        ("m/kinds/a.ron", "(nome: \"\")"),
        (
            "m/patches.ron",
            r#"[(kind: "base:wall", props: { "ruin": 2 })]"#,
        ),
        ("m/rooms/one.ron", r#"(format: 1, name: "", objects: [])"#),
    ]);
    let places = [
        "room.ron:9:77",
        "room.ron:10:75",
        "inside something solid",
        "m/kinds/a.ron:1:2",
        "m/patches.ron:1:39",
        "m/rooms/one.ron:1:23",
        "`gone.ron`",
    ];
    assert_eq!(
        desk.run("check room.ron m gone.ron").ends(1, &places).out,
        "7 errors, 0 warnings\n"
    );
}

#[test]
fn a_kinds_file_stands_for_its_mod_and_a_missing_mod_is_one_error() {
    let desk = Desk::with(&[
        (
            "m/mod.ron",
            r#"(id: "m", name: "", version: "1.0.0", api: "1.0")"#,
        ),
        ("m/kinds/a.ron", r#"(name: "A")"#),
        (
            "later.ron",
            &DUEL.replace(r#""base": "1""#, r#""base": "2""#),
        ),
    ]);
    assert_eq!(
        desk.run("check m/kinds/a.ron").succeeds().out,
        "no problems\n"
    );
    assert_eq!(
        desk.run("check later.ron")
            .ends(1, &["needs `base` ^2"])
            .out,
        "1 error, 0 warnings\n"
    );
}

#[test]
fn a_foe_that_cannot_be_reached_is_a_warning_and_one_within_a_swing_of_open_ground_is_not() {
    let raised = |side| {
        let plinth = format!("(-3.6, 0, -1.5), size: ({side}, 0.7, {side})");
        DUEL.replace("at: (-3.6, 0, -1.5)", "at: (-3.6, 0.7, -1.5)")
            .replace("(0, 0, -8), yaw: 0, size: (16, 4, 1)", &plinth)
    };
    let desk = Desk::with(&[("deep.ron", &raised(7)), ("shallow.ron", &raised(2))]);
    assert_eq!(
        desk.run("check deep.ron")
            .ends(0, &["deep.ron:9:51", "of `left`"])
            .out,
        "0 errors, 1 warning\n"
    );
    assert_eq!(
        desk.run("check shallow.ron").succeeds().out,
        "no problems\n"
    );
}

#[test]
fn the_engine_names_none_of_the_base_mods_content() {
    let mut folders = ["runtime", "editor", "src", "mod-api"]
        .map(|name| checkout().join(name))
        .to_vec();
    let mut read = 0;
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() && !path.ends_with("tests") && !path.ends_with("target") {
                folders.push(path);
            } else if path
                .extension()
                .is_some_and(|extension| extension == "rs" || extension == "wit")
            {
                let text = std::fs::read_to_string(&path).unwrap().to_lowercase();
                for word in ["knight", "corruption", "courtyard", "purge", "vitality"] {
                    assert!(!text.contains(word), "{} has `{word}`", path.display());
                }
                read += 1;
            }
        }
    }
    assert!(read > 50);
}

#[test]
fn why_names_each_mod_that_set_a_default_in_load_order() {
    let manifest = |id: &str, more: &str| {
        format!(r#"(id: "{id}", name: "", version: "1.0.0", api: "1.0", {more})"#)
    };
    let patch =
        |health: u32| format!("[\n(kind: \"base:corruption\", props: {{ \"health\": {health} }})]");
    let desk = Desk::with(&[
        (
            "tough/mod.ron",
            &manifest("tough", r#"depends: { "base": "1" }"#),
        ),
        ("tough/patches.ron", &patch(5)),
        (
            "after/mod.ron",
            &manifest("after", r#"depends: { "tough": "1" }, runs: WhereListed"#),
        ),
        ("after/patches.ron", &patch(9)),
        (
            "duel.ron",
            &DUEL.replace(r#""base": "1""#, r#""after": "1""#),
        ),
    ]);
    let why = "why base:corruption health --mod after --mod tough";
    let first = "  base sets 3 at (built in) base/kinds/corruption.ron:7\n  tough sets 5 at tough/patches.ron:2\n";
    assert_eq!(
        desk.run(why).succeeds().out,
        format!("base:corruption health = 5\n{first}")
    );
    let in_room = desk.run(&format!("{why} --room duel.ron")).succeeds().out;
    assert_eq!(
        in_room,
        format!("base:corruption health = 9\n{first}  after sets 9 at after/patches.ron:2\n")
    );
    desk.run("why base:coruption health")
        .ends(1, &["did you mean `base:corruption`?"]);
    desk.run("why base:corruption helth")
        .ends(1, &["did you mean `health`?"]);
    desk.run("why corruption health")
        .ends(1, &["there is no kind", "base:corruption"]);
}

#[test]
fn each_file_or_entry_that_does_nothing_gets_a_warning() {
    const SCRIPT: &str = "[Wait(1)]";
    let twice = r#"[(kind: "base:corruption", props: { "health": 2 }), (kind: "base:corruption", props: { "health": 4 })]"#;
    for (name, text, words) in [
        (
            "materials.ron",
            r#"{ "base:flesh": () }"#,
            "`base:flesh` does nothing",
        ),
        ("material.ron", "{}", "did you mean `materials.ron`?"),
        ("kind/rat.ron", "()", "did you mean `kinds`?"),
        ("rat.ron", "()", "read only in `kinds`"),
        ("base/sounds/swing.wav", "", "in place of another mod's"),
        ("base/kinds/knight.ron", "()", "in place of another mod's"),
        ("models/swing.wav", "", "read only in `sounds`"),
        ("test/wins.ron", SCRIPT, "did you mean `tests`?"),
        ("tests/fights/wins.ron", SCRIPT, "wins.ron` is never played"),
        (
            "actions.ron",
            r#"[(id: "a", keys: ["G"]), (id: "b", keys: ["g"])]"#,
            "`G` is the key of both `a` and `b`",
        ),
        (
            "actions.ron",
            r#"[(id: "jump", keys: ["Space"])]"#,
            "both `dodge` and `jump`",
        ),
        (
            "actions.ron",
            r#"[(id: "forward", keys: ["E"])]"#,
            "both `use` and `forward`",
        ),
        (
            "patches.ron",
            r#"[(kind: "base:corruption", props: {})]"#,
            "changes nothing",
        ),
        ("patches.ron", twice, "sets `health` again"),
        (
            "kinds/rat.ron",
            r#"(name: "Rat", was: ["m:mouse"])"#,
            "in `was` does nothing",
        ),
    ] {
        let desk = Desk::with(&[
            (
                "m/mod.ron",
                r#"(id: "m", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#,
            ),
            ("m/materials.ron", "{}"),
            ("m/README.md", ""),
            ("m/screenshot.png", ""),
            ("m/art/source.glb", ""),
            ("m/tests/rooms/duel.ron", DUEL),
        ]);
        assert_eq!(desk.run("check m").succeeds().out, "no problems\n");
        desk.write(&format!("m/{name}"), text);
        let said = desk.run("check m").ends(0, &[words]);
        assert_eq!(said.err.matches("warning").count(), 1, "{}", said.err);
    }
}

/// Each of a crate's subjects, a folder or a file of its `src`, with the others that it imports.
fn imports_by_subject(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let first_word = |text: &str| {
        String::from_iter(
            text.chars()
                .take_while(|c| c.is_alphanumeric() || *c == '_'),
        )
    };
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for file in walkdir::WalkDir::new(source)
        .into_iter()
        .map(Result::unwrap)
    {
        if file.file_type().is_file() {
            let subject = first_word(file.path().strip_prefix(source).unwrap().to_str().unwrap());
            let text = std::fs::read_to_string(file.path()).unwrap();
            let paths = text
                .lines()
                .filter_map(|line| line.strip_prefix("use crate::"));
            let used = paths.flat_map(|path| match path.strip_prefix('{') {
                Some(list) => list.split(", ").map(first_word).collect(),
                None => vec![first_word(path)],
            });
            let others: Vec<_> = used.filter(|other| *other != subject).collect();
            imports.entry(subject).or_default().extend(others);
        }
    }
    imports
}

/// `sim` and `editor/ui` are left out: their subjects are parts of one `World` or `Editor`, and act on it.
#[test]
fn no_crates_subjects_import_each_other_in_a_circle() {
    let runtime = "bot content forge library net playthrough session view".split(' ');
    for folder in runtime
        .map(|name| format!("runtime/{name}"))
        .chain(["editor/authoring".into()])
    {
        let mut left = imports_by_subject(&checkout().join(&folder).join("src"));
        while let Some(leaf) = left
            .keys()
            .find(|name| left[*name].iter().all(|other| !left.contains_key(other)))
        {
            left.remove(&leaf.clone());
        }
        assert!(
            left.is_empty(),
            "in {folder}, these are in a circle or import one: {left:#?}"
        );
    }
}

#[test]
fn a_first_room_that_the_mod_lacks_is_warned_of() {
    let manifest = |room: &str| {
        format!(
            r#"(id: "m", name: "", version: "1.0.0", api: "1.1", depends: {{ "base": "1" }}, first_room: "{room}")"#
        )
    };
    let desk = Desk::with(&[("m/rooms/duel.ron", DUEL)]);
    for room in ["duel", "m:duel"] {
        desk.write("m/mod.ron", &manifest(room));
        assert_eq!(desk.run("check m").succeeds().out, "no problems\n");
    }
    desk.write("m/mod.ron", &manifest("dual"));
    desk.run("check m")
        .ends(0, &["this mod has no room `dual`", "`duel`"]);
}
