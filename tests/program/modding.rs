//! `mod new`, `build`, `test` and `pack`, outside the checkout. Building needs Rust's WebAssembly
//! target and clang, which `script/test` installs.

use serde_json::json;

use crate::*;

impl Desk {
    /// With a home that outlives the test, so that the SDK's dependencies are compiled only once.
    pub fn build(&self, folder: &str) -> Said {
        Said::by(
            self.command(&format!("mod build {folder}"))
                .env("NIGHTFALLS_HOME", env!("CARGO_TARGET_TMPDIR")),
        )
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "`{from}` is not in {name}");
        self.write(name, &self.read(name).replacen(from, to, 1));
    }

    /// A folder of the checkout, as `name`.
    pub fn copy_in(&self, from: &str, name: &str) {
        for entry in std::fs::read_dir(checkout().join(from))
            .unwrap()
            .map(Result::unwrap)
        {
            let file = entry.file_name().into_string().unwrap();
            let (from, to) = (format!("{from}/{file}"), format!("{name}/{file}"));
            std::fs::create_dir_all(self.path(name)).unwrap();
            match entry.path().is_dir() {
                true if file == "target" => {}
                true => self.copy_in(&from, &to),
                false => _ = std::fs::copy(entry.path(), self.path(&to)).unwrap(),
            }
        }
    }
}

pub const TICK: &str = "fn tick(&mut self) {";

#[test]
fn a_new_mod_builds_as_it_stands_passes_its_test_and_plays_from_its_zip() {
    let desk = Desk::with(&[]);
    assert!(
        desk.run("mod new stalker")
            .succeeds()
            .out
            .contains("nightfalls mod build stalker")
    );
    assert_eq!(
        desk.read("stalker/src/lib.rs").matches("fn tick").count(),
        1
    );
    desk.run("check stalker").ends(0, &["never built"]);
    // Moved, as to a friend's machine.
    std::fs::rename(desk.path("stalker"), desk.path("moved")).unwrap();
    assert!(!desk.build("moved").succeeds().err.contains("warning"));
    assert_eq!(desk.run("check moved").succeeds().out, "no problems\n");
    assert_eq!(
        desk.run("mod test moved").succeeds().out,
        "ok       tests/follows.ron\n1 passed, 0 failed, 0 blocked\n"
    );

    let code =
        String::from_utf8_lossy(&std::fs::read(desk.path("moved/mod.wasm")).unwrap()).into_owned();
    for private in [desk.folder.path().to_str().unwrap(), "registry/src"] {
        assert!(
            !code.contains(private),
            "it carries its author's path {private}"
        );
    }

    assert_eq!(
        desk.run("mod pack moved").succeeds().out,
        "stalker-0.1.0.zip\n"
    );
    desk.run("mod pack moved --out again.zip").succeeds();
    assert!(
        std::fs::read(desk.path("again.zip")).unwrap()
            == std::fs::read(desk.path("stalker-0.1.0.zip")).unwrap()
    );
    assert_eq!(desk.run("check again.zip").succeeds().out, "no problems\n");
    let run = |from| desk.json(&format!("run base:first-room --mod {from} --bot fair"));
    assert_eq!(
        (&run("again.zip")["outcome"], run("again.zip")),
        (&json!("won"), run("moved"))
    );
    desk.run("run base:first-room --mod again.zip")
        .ends(0, &["[stalker 0.00 s] it rises at"]);
}

#[test]
fn a_panic_is_told_with_its_line_and_code_that_does_not_build_leaves_the_last_that_did() {
    let desk = Desk::with(&[]);
    // Two mods of one name share the compiler's folder, and must not be taken for each other.
    for folder in ["a/fuse", "b/fuse"] {
        desk.run(&format!("mod new {folder}")).succeeds();
    }
    desk.edit(
        "a/fuse/src/lib.rs",
        TICK,
        &format!("{TICK} assert!(mod_api::run::ticks() < 3, \"bang\\x1b[2J\");"),
    );
    std::fs::remove_dir_all(desk.path("a/fuse/sdk")).unwrap();
    for folder in ["a/fuse", "b/fuse", "a/fuse"] {
        desk.build(folder).succeeds();
    }
    let line = 1 + desk
        .read("a/fuse/src/lib.rs")
        .lines()
        .position(|line| line.contains(TICK))
        .unwrap();
    let state = desk.json("run base:first-room --mod a/fuse --bot fair");
    let cause = format!("panicked at src/lib.rs:{line}: bang\x1b[2J");
    assert_eq!(
        (&state["outcome"], &state["faults"]),
        (
            &json!("won"),
            &json!([{ "mod": "fuse", "tick": 3, "cause": cause }])
        )
    );
    assert_eq!(
        desk.json("run base:first-room --mod b/fuse --seconds 1")["faults"],
        json!([])
    );
    let tested = desk.run("mod test a/fuse").ends(1, &["at tick 3", "bang"]);
    assert!(tested.out.contains("FAILED") && !tested.err.contains('\x1b'));

    let good = std::fs::read(desk.path("a/fuse/mod.wasm")).unwrap();
    desk.edit("a/fuse/src/lib.rs", "< 3", "< three");
    desk.run("check a/fuse")
        .ends(0, &["changed since it was built"]);
    desk.build("a/fuse")
        .ends(1, &[&format!("src/lib.rs:{line}")]);
    assert!(std::fs::read(desk.path("a/fuse/mod.wasm")).unwrap() == good);
    desk.run("run base:first-room --mod a/fuse")
        .ends(0, &["changed since it was built"]);

    // An older file is put back, as from a backup.
    desk.build("b/fuse").succeeds();
    desk.edit("b/fuse/src/lib.rs", "it rises", "it rose");
    let restored = std::fs::File::options()
        .write(true)
        .open(desk.path("b/fuse/src/lib.rs"));
    restored
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    desk.build("b/fuse").succeeds();
    desk.run("run base:first-room --mod b/fuse")
        .ends(0, &["it rose"]);
}

#[test]
fn a_mod_that_remembers_something_outside_its_state_fails_its_tests() {
    let desk = Desk::with(&[]);
    desk.run("mod new amnesiac").succeeds();
    desk.edit(
        "amnesiac/src/lib.rs",
        "wounds: u32",
        "#[serde(skip)] wounds: u32",
    );
    desk.edit(
        "amnesiac/src/lib.rs",
        TICK,
        &format!("{TICK} mod_api::run::publish(\"wounds\", self.wounds);"),
    );
    desk.build("amnesiac").succeeds();
    desk.run("mod test amnesiac").ends(
        1,
        &["the run ends differently if it is saved and restored midway"],
    );
}

#[test]
fn tests_pass_fail_or_are_blocked_and_each_is_counted_apart() {
    let desk = Desk::with(&[]);
    desk.copy_in("examples/mods/finesse", "m");
    std::fs::remove_file(desk.path("m/sounds/ring.wav")).unwrap();
    std::fs::remove_file(desk.path("m/Cargo.toml")).unwrap();
    desk.write(
        "m/tests/no-clip.ron",
        r#"(needs: [Clip("base:knight", "cartwheel"), Mod("pal")], settings: { "pal:x": 1 }, script: [Expect(Won)])"#,
    );
    desk.write("m/tests/plain.ron", r#"[Press("attack"), Wait(1)]"#);
    let said = desk.run("mod test m").succeeds();
    assert_eq!(
        said.out,
        "BLOCKED  tests/counter.ron: it lacks the sound `finesse:ring`\n\
         BLOCKED  tests/no-clip.ron: it lacks the clip `cartwheel` of `base:knight`, the mod `pal`, which `--mod` adds\n\
         ok       tests/plain.ron\nok       tests/too-late.ron\n2 passed, 0 failed, 2 blocked\n"
    );

    for (test, words) in [
        ("[Wait(0.5),\n Expect(Won)]", "wrong.ron:2:2"),
        (r#"[Expect(Lost)]"#, "the run is still playing, not lost"),
        (
            r#"[Expect(Health("left", AtMost(2)))]"#,
            "the health of `left` is 3, not at most 2",
        ),
        (r#"[Expect(Health("lefty", Is(3)))]"#, "there is no `lefty`"),
        (
            r#"[Expect(Count("base:corruption", Between(4, 5)))]"#,
            "is 3, not from 4 to 5",
        ),
        (
            r#"[Expect(Count("base:coruption", Is(0)))]"#,
            "did you mean `base:corruption`?",
        ),
        (
            r#"[Expect(Distance("player", "rune", AtLeast(4)))]"#,
            "is 3.5, not at least 4",
        ),
        (
            r#"[Expect(Value("base:score", Is(1)))]"#,
            "`base:score` is 0, not 1",
        ),
        (r#"[Expect(Toast("HELLO"))]"#, "no toast holds"),
        (r#"[Expect(Hud("MANA"))]"#, "VITALITY 100 / 100"),
        (r#"[Expect(Log("x"))]"#, "no line of the logs holds"),
        (r#"[Expect(Sound("finesse:ring"))]"#, "hasn't been played"),
        (
            r#"(settings: { "finesse:counter": 50 }, script: [])"#,
            "must be from 1 to 10",
        ),
        (r#"(room: "gone.ron", script: [])"#, "there is no file"),
        (r#"(scripts: [])"#, "did you mean `script`?"),
    ] {
        desk.write("m/tests/wrong.ron", test);
        assert!(
            desk.run("mod test m")
                .ends(1, &[words])
                .out
                .ends_with("2 passed, 1 failed, 2 blocked\n")
        );
    }
    desk.write("unmet.ron", "[Expect(Won)]");
    desk.run("run base:first-room --script unmet.ron")
        .ends(1, &["unmet.ron:1:2"]);
}

#[test]
fn a_mod_of_data_needs_no_compiler_and_is_named_after_its_folder() {
    let desk = Desk::with(&[("taken/notes.txt", "mine"), ("repo/.git/HEAD", "")]);
    let no_tools = |arguments: &[&str]| {
        Said::by(
            desk.command("mod")
                .args(arguments)
                .env("PATH", "")
                .env_remove("NIGHTFALLS_GUEST_RUST"),
        )
    };
    assert!(
        no_tools(&["new", "--data", "My Mod (2)/"])
            .succeeds()
            .out
            .contains("my-mod-2:lair --mod 'My Mod (2)/'")
    );
    assert!(
        no_tools(&["build", "My Mod (2)"])
            .succeeds()
            .out
            .contains("no code")
    );
    assert!(
        no_tools(&["test", "My Mod (2)"])
            .succeeds()
            .out
            .contains("1 passed")
    );
    no_tools(&["pack", "My Mod (2)"]).succeeds();
    assert_eq!(
        desk.json("run my-mod-2:lair --mod my-mod-2-0.1.0.zip --bot fair")["outcome"],
        "won"
    );

    desk.run("mod test my-mod-2-0.1.0.zip")
        .ends(1, &["unpack a zip"]);
    desk.run("mod new --data repo").succeeds();
    desk.run("mod new taken").ends(1, &["not empty"]);
    desk.run("mod new base")
        .ends(1, &["already has a mod called `base`"]);
    desk.run("mod new 夜").ends(1, &["lower-case letters"]);
    assert_eq!(std::fs::read_dir(desk.path("taken")).unwrap().count(), 1);
    desk.run("mod pack repo --out repo/mod.ron")
        .ends(1, &["end it with `.zip`"]);
    desk.write("repo/sounds/hum.mp3", "");
    desk.write("repo/tests/odd.ron", "[Wiat(1)]");
    desk.run("check repo")
        .ends(1, &["save it as WAV", "did you mean `Wait`?"]);
    desk.write("repo/sounds/hum.wav", "not a sound");
    desk.run("mod pack repo")
        .ends(1, &["repo/sounds/hum.wav` can't be played"]);
    assert!(!desk.path("repo-0.1.0.zip").exists());
}

#[test]
fn a_mod_in_c_is_built_from_the_same_wit() {
    let desk = Desk::with(&[]);
    desk.copy_in("examples/mods/shrine", "shrine");
    desk.edit("shrine/src/shrine.c", "MENDS YOU", "MENDS YOU AGAIN");
    desk.run("mod test shrine")
        .ends(1, &["you have never built that folder"]);
    desk.run("mod build shrine").succeeds();
    // From then on, `mod test` builds it.
    desk.edit("shrine/src/shrine.c", "YOU AGAIN", "YOU ONCE MORE");
    desk.edit("shrine/tests/mends.ron", "MENDS YOU", "MENDS YOU ONCE MORE");
    assert!(
        desk.run("mod test shrine")
            .succeeds()
            .out
            .contains("2 passed")
    );

    Said::by(desk.command("mod build shrine").env("PATH", ""))
        .ends(1, &["can't run `clang`", "apt install clang"]);
    desk.edit(
        "shrine/src/shrine.c",
        "<stdlib.h>",
        "<stdlib.h>\n#include <time.h>",
    );
    desk.edit(
        "shrine/src/shrine.c",
        "nightfalls_api_run_ticks();",
        "time(NULL);",
    );
    desk.run("mod build shrine")
        .ends(1, &["mods have no files, clock"]);
    desk.edit("shrine/src/shrine.c", "time(NULL);", "time(NULL)");
    desk.run("mod build shrine").ends(1, &["src/shrine.c:"]);
}

#[test]
fn a_missing_compiler_or_target_gets_the_command_that_installs_it() {
    let desk = Desk::with(&[("rust/bin/rustc", "#!/bin/sh\necho /nowhere\n")]);
    desk.run("mod build").ends(1, &["has no `mod.ron`"]);
    desk.run("mod new m").succeeds();
    let with = |root, command| {
        Said::by(
            desk.command(command)
                .env("NIGHTFALLS_GUEST_RUST", desk.path(root)),
        )
    };
    for command in ["mod build m", "mod test m", "mod pack m"] {
        with("nowhere", command).ends(1, &["https://sh.rustup.rs"]);
    }
    #[cfg(unix)]
    {
        let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(desk.path("rust/bin/rustc"), runnable).unwrap();
        with("rust", "mod build m").ends(1, &["rustup target add wasm32-unknown-unknown"]);
    }
}

#[test]
fn a_setting_is_chosen_on_the_command_line() {
    let desk = Desk::with(&[]);
    desk.copy_in("examples/mods/waves", "waves");
    let run = |choice: &str| format!("run waves:arena --mod waves --seconds 5.1 {choice}");
    let husks = |choice| {
        let state = desk.json(&run(choice));
        state["objects"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|object| object["kind"] == "waves:husk")
            .count()
    };
    assert_eq!(
        [
            "--set waves:difficulty=easy",
            "",
            "--set waves:difficulty=hard"
        ]
        .map(husks),
        [2, 3, 5]
    );
    desk.run("run waves:arena --mod waves --script waves/tests/hard.ron")
        .succeeds();
    desk.run(&run("--set waves:difficulty=hrad"))
        .ends(1, &["did you mean `hard`?"]);
    desk.run(&run("--set waves:dificulty=hard"))
        .ends(1, &["did you mean `difficulty`?"]);
    desk.run(&run("--set wave:difficulty=hard"))
        .ends(1, &["did you mean `waves`?"]);
    desk.run(&run("--set difficulty=hard"))
        .ends(2, &["write `mod:setting`"]);
}
