//! A game of many rooms and its storage, from the command line.

use serde_json::json;

use crate::*;

const DELVE: &str = "delve:mouth --set delve:floors=2 --bot expert";

fn desk() -> Desk {
    let desk = Desk::with(&[]);
    desk.run("mod install delve").succeeds();
    desk
}

#[test]
fn one_run_one_replay_and_one_save_span_the_rooms() {
    let desk = desk();
    let whole = desk.json(&format!("run {DELVE} --record whole.replay"));
    assert_eq!(
        (&whole["outcome"], &whole["room"]),
        (&json!("won"), &json!("delve:mouth"))
    );
    assert_eq!(desk.json("replay whole.replay")["hash"], whole["hash"]);

    let part = desk.json(&format!("run {DELVE} --seconds 6 --save part.save"));
    assert_eq!(
        (&part["room"], &part["ticks"]),
        (&json!("delve:floor"), &json!(360))
    );
    let rest = desk.json(&format!("run {DELVE} --load part.save"));
    assert_eq!(
        (&rest["outcome"], &rest["values"]["delve:best"]),
        (&json!("won"), &json!(2))
    );
}

#[test]
fn a_playtest_follows_the_journeys_and_writes_no_storage() {
    let desk = desk();
    let found = desk.json(&format!("playtest {DELVE} --runs 3"));
    assert_eq!(found["win_rate"], json!(1.0));
    assert!(!desk.path("home/data/storage").exists());
}

#[test]
fn storage_lasts_in_the_file_that_is_named_and_a_replay_needs_no_such_file() {
    let desk = desk();
    let best = |arguments: &str| desk.json(arguments)["values"]["delve:best"].clone();
    assert_eq!(best(&format!("run {DELVE} --storage kept.ron")), json!(2));
    assert_eq!(best("run delve:mouth --seconds 1"), json!(0));
    let second = "run delve:mouth --seconds 1 --storage kept.ron --record second.replay";
    assert_eq!(best(second), json!(2));
    std::fs::remove_file(desk.path("kept.ron")).unwrap();
    assert_eq!(best("replay second.replay"), json!(2));
}

#[test]
fn a_damaged_storage_file_is_an_error_and_is_left_as_it_is() {
    let desk = desk();
    let text = r#"(format: 1, mods: { "delve": { "best": "?" } })"#;
    desk.write("kept.ron", text);
    desk.run("run delve:mouth --seconds 1 --storage kept.ron")
        .ends(1, &["kept.ron", "base64"]);
    assert_eq!(desk.read("kept.ron"), text);
}

#[test]
fn a_stalker_cannot_hurt_a_player_who_is_choosing_a_class() {
    let desk = Desk::with(&[]);
    desk.run("mod install stalker").succeeds();
    let [early, late] =
        [0.1, 90.0].map(|seconds| desk.json(&format!("run serpent:church --seconds {seconds}")));
    let mut objects = late["objects"].as_array().unwrap().iter();
    let stalker = objects
        .find(|object| object["kind"] == "stalker:stalker")
        .unwrap();
    let gap = |axis: usize| {
        stalker["at"][axis].as_f64().unwrap() - late["players"][0]["at"][axis].as_f64().unwrap()
    };
    assert!(gap(0).hypot(gap(2)) < 6.0, "it never came");
    assert_eq!(late["players"][0]["health"], early["players"][0]["health"]);
}

#[test]
fn what_the_keeps_secret_teaches_is_known_in_the_next_run() {
    let desk = Desk::with(&[]);
    let knows = || {
        let flags = desk.json("run keep:gate --seconds 1 --storage kept.ron")["flags"].clone();
        flags.as_array().unwrap().contains(&"whirlwind".into())
    };
    assert!(!knows());
    desk.copy_in("mods/keep/tests", ".");
    desk.run("run keep:cistern --script secret.ron --storage kept.ron")
        .succeeds();
    assert!(knows());
}
