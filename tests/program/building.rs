use serde_json::json;

use crate::*;

#[test]
fn the_shipped_code_was_built_from_the_shipped_sources() {
    for folder in std::fs::read_dir(checkout().join("mods"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        assert!(
            !authoring::is_stale(&folder).unwrap(),
            "run `script/build-mods`: {} is stale",
            folder.display()
        );
    }
}

const FUSE: &str = r#"use mod_api::{Mod, hud, world};

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Fuse {
    burnt: u32,
}

mod_api::export_mod!(Fuse);

impl Mod for Fuse {
    fn tick(&mut self) {
        self.burnt += 1;
        world::publish("burnt", self.burnt.into());
        hud::toast("hiss");
        assert!(self.burnt < 3, "bang");
    }
}
"#;

/// Needs Rust's WebAssembly target, which `script/test` installs.
#[test]
fn a_mod_is_built_from_rust_and_its_panic_stops_only_itself() {
    let base = |name| std::fs::read_to_string(checkout().join("mods/base").join(name)).unwrap();
    let sdk = checkout().join("mod-api");
    let desk = Desk::with(&[
        (
            "fuse/mod.ron",
            r#"(id: "fuse", name: "Fuse", version: "1.0.0", api: "1.0")"#,
        ),
        (
            "fuse/Cargo.toml",
            &base("Cargo.toml").replace("\"../../mod-api\"", &format!("'{}'", sdk.display())),
        ),
        ("fuse/Cargo.lock", &base("Cargo.lock")),
        ("fuse/src/lib.rs", FUSE),
    ]);
    // A home that outlives the test, so that the SDK's dependencies are compiled only once.
    let build = || {
        Said::by(
            desk.command("mod build fuse")
                .env("NIGHTFALLS_HOME", env!("CARGO_TARGET_TMPDIR")),
        )
    };
    desk.run("check fuse").ends(0, &["never built"]);
    build().succeeds();
    assert_eq!(desk.run("check fuse").succeeds().out, "no problems\n");

    let state = desk.json("run base:first-room --mod fuse --bot fair");
    assert_eq!(
        state["faults"],
        json!([{ "mod": "fuse", "tick": 3, "cause": "panicked at src/lib.rs:15: bang" }])
    );
    assert_eq!(
        (&state["outcome"], &state["values"]),
        (&json!("won"), &json!({ "base:score": 3, "fuse:burnt": 2 }))
    );

    let good = std::fs::read(desk.path("fuse/mod.wasm")).unwrap();
    assert!(
        !String::from_utf8_lossy(&good).contains(sdk.to_str().unwrap()),
        "it carries its author's paths"
    );
    desk.write("fuse/src/lib.rs", &FUSE.replace("+= 1", "+= one"));
    desk.run("check fuse")
        .ends(0, &["changed since it was built"]);
    build().ends(1, &["src/lib.rs:12"]);
    assert!(std::fs::read(desk.path("fuse/mod.wasm")).unwrap() == good);
}

#[test]
fn building_says_what_is_lacking() {
    let desk = Desk::with(&[(
        "m/mod.ron",
        r#"(id: "m", name: "", version: "1.0.0", api: "1.0")"#,
    )]);
    desk.run("mod build").ends(1, &["has no `mod.ron`"]);
    assert!(desk.run("mod build m").succeeds().out.contains("no code"));
    desk.write("m/Cargo.toml", "");
    Said::by(
        desk.command("mod build m")
            .env("NIGHTFALLS_GUEST_RUST", desk.path("nowhere")),
    )
    .ends(1, &["install Rust"]);
}
