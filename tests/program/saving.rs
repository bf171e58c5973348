//! Saves, by way of `run --save` and `--load`, as their mods come, change and go.

use serde_json::json;

use crate::*;

const COUNTER: &str = r#"
use mod_api::{Mod, Saved, run};
use serde::{Deserialize, Serialize};
#[derive(Default, Serialize, Deserialize)]
struct State { ticks: u32 }
mod_api::export_mod!(State);
impl Mod for State {
    fn upgrade(saved: Saved) -> Result<Self, String> {
        match saved.version.as_str() {
            "0.1.0" => saved.read().map(|old: State| State { ticks: old.ticks + 1000 }),
            other => Err(format!("{other} is unknown")),
        }
    }
    fn tick(&mut self) {
        self.ticks += 1;
        run::publish("ticks", self.ticks);
    }
}"#;

#[test]
fn a_mod_is_told_which_version_saved_it_and_its_state_outlasts_its_absence() {
    let desk = Desk::with(&[]);
    desk.run("mod new counter").succeeds();
    desk.write("counter/src/lib.rs", COUNTER);
    desk.build("counter").succeeds();
    let a_second = |arguments: &str, words: &[&str]| {
        let said = desk
            .run(&format!(
                "run base:first-room --seconds 1 --json --save it.save {arguments}"
            ))
            .ends(0, words);
        serde_json::from_str::<Value>(&said.out).unwrap()["values"]["counter:ticks"].clone()
    };
    let with = "--load it.save --mod counter";
    assert_eq!(a_second("", &[]), json!(null));
    assert_eq!(a_second(with, &["`counter` 0.1.0 has been added"]), 60);
    assert_eq!(a_second(with, &[]), 120);
    for _ in 0..2 {
        assert_eq!(
            a_second(
                "--load it.save",
                &["`counter` isn't here, so its saved data is left out"]
            ),
            json!(null)
        );
    }
    assert_eq!(a_second(with, &[]), 180);
    desk.edit("counter/mod.ron", "0.1.0", "0.2.0");
    assert_eq!(a_second(with, &["`counter` 0.1.0 is now 0.2.0"]), 1240);
    assert_eq!(a_second(with, &[]), 1300);
    desk.edit("counter/mod.ron", "0.2.0", "0.3.0");
    assert_eq!(
        a_second(
            with,
            &[
                "starts afresh, without its saved state or anything that it made: it can't take up its saved state (0.2.0 is unknown)"
            ]
        ),
        60
    );
    // One more save has pushed it out of `it.save.previous`, but not the copy.
    a_second(with, &[]);
    let names = desk
        .path("")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let kept: Vec<_> = names.filter(|name| name.starts_with("kept-")).collect();
    desk.edit("counter/mod.ron", "0.3.0", "0.2.0");
    let ticks = kept
        .iter()
        .map(|name| a_second(&format!("--load {name} --mod counter"), &[]));
    assert_eq!(ticks.map(|ticks| ticks.as_u64().unwrap()).max(), Some(1360));
    assert_eq!(
        desk.json("run base:first-room --load it.save.previous")["outcome"],
        "playing"
    );
}

#[test]
fn a_save_opens_when_the_mod_that_its_room_came_from_is_gone() {
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    desk.run("mod install stalker").succeeds();
    let before = desk.json("run stalker:den --seconds 2 --save it.save");
    desk.run("mod remove stalker").succeeds();
    desk.run("run stalker:den").ends(1, &["there is no room"]);
    desk.run("run stalker:den --load it.save --save it.save")
        .ends(
            0,
            &["the save's copy of it", "no kind `stalker:stalker` now"],
        );
    desk.run("mod install stalker").succeeds();
    let after = desk.json("run stalker:den --load it.save");
    assert_eq!(
        (&after["objects"], &after["players"]),
        (&before["objects"], &before["players"])
    );
    desk.run("run duel.ron --load it.save")
        .ends(1, &["this save is of \"The Den\", not of \"Duel\""]);
}

#[test]
fn a_damaged_or_newer_save_is_refused_and_left_untouched() {
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    desk.run("run duel.ron --seconds 1 --save it.save --record it.replay")
        .succeeds();
    let read = |name: &str| std::fs::read(desk.path(name)).unwrap();
    let (whole, mut flipped, mut newer) = (read("it.save"), read("it.save"), read("it.save"));
    flipped[whole.len() / 2] ^= 16;
    newer["Night Falls save ".len()] = b'3';
    for (bytes, words) in [
        (whole[..whole.len() / 2].to_vec(), "it is cut short"),
        (flipped, "is damaged"),
        (newer, "format 3, from a newer release"),
        (read("it.replay"), "is a replay, not a save"),
        (DUEL.into(), "is not a save"),
    ] {
        std::fs::write(desk.path("bad.save"), &bytes).unwrap();
        desk.run("run duel.ron --load bad.save").ends(1, &[words]);
        desk.run("run duel.ron --save bad.save").ends(1, &[words]);
        #[cfg(feature = "view")]
        desk.run("play --load bad.save").ends(1, &[words]);
        assert_eq!(read("bad.save"), bytes);
    }
    #[cfg(feature = "view")]
    desk.run("play --continue")
        .ends(1, &["has no save to continue"]);
}

#[test]
fn a_win_for_want_of_a_mods_foe_is_taken_back_when_the_mod_returns() {
    let brute = r#"(id: "brute", kind: "lair:brute", at: (0, 0, -6)), (id: "glow""#;
    let room = DUEL
        .replace(r#""base": "1""#, r#""base": "1", "lair": "*""#)
        .replace("(-3.6, 0, -1.5)", "(0, 0, 2)")
        .replace(r#"(id: "glow""#, brute);
    let desk = Desk::with(&[
        ("duel.ron", &room),
        ("cuts.ron", r#"[Hold(["attack"], 4)]"#),
    ]);
    desk.run("mod new lair --data").succeeds();
    let outcome = |arguments: &str| {
        desk.json(&format!("run duel.ron --save it.save {arguments}"))["outcome"].clone()
    };
    assert_eq!(outcome("--mod lair --script cuts.ron"), "playing");
    assert_eq!(
        outcome("--load it.save --seconds 1 --record it.replay"),
        "won"
    );
    assert_eq!(desk.json("replay it.replay")["outcome"], "won");
    assert_eq!(outcome("--load it.save --seconds 1 --mod lair"), "playing");
    assert_eq!(outcome("--load it.save --bot fair --mod lair"), "won");
}

#[test]
fn a_slip_in_an_edit_of_the_room_is_an_error_and_costs_the_save_nothing() {
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    desk.run("run duel.ron --seconds 1 --save it.save")
        .succeeds();
    desk.run("run duel.ron --save same --record ./same")
        .ends(1, &["name the same file"]);
    desk.edit("duel.ron", "base:corruption", "base:corupt");
    desk.run("run duel.ron --load it.save --save it.save")
        .ends(1, &["error: there is no kind `base:corupt`"]);
    desk.run("check it.save")
        .ends(1, &["is a save, not a RON file"]);
    assert!(!desk.path("it.save.previous").exists());
}

#[test]
fn a_save_holds_no_path_and_still_finds_its_room_at_home() {
    let desk = Desk::with(&[("private-folder/duel.ron", DUEL)]);
    desk.run("run private-folder/duel.ron --seconds 1 --save a.save")
        .succeeds();
    let bytes = std::fs::read(desk.path("a.save")).unwrap();
    let body = bytes.splitn(2, |byte| *byte == b'\n').nth(1).unwrap();
    let mut plain = Vec::new();
    std::io::copy(&mut flate2::read::MultiGzDecoder::new(body), &mut plain).unwrap();
    let plain = String::from_utf8_lossy(&plain);
    assert!(plain.contains("duel.ron") && !plain.contains("private-folder"));

    // Only its own room may have another name now.
    desk.edit("private-folder/duel.ron", "\"Duel\"", "\"Renamed\"");
    desk.run("run private-folder/duel.ron --load a.save")
        .succeeds();
    std::fs::remove_file(desk.path("private-folder/duel.ron")).unwrap();
    desk.run("run private-folder/duel.ron --load a.save")
        .ends(0, &["the save's copy"]);

    let friend = Desk::with(&[]);
    std::fs::write(friend.path("a.save"), bytes).unwrap();
    friend
        .run("run duel.ron --load a.save")
        .ends(0, &["the save's copy"]);
}

#[test]
fn a_mod_that_starts_afresh_does_not_make_its_objects_twice() {
    let code = |field: &str| {
        format!(
            r#"use mod_api::{{Mod, objects, run}};
            #[derive(Default, serde::Serialize, serde::Deserialize)]
            struct Maze {{ state: {field} }}
            mod_api::export_mod!(Maze);
            impl Mod for Maze {{
                fn start(&mut self) {{
                    for x in 0..9u8 {{
                        objects::spawn("base:wall", [f32::from(x), 0.0, 30.0].into(), 0.0);
                    }}
                    run::publish("{field}", 1);
                }}
                fn tick(&mut self) {{}}
            }}"#
        )
    };
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    desk.run("mod new maze").succeeds();
    desk.write("maze/src/lib.rs", &code("u32"));
    desk.build("maze").succeeds();
    desk.run("run duel.ron --mod maze --seconds 1 --save a.save")
        .succeeds();
    desk.write("maze/src/lib.rs", &code("String"));
    desk.edit("maze/mod.ron", "0.1.0", "0.2.0");
    desk.build("maze").succeeds();
    let said =
        desk.run("run duel.ron --mod maze --load a.save --seconds 1 --record a.replay --json");
    let report = said.ends(0, &["starts afresh"]).out;
    assert_eq!(report.matches("wall#").count(), 9);
    assert!(report.contains("maze:String") && !report.contains("maze:u32"));
    desk.run("replay a.replay --mod maze").succeeds();
}
