use serde_json::json;

use crate::*;

#[test]
fn run_json_has_the_promised_form() {
    let state = Desk::with(&[("cut.ron", r#"[Press("attack")]"#)])
        .json("run base:first-room --script cut.ron --seconds 1");
    assert_eq!(
        (&state["ticks"], &state["outcome"]),
        (&json!(60), &json!("playing"))
    );
    assert!(u64::from_str_radix(state["hash"].as_str().unwrap(), 16).is_ok());
    let player = &state["players"][0];
    assert_eq!(
        [&player["at"], &player["health"], &player["effort"]],
        [&json!([0, 0, 3.5]), &json!(100), &json!(96)]
    );
    let objects = state["objects"].as_array().unwrap();
    assert!(objects.contains(
        &json!({ "id": "left", "kind": "base:corruption", "at": [-3.6, 0, -1.5], "health": 3 })
    ));
    assert!(objects.iter().any(|object| object["kind"] == "base:wall"));
    assert!(objects.iter().all(|object| object["kind"] != "base:knight"));
    assert_eq!(state["values"], json!({ "base:score": 0 }));
    assert_eq!(
        state["toasts"],
        json!([{ "tick": 14, "text": "CRIMSON FLESH CUT" }])
    );
    assert_eq!(state["faults"], json!([]));
}

#[test]
fn a_run_ends_at_its_seconds_or_else_with_its_script_or_its_win() {
    let desk = Desk::with(&[("duel.ron", DUEL), ("wait.ron", "[Wait(2)]")]);
    let ticks = |options: &str| {
        desk.json(&format!("run duel.ron {options}"))["ticks"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(
        [
            "",
            "--seconds 0.1",
            "--script wait.ron",
            "--script wait.ron --seconds 1",
            "--script wait.ron --seconds 3",
            "--bot fair --seconds 1"
        ]
        .map(ticks),
        [0, 6, 120, 60, 180, 60]
    );
    let won = desk.json("run duel.ron --bot expert --seconds 600");
    assert_eq!(
        (&won["outcome"], &won["ticks"]),
        (&json!("won"), &won["toasts"][4]["tick"])
    );
    assert_eq!(
        ticks("--script wait.ron --bot expert"),
        won["ticks"].as_u64().unwrap() + 120
    );
}

#[test]
fn two_processes_agree_on_a_run_and_it_is_told_in_words_too() {
    let desk = Desk::with(&[]);
    let [first, second] = [(); 2].map(|()| {
        desk.run("run base:first-room --bot novice --seed 5")
            .succeeds()
    });
    assert_eq!((&first.out, first.err.as_str()), (&second.out, ""));
    assert!(
        first.out.starts_with("The First Room: won after") && first.out.contains("base:score = 3"),
        "{}",
        first.out
    );
}

#[test]
fn a_mod_of_data_in_a_folder_changes_the_run() {
    let desk = Desk::with(&[
        (
            "tough/mod.ron",
            r#"(id: "tough", name: "Tough corruptions", version: "1.2.0", api: "1.0", depends: { "base": "1" })"#,
        ),
        (
            "tough/patches.ron",
            r#"[(kind: "base:corruption", props: { "health": 5 })]"#,
        ),
    ]);
    let won = desk.json("run base:first-room --mod tough --bot expert");
    assert_eq!(
        (&won["outcome"], won["toasts"].as_array().unwrap().len()),
        (&json!("won"), 15)
    );
}

#[test]
fn the_rules_are_in_the_component_so_the_base_mod_without_it_has_none() {
    let desk = Desk::with(&[("cut.ron", r#"[WalkTo(1.8, 4), Hold(["attack"], 3)]"#)]);
    let base = checkout().join("mods/base");
    for folder in ["", "kinds", "rooms", "textures"] {
        for file in std::fs::read_dir(base.join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if file.extension().is_some_and(|extension| extension == "ron") {
                let name = Path::new("bare").join(file.strip_prefix(&base).unwrap());
                desk.write(
                    name.to_str().unwrap(),
                    &std::fs::read_to_string(&file).unwrap(),
                );
            }
        }
    }
    let state = desk.json("run base:first-room --mod bare --script cut.ron");
    assert_eq!(
        [
            &state["players"][0]["health"],
            &state["values"],
            &state["toasts"]
        ],
        [&json!(100), &json!({}), &json!([])]
    );
    std::fs::copy(base.join("mod.wasm"), desk.path("bare/mod.wasm")).unwrap();
    assert_eq!(
        desk.json("run base:first-room --mod bare --script cut.ron"),
        desk.json("run base:first-room --script cut.ron")
    );
}

#[test]
fn what_is_missing_or_malformed_is_named_with_exit_1_and_no_result() {
    let desk = Desk::with(&[
        ("typo.ron", &DUEL.replace("base:wall", "base:wal")),
        ("steps.ron", "[\n  Press(\"jump\"),\n]"),
        ("empty/notes.txt", ""),
        ("broken/mod.ron", "(id: \"broken\")"),
        (
            "junk/mod.ron",
            r#"(id: "junk", name: "", version: "1.0.0", api: "1.0")"#,
        ),
        ("junk/mod.wasm", "junk"),
    ]);
    std::fs::File::create(desk.path("huge.ron"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    let failures: [(&str, &[&str]); 11] = [
        ("gone.ron", &["no file `gone.ron`"]),
        ("base:frist-room", &["did you mean `base:first-room`?"]),
        ("empty", &["can't read `empty`"]),
        ("huge.ron", &["limit of 16 MiB"]),
        (
            "typo.ron",
            &[
                "typo.ron:8:29",
                r#"(id: "north", kind: "base:wal""#,
                "did you mean `base:wall`?",
            ],
        ),
        ("base:first-room --script gone.ron", &["no file `gone.ron`"]),
        (
            "base:first-room --script steps.ron",
            &["steps.ron:2:9", "no action `jump`"],
        ),
        ("base:first-room --mod gone", &["no folder or zip `gone`"]),
        ("base:first-room --mod empty", &["has no `mod.ron`"]),
        (
            "base:first-room --mod broken",
            &["broken/mod.ron:1:1", "`name` is missing"],
        ),
        (
            "base:first-room --mod junk",
            &["`junk/mod.wasm` is not WebAssembly"],
        ),
    ];
    for (arguments, words) in failures {
        assert_eq!(
            desk.run(&format!("run {arguments} --json"))
                .ends(1, words)
                .out,
            ""
        );
    }
    desk.run("play typo.ron").ends(1, &["typo.ron:8:29"]);
    desk.run("shot typo.ron --out a.png")
        .ends(1, &["typo.ron:8:29"]);
}

#[test]
fn what_would_quietly_do_nothing_gets_a_warning() {
    let desk = Desk::with(&[
        (
            "m/mod.ron",
            r#"(id: "m", name: "", version: "1.0.0", api: "1.0")"#,
        ),
        ("m/rooms/duel.ron", DUEL),
        ("m/patch.ron", "[]"),
        ("m/kind/a.ron", ""),
        ("m/rooms/b.ron.txt", ""),
        ("m/README.md", ""),
        (
            "empty.ron",
            &DUEL.replace(
                r#""base:corruption", at: (-3.6, 0, -1.5), props: { "health": 5 }"#,
                r#""base:rune", at: (0, 0, 0)"#,
            ),
        ),
    ]);
    let words = [
        "`patches.ron`?",
        "`kinds`?",
        "`b.ron`?",
        "`m` doesn't run in this room",
        "the bot didn't win",
    ];
    let said = desk.run("run empty.ron --mod m --bot fair").ends(0, &words);
    assert_eq!(
        said.err.matches("warning:").count(),
        words.len(),
        "{}",
        said.err
    );
}

#[test]
fn wrong_usage_is_exit_2() {
    let desk = Desk::with(&[]);
    for arguments in [
        "fly",
        "run",
        "check",
        "run r --bot master",
        "run r --seconds -1",
        "run r --seconds nan",
        "shot r",
        "shot r --out a.jpg",
        "shot r --out a.png --size 0x9",
    ] {
        desk.run(arguments).ends(2, &[]);
    }
}

#[test]
fn a_home_that_cannot_be_written_does_not_stop_a_run() {
    let desk = Desk::with(&[]);
    std::fs::remove_dir_all(desk.path("home")).unwrap();
    desk.write("home", "a file, where a folder should be");
    desk.run("run base:first-room --seconds 1").succeeds();
}
