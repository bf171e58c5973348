//! From one user's publish to another's record.

use super::*;

/// With the author's proof, which stands still for a second first.
fn hub_with_the_hall() -> (Hub, Desk) {
    let (hub, author) = (Hub::begin(""), Desk::of_an_author());
    std::fs::create_dir(author.path("hall/proofs")).unwrap();
    author.win(1.0, "--mod hall --record hall/proofs/hall.replay");
    author
        .run(&format!("mod publish hall --name Ash --to {}/", hub.url))
        .succeeds();
    (hub, author)
}

impl Hub {
    fn player(&self) -> Desk {
        let player = Desk::with(&[]);
        player
            .run(&format!("mod install hall --index {}", self.url))
            .succeeds();
        player
    }

    fn is_sent(&self, player: &Desk, more: &str) -> Said {
        player.run(&format!("submit win.replay --to {} {more}", self.url))
    }

    /// The names on the board, in order. The author's proof has none.
    fn names(&self) -> Vec<String> {
        let boards = self
            .desk
            .json(&format!("records hall:hall --from {}", self.url));
        boards[0]["records"]
            .as_array()
            .unwrap()
            .iter()
            .map(|record| record["name"].as_str().unwrap().into())
            .collect()
    }
}

#[test]
fn a_player_finds_a_room_wins_it_and_sees_their_time_beside_the_authors() {
    let (hub, _author) = hub_with_the_hall();
    let (player, rival) = (hub.player(), hub.player());
    let found = player.json(&format!("mod search TINY ash --index {}", hub.url));
    assert_eq!(
        (&found[0]["id"], &found[0]["authors"][0]),
        (&"hall".into(), &"Ash".into())
    );

    player.win(2.0, "--record win.replay");
    let said = hub.is_sent(&player, "--name <b>Bo").succeeds().out;
    assert!(
        [
            "is number 2",
            "The author's proof",
            "“<b>Bo”",
            "not that a person made them"
        ]
        .iter()
        .all(|words| said.contains(words)),
        "{said}"
    );
    rival.win(1.5, "--record win.replay");
    hub.is_sent(&rival, "--name Cy").succeeds();
    assert_eq!(hub.names(), ["", "Cy", "<b>Bo"]);
    player.win(0.5, "--record win.replay");
    assert!(
        hub.is_sent(&player, "")
            .succeeds()
            .out
            .contains("is number 1")
    );
    player.win(3.0, "--record win.replay");
    assert!(
        hub.is_sent(&player, "")
            .succeeds()
            .out
            .contains("isn't kept")
    );
    assert_eq!(hub.names(), ["<b>Bo", "", "Cy"]);
    let page = hub.get("pages/hall.html").1;
    assert!(page.contains("&lt;b&gt;Bo") && !page.contains("<b>Bo"));

    // What the hub keeps is a replay that anyone can check, and that no one else can enter as theirs.
    let boards = player.json(&format!("records hall:hall --from {}", hub.url));
    let (fastest, proof) = (&boards[0]["records"][0], &boards[0]["records"][1]);
    assert_eq!(
        proof["ticks"].as_u64().unwrap() - fastest["ticks"].as_u64().unwrap(),
        30
    );
    rival.write_bytes(
        "win.replay",
        &hub.desk.bytes(&format!(
            "hub/records/{}",
            fastest["replay"].as_str().unwrap()
        )),
    );
    assert_eq!(rival.json("replay win.replay")["outcome"], "won");
    hub.is_sent(&rival, "")
        .ends(1, &["among the records already"]);

    hub.desk
        .run(&format!("hub hub --block {}", player.key()))
        .succeeds();
    assert_eq!(hub.names(), ["", "Cy"]);
}

#[test]
fn a_win_of_an_easier_copy_or_with_a_cheat_or_no_win_at_all_is_refused() {
    let (hub, _author) = hub_with_the_hall();
    let (forger, before) = (Desk::of_an_author(), hub.files());
    forger.write("step.ron", r#"[Hold(["forward"], 0.8)]"#);
    let records = |more: &str| {
        forger.json(&format!(
            "run hall:hall --mod hall --script step.ron --record win.replay {more}"
        ))["outcome"]
            .clone()
    };
    assert_eq!(records(""), "playing");
    hub.is_sent(&forger, "")
        .ends(1, &["is no win", "still playing"]);

    forger.write(
        "cheat/mod.ron",
        r#"(id: "cheat", name: "", version: "1.0.0", api: "1.1", depends: { "hall": "1" })"#,
    );
    forger.write(
        "cheat/patches.ron",
        r#"[(room: "hall:hall", objects: [(id: "out", at: (0, 0, 1.5))])]"#,
    );
    assert_eq!(records("--mod cheat"), "won");
    hub.is_sent(&forger, "")
        .ends(1, &["the mod `cheat` 1.0.0, which the room doesn't list"]);

    forger.edit("hall/rooms/hall.ron", "(0, 0, -2)", "(0, 0, 1.5)");
    assert_eq!(records(""), "won");
    hub.is_sent(&forger, "")
        .ends(1, &["is no win", "still playing"]);

    forger.set_version("9.0.0");
    records("");
    hub.is_sent(&forger, "").ends(1, &["refused it", "hall"]);
    assert!(hub.files() == before);
}

#[test]
fn a_built_in_room_has_records_too() {
    let (hub, player) = (Hub::begin(""), Desk::with(&[]));
    player
        .run("run base:first-room --bot expert --record win.replay")
        .succeeds();
    hub.is_sent(&player, "--name Bo").succeeds();
    assert!(
        player
            .run(&format!("records base:first-room --from {}", hub.url))
            .succeeds()
            .out
            .contains("“Bo”")
    );
}

#[test]
fn a_hub_from_1_1_0_keeps_its_records_and_knows_its_authors_key() {
    let hub = Hub::at(released::files_of("1.1.0"), "");
    assert_eq!(hub.listed(), ["hall 0.1.0"]);
    let boards = hub
        .desk
        .json(&format!("records base:first-room --from {}", hub.url));
    assert_eq!(boards[0]["records"][0]["name"], "Tester");
    hub.player();

    // That release's home holds the key which published it.
    let author = Desk::of_an_author();
    assert!(hub.takes(&author).err.contains("hall"));
    assert_eq!(hub.listed(), ["hall 0.1.0"]);
    author.write(
        "home/config/author.ron",
        &hub.desk.read("home/config/author.ron"),
    );
    hub.takes(&author).succeeds();
}
