//! `run --record`, `replay`, bug reports and blame.

use serde_json::json;

use crate::modding::TICK;
use crate::*;

impl Desk {
    /// A mod of data that runs everywhere.
    pub fn patch(&self, id: &str, kind: &str, props: &str) {
        self.write(&format!("{id}/mod.ron"), &format!(r#"(id: "{id}", name: "", version: "1.0.0", api: "1.0", depends: {{ "base": "1" }})"#));
        self.write(
            &format!("{id}/patches.ron"),
            &format!(r#"[(kind: "base:{kind}", props: {{ {props} }})]"#),
        );
    }
}

#[test]
fn a_replay_needs_no_room_file_and_ends_as_its_run_did_whatever_is_installed_or_chosen_since() {
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    desk.run("mod install waves").succeeds();
    let run = desk.json("run duel.ron --bot novice --seed 4 --seconds 20 --set waves:difficulty=hard --record it.replay");
    std::fs::remove_file(desk.path("duel.ron")).unwrap();
    desk.run("mod install stalker").succeeds();
    assert_eq!(desk.json("replay it.replay"), run);
    assert!(
        desk.run("replay it.replay")
            .succeeds()
            .out
            .ends_with("It plays as it was recorded.\n")
    );
    assert!(
        desk.run("replay it.replay --blame")
            .succeeds()
            .out
            .contains("none to blame")
    );
    desk.run("replay it.replay --set waves:difficulty=easy")
        .ends(1, &["the settings that it was recorded with"]);
    assert!(!desk.path("home/data/saves").exists());
}

#[test]
fn a_replay_names_each_mod_that_is_missing_or_different_and_the_tick_at_which_it_differs() {
    let desk = Desk::with(&[("script.ron", r#"[Wait(1.5), Press("attack"), Wait(2)]"#)]);
    desk.patch("keen", "knight", r#""attack_damage": 2"#);
    desk.patch("tough", "corruption", r#""health": 5"#);
    desk.run("run base:first-room --script script.ron --mod keen --mod tough --record it.replay")
        .succeeds();
    desk.run("replay it.replay").ends(
        1,
        &[
            "`keen` 1.0.0, which is missing",
            "`tough` 1.0.0, which is missing",
        ],
    );
    let replay = || desk.run("replay it.replay --mod keen --mod tough");
    assert_eq!(replay().succeeds().err, "");
    desk.edit("tough/mod.ron", "1.0.0", "1.1.0");
    replay().ends(
        0,
        &["`tough` 1.0.0, but your copy is different: it is 1.1.0"],
    );
    desk.edit("keen/patches.ron", "2", "3");
    replay().ends(
        1,
        &[
            "`keen` 1.0.0, but your copy is different: it has been edited",
            "at tick 120",
            "last agreed at tick 60",
        ],
    );
}

#[test]
fn a_cut_replay_plays_up_to_the_cut_and_other_files_are_refused_and_never_written_over() {
    let desk = Desk::with(&[
        ("duel.ron", DUEL),
        ("empty", ""),
        ("newer", "Night Falls replay 3\n..."),
    ]);
    let whole =
        desk.json("run base:first-room --bot novice --record it.replay --save it.save")["ticks"]
            .as_u64()
            .unwrap();
    let mut bytes = std::fs::read(desk.path("it.replay")).unwrap();
    std::fs::write(desk.path("cut"), &bytes[..bytes.len() * 3 / 4]).unwrap();
    let ticks = desk.json("replay cut")["ticks"].as_u64().unwrap();
    assert!((whole / 8..whole).contains(&ticks));
    desk.run("replay cut")
        .ends(0, &[&format!("`cut` is cut off after tick {ticks}")]);
    let checksum = bytes.len() - 6;
    bytes[checksum] ^= 1;
    std::fs::write(desk.path("damaged"), bytes).unwrap();
    for (file, words) in [
        ("damaged", "is damaged after tick"),
        ("empty", "cut off before its first tick"),
        ("newer", "format 3, from a newer release"),
        ("duel.ron", "is not a replay"),
        ("it.save", "is a save, not a replay"),
        ("nowhere", "there is no file"),
    ] {
        desk.run(&format!("replay {file}")).ends(1, &[words]);
    }
    desk.run("run duel.ron --record duel.ron")
        .ends(1, &["wasn't overwritten"]);
    desk.run("run duel.ron --record no/such/folder")
        .ends(1, &["can't write the replay"]);
    assert_eq!(desk.read("duel.ron"), DUEL);
    #[cfg(feature = "view")]
    desk.run("replay it.replay --watch")
        .ends(1, &["there is no display", "leave out `--watch`"]);
}

#[test]
fn two_innocent_mods_that_fault_only_together_are_both_blamed_and_no_bystander_is() {
    let desk = Desk::with(&[]);
    // One names each cut by the health that it leaves, and the other gives corruptions more.
    desk.run("mod new herald").succeeds();
    let heralds = r#"for hit in events::hits().iter().filter(|hit| hit.target.has_tag("corruption")) {
        hud::toast(["SLAIN", "DYING", "WOUNDED"][hit.target.vitals().health.now as usize]);
    }"#;
    desk.edit("herald/src/lib.rs", TICK, &format!("{TICK} {heralds}"));
    desk.build("herald").succeeds();
    desk.patch("tough", "corruption", r#""health": 5"#);
    desk.patch("fleet", "knight", r#""run_speed": 7"#);
    desk.run("mod install finesse shrine waves").succeeds();
    let run = |mods: &str| {
        desk.json(&format!(
            "run base:first-room --bot fair --seconds 30 {mods}"
        ))["faults"]
            .clone()
    };
    assert_eq!(
        [
            run("--mod herald --mod fleet"),
            run("--mod tough --mod fleet")
        ],
        [json!([]), json!([])]
    );
    assert!(!desk.path("home/data/reports").exists());

    let mods = "--mod fleet --mod herald --mod tough";
    let said = desk
        .run(&format!(
            "run base:first-room --bot fair --seconds 30 {mods}"
        ))
        .ends(0, &["`herald` was stopped", "bug report"]);
    let command = said
        .err
        .split("`nightfalls ")
        .nth(1)
        .unwrap()
        .split('`')
        .next()
        .unwrap();
    assert!(
        command.ends_with(&format!("reports/0001-herald.replay --blame {mods}")),
        "{command}"
    );
    let blamed = desk.run(command).succeeds().out;
    assert!(
        blamed.contains("The smallest set that still faults: `herald`, `tough` together."),
        "{blamed}"
    );
    let blame = &desk.json(command)["blame"][0];
    assert_eq!(
        (&blame["mods"], &blame["needs"], &blame["is_smallest"]),
        (&json!(["herald", "tough"]), &json!(["base"]), &json!(true))
    );
    desk.run(&format!("playtest base:first-room --runs 4 {mods}"))
        .ends(
            0,
            &[
                "in 4 of 4 runs, first with the seed 0",
                "reports/0002-herald.replay",
            ],
        );

    desk.edit("herald/src/lib.rs", "as usize]", "as usize % 3]");
    desk.build("herald").succeeds();
    let mended = desk
        .run(command)
        .ends(1, &["`herald` was stopped there only when recorded"]);
    assert!(mended.out.contains("that fault doesn't happen again"));
}

#[test]
fn check_warns_of_a_proof_that_an_edit_has_outdated() {
    let desk = Desk::with(&[]);
    desk.copy_in("examples/mods/thorns", "thorns");
    assert_eq!(desk.run("check thorns").succeeds().out, "no problems\n");
    desk.write("thorns/proofs/thickt.replay", "");
    desk.run("check thorns")
        .ends(0, &["did you mean `proofs/thicket.replay`?"]);
    std::fs::remove_file(desk.path("thorns/proofs/thickt.replay")).unwrap();
    desk.edit("thorns/patches.ron", "2.8", "1.9");
    desk.run("check thorns").ends(
        0,
        &["thicket.replay` doesn't prove that `thorns:thicket` can be won"],
    );
    desk.run("run thorns:thicket --safe --mod thorns --bot expert --seconds 2 --record thorns/proofs/thicket.replay").succeeds();
    desk.run("check thorns")
        .ends(0, &["at the end of its inputs, the run is still playing"]);
    desk.run(
        "run thorns:thicket --safe --mod thorns --bot expert --record thorns/proofs/thicket.replay",
    )
    .succeeds();
    assert_eq!(desk.run("check thorns").succeeds().out, "no problems\n");
}
