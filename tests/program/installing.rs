//! The commands that manage mods, and the game's two screens in a real window.

use serde_json::json;

use crate::*;

fn patching(id: &str, name: &str, health: u32) -> Desk {
    let desk = Desk::with(&[]);
    add_patch(&desk, id, name, health);
    desk
}

fn add_patch(desk: &Desk, id: &str, name: &str, health: u32) {
    let manifest = format!(
        r#"(id: "{id}", name: "{name}", description: "{name}", version: "1.{health}.0", api: "1.0", depends: {{ "base": "1" }})"#
    );
    desk.write(&format!("{id}/mod.ron"), &manifest);
    desk.write(
        &format!("{id}/patches.ron"),
        &format!(r#"[(kind: "base:corruption", props: {{ "health": {health} }})]"#),
    );
}

fn health(desk: &Desk, options: &str) -> Value {
    desk.json(&format!("run base:first-room {options}"))["objects"][1]["health"].clone()
}

#[test]
fn a_mod_from_before_its_id_was_built_in_is_still_packed_installed_updated_and_run() {
    let desk = patching("keep", "Mine", 5);
    desk.run("mod pack keep --out mine.zip").succeeds();
    desk.run("mod install mine.zip").succeeds();
    assert_eq!(health(&desk, ""), 5);
    add_patch(&desk, "keep", "Mine", 7);
    desk.run("mod install ./keep").succeeds();
    assert_eq!(health(&desk, ""), 7);
    desk.run("mod disable keep").succeeds();
    desk.run("run keep:gate").succeeds();
    for (command, expected) in [
        ("enable keep", 7),
        ("install thorns", 7),
        ("rollback keep", 5),
    ] {
        desk.run(&format!("mod {command}")).succeeds();
        let why = desk.run("why base:corruption health").succeeds();
        assert!(
            why.out.contains(&format!("keep sets {expected}")),
            "{}",
            why.out
        );
    }

    desk.run("mod remove keep").succeeds();
    desk.write(
        "keep/mod.ron",
        &desk
            .read("keep/mod.ron")
            .replace(r#"api: "1.0""#, r#"api: "1.1""#),
    );
    desk.run("mod install ./keep")
        .ends(1, &["already has a mod called `keep`"]);
}

#[test]
fn an_installed_mod_is_in_the_game_until_it_is_rolled_back_disabled_or_removed() {
    let desk = patching("tough", "Tough", 5);
    assert!(
        desk.run("mod install tough --dry-run")
            .succeeds()
            .out
            .contains("sets base:corruption health = 5")
    );
    assert_eq!(health(&desk, ""), 3);
    desk.run("mod install tough").succeeds();
    assert_eq!(
        (health(&desk, ""), health(&desk, "--safe")),
        (json!(5), json!(3))
    );
    let listed = desk.json("mod list");
    let entries = listed
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["id"], entry["version"], entry["enabled"]]));
    assert_eq!(
        Value::from_iter(entries),
        json!([
            ["base", "1.0.0", true],
            ["keep", "1.0.0", true],
            ["serpent", "1.0.0", true],
            ["tough", "1.5.0", true],
            ["valley", "1.0.0", true]
        ])
    );

    add_patch(&desk, "tough", "Tough", 7);
    for (command, expected) in [
        ("update", 7),
        ("rollback tough", 5),
        ("disable tough", 3),
        ("enable tough", 5),
        ("profile new bare", 3),
        ("profile use default", 5),
    ] {
        desk.run(&format!("mod {command}")).succeeds();
        assert_eq!(health(&desk, ""), expected, "after {command}");
    }
    add_patch(&desk, "aaa", "First", 9);
    desk.run("mod install aaa").ends(
        0,
        &["`aaa` and `tough` each patch `health`", "`tough` wins"],
    );
    assert_eq!(health(&desk, ""), 5);
    // Its own test expects a corruption to take three cuts.
    desk.write("aaa/patches.ron", "[]");
    desk.write("aaa/tests/plain.ron", r#"[Expect(Health("left", Is(3)))]"#);
    desk.run("mod test aaa").succeeds();
    desk.run("mod remove tough aaa").succeeds();
    assert_eq!(health(&desk, ""), 3);
}

#[test]
fn the_examples_install_offline_and_their_settings_are_kept() {
    let desk = Desk::with(&[(
        "room.ron",
        &DUEL.replace(r#""base": "1""#, r#""base": "1", "waves": "1""#),
    )]);
    assert!(
        desk.run("mod search hunts")
            .succeeds()
            .out
            .starts_with("stalker  1.0.0")
    );
    desk.run("run room.ron")
        .ends(1, &["nightfalls mod install waves"]);
    desk.run("mod install stalker waves").succeeds();
    assert_eq!(
        desk.json("run base:first-room --bot fair")["values"]["base:score"],
        4
    );
    desk.run("mod set waves:difficulty=easy").succeeds();
    desk.run("mod set waves:difficulty=esy")
        .ends(1, &["did you mean `easy`?"]);
    desk.run("run waves:arena --seconds 5.1")
        .ends(0, &["2 husks"]);
    desk.run("run waves:arena --seconds 5.1 --set waves:difficulty=hard")
        .ends(0, &["5 husks"]);

    let friend = Desk::with(&[]);
    desk.run("mod profile export set.ron").succeeds();
    desk.run("mod profile export room.ron")
        .ends(1, &["is not a profile"]);
    friend.write("set.ron", &desk.read("set.ron"));
    friend.run("mod profile import set.ron").succeeds();
    let run = |desk: &Desk| desk.json("run waves:arena --bot fair --seconds 20");
    assert_eq!(run(&friend), run(&desk));
}

#[test]
fn a_mod_whose_code_cannot_run_is_not_installed() {
    let desk = patching("m", "", 5);
    desk.write("m/mod.wasm", "not code");
    desk.run("mod install m").ends(1, &["is not WebAssembly"]);
    assert_eq!(desk.json("mod list"), Desk::with(&[]).json("mod list"));
}

#[test]
fn a_mods_own_text_cannot_drive_the_terminal() {
    let desk = patching("loud", r"\u{1b}]0;owned\u{7}\u{9b}2J", 5);

    let commands = [
        "pack loud --out site/",
        "index site",
        "indexes add site",
        "search",
        "search --json",
        "install loud@1",
        "list",
        "list --json",
    ];
    for command in commands {
        let said = desk.run(&format!("mod {command}")).succeeds();
        assert!(
            (said.out + &said.err)
                .chars()
                .all(|c| c == '\n' || !c.is_control()),
            "{command}"
        );
    }
    assert_eq!(
        desk.json("mod search loud")[0]["name"],
        "\u{1b}]0;owned\u{7}\u{9b}2J"
    );
}

#[test]
fn a_room_from_before_a_kind_and_its_property_were_renamed_still_opens() {
    let brute = r#"(name: "", was: ["ogre"], body: (radius: 1, height: 2, team: "", health: "$health"), props: {
        "health": (type: Number(1, 99), default: 8, was: ["hp"]),
    })"#;
    let desk = patching("m", "", 3);
    desk.write("m/kinds/brute.ron", brute);
    desk.write(
        "m/kinds/chief.ron",
        r#"(like: "m:ogre", name: "", was: ["boss"])"#,
    );
    desk.write("m/kinds/king.ron", r#"(like: "m:boss", name: "")"#);
    assert!(
        desk.run("why m:king health --mod m")
            .succeeds()
            .out
            .contains("= 8")
    );
    for (props, expected) in [(r#""hp": 5"#, 5), (r#""hp": 5, "health": 6"#, 6)] {
        desk.write(
            "old.ron",
            &DUEL
                .replace("base:corruption", "m:ogre")
                .replace(r#""health": 5"#, props),
        );
        let object = &desk.json("run old.ron --mod m")["objects"][2];
        assert_eq!(
            (&object["kind"], &object["health"]),
            (&json!("m:brute"), &json!(expected))
        );
    }
}

#[cfg(all(feature = "view", target_os = "linux"))]
#[test]
fn the_screens_install_a_mod_and_play_its_room_and_a_win_offers_the_next() {
    let room = r#"(format: 1, name: "Quick", mods: { "base": "1" }, objects: [
        (id: "start", kind: "base:start", at: (0, 0, 0)),
        (id: "weak", kind: "base:corruption", at: (0, 0, -2), props: { "health": 1 }),
    ])"#;
    let desk = Desk::with(&[
        ("home/data/rooms/a.ron", room),
        ("home/data/rooms/b.ron", DUEL),
    ]);
    let sitting = display::Sitting::begin(desk, "play home/data/rooms/a.ron --json", (640, 360));
    let is_paused = |state: &Value| state["paused"] == true;
    let has = |id: &'static str| {
        move |state: &Value| {
            state["objects"]
                .as_array()
                .unwrap()
                .iter()
                .any(|object| object["id"] == id)
        }
    };
    if is_paused(&sitting.after("version", "the game begins", |_| true)) {
        sitting.after("key Escape", "it resumes", |state| !is_paused(state));
    }
    sitting.after("key j", "it is won", |state| state["outcome"] == "won");
    eventually("the next room is offered", || {
        sitting.shows_green(200..440, 100..120).then_some(())
    });
    sitting.after("key Return", "the next room begins", has("north"));

    sitting.after("key Escape", "Esc pauses", is_paused);
    sitting.open_mods();
    let (installed, browse, rooms) = ((30, 26), (108, 26), (186, 26));
    let (first_button, second_row) = ((254, 76), (30, 106));
    // Its label turns pink. The pointer mustn't leave before then, or a slow picture loses the click.
    let is_chosen = |(x, y): (usize, usize), across: std::ops::Range<usize>| {
        let is_pink =
            |[red, green, blue]: &[u8; 3]| *red > 150 && red - 50 > *green && blue > green;
        eventually("it is chosen", || {
            sitting
                .pixels(x + across.start..x + across.end, y - 8..y + 4)
                .iter()
                .any(is_pink)
                .then_some(())
        });
    };
    is_chosen(installed, 8..70);
    let word_is_green = || sitting.shows_green(30..200, 320..336).then_some(());
    sitting.click_lit(browse);
    is_chosen(browse, 8..70);
    let search = || {
        // Without its space, it would match nothing.
        sitting.xdotool("type thor");
        sitting.xdotool("key space");
        sitting.xdotool("type thicket");
        eventually("one row is left", || {
            (sitting.pixel(62, 96) == sitting.pixel(62, 300)).then_some(())
        });
    };
    search();
    // Once to be shown what it does, and once to agree. A third click would disable it.
    sitting.click_lit(first_button);
    eventually("Cancel is beside Install", || {
        (sitting.pixel(366, 69) != sitting.pixel(600, 69)).then_some(())
    });
    sitting.click_lit(first_button);
    eventually("it is installed", word_is_green);
    assert_eq!(sitting.desk.json("mod list")[3]["id"], "thorns");

    sitting.click_lit(rooms);
    is_chosen(rooms, 8..70);
    sitting.click_lit(second_row);
    is_chosen(second_row, 48..130);
    search();
    let thumbnails = || {
        sitting
            .desk
            .path("home/cache/thumbnails")
            .read_dir()
            .ok()?
            .flatten()
            .find(|entry| entry.path().extension().is_some_and(|e| e == "png"))
    };
    assert_eq!(
        image::open(eventually("a thumbnail is drawn", thumbnails).path())
            .unwrap()
            .width(),
        480
    );
    sitting.click_lit(first_button);
    sitting.after("version", "the mod's room begins", has("root"));
}
