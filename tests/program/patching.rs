//! Patches as a modder meets them: `show`, `why`, installing, and playing what they change.

use serde_json::json;

use crate::*;

const EXAMPLES: [&str; 5] = [
    "whirlwind",
    "overhead",
    "verdigris",
    "fourth-class",
    "francais",
];

impl Desk {
    /// A mod of data in the folder `id`, which depends on the built-in mod `on`.
    pub fn data_mod(&self, id: &str, on: &str, files: &[(&str, &str)]) {
        let manifest = format!(
            r#"(id: "{id}", name: "{id}", version: "1.0.0", api: "1.1", depends: {{ "{on}": "1" }})"#
        );
        for (name, text) in [&[("mod.ron", &*manifest)], files].concat() {
            self.write(&format!("{id}/{name}"), text);
        }
    }
}

#[test]
fn show_prints_each_sort_of_thing_after_its_patches() {
    let desk = Desk::with(&[]);
    let patches = r##"[
        (kind: "base:knight", player: (camera: (distance: 12))),
        (material: "base:flesh", color: "#20f040"),
        (room: "base:first-room", remove: ["objects.left"]),
        (action: "dodge", keys: ["Ctrl"]),
    ]"##;
    desk.data_mod("m", "base", &[("patches.ron", patches)]);
    for (what, shown, gone) in [
        ("kind base:knight", "distance: 12", "distance: 5"),
        ("material base:flesh", "#20f040", "id:"),
        ("room base:first-room", r#"id: "right""#, r#"id: "left""#),
        ("action dodge", "Ctrl", "Space"),
        ("table serpent:classes", "sellsword", "reaver"),
    ] {
        let out = desk.run(&format!("show {what} --mod m")).succeeds().out;
        assert!(out.contains(shown) && !out.contains(gone), "{out}");
    }
    desk.run("show kind base:knigt")
        .ends(1, &["did you mean `base:knight`?"]);

    desk.write(
        "copy.ron",
        &desk.run("show room base:first-room --mod m").out,
    );
    let objects = |room| desk.json(&format!("run {room} --mod m"))["objects"].clone();
    assert_eq!(objects("copy.ron"), objects("base:first-room"));
}

#[test]
fn why_explains_any_path_and_says_where_code_sets_a_value() {
    let desk = Desk::with(&[]);
    let patches = r#"[(kind: "base:knight", player: (camera: (distance: 12)), remove: ["player.controls.dodge"])]"#;
    desk.data_mod("m", "base", &[("patches.ron", patches)]);
    let why = |what: &str| desk.run(&format!("why {what} --mod m")).succeeds().out;
    let distance = why("base:knight player.camera.distance");
    let lines: Vec<_> = distance.lines().collect();
    assert_eq!(lines[0], "base:knight player.camera.distance = 12");
    assert!(lines[1].starts_with("  base sets 5 at (built in) base/kinds/knight.ron:"));
    assert_eq!(lines[2..], ["  m sets 12 at m/patches.ron:1"]);
    for (what, words) in [
        (
            "base:knight player.controls.dodge",
            "m removes player.controls.dodge",
        ),
        ("base:knight player.camera.aside", "has its default"),
        ("base:first-room objects.left.at", "= (-3.6, 0, -1.5)"),
        ("serpent:pilgrim health", "in play, code sets it"),
    ] {
        assert!(why(what).contains(words), "{}", why(what));
    }
    assert!(!why("base:knight health").contains("code"));
    desk.run("why base:knight player.camera.distanse")
        .ends(1, &["did you mean `distance`?"]);
}

#[test]
fn an_install_says_what_a_mod_changes_and_warns_when_another_changes_the_same() {
    let desk = Desk::with(&[]);
    for (id, distance) in [("far", 12), ("near", 2)] {
        let patch = format!(r#"[(kind: "base:knight", player: (camera: (distance: {distance})))]"#);
        desk.data_mod(id, "base", &[("patches.ron", &patch)]);
    }
    let first = desk.run("mod install ./far --yes").succeeds();
    let said = first.out + &first.err;
    assert!(
        said.contains("sets base:knight player.camera.distance = 12"),
        "{said}"
    );
    assert!(!said.contains("warning"), "{said}");
    let clash =
        "`far` and `near` each patch `player.camera.distance` of `base:knight`; `near` wins";
    desk.run("mod install ./near --yes").ends(0, &[clash]);
    for id in ["jump", "kick"] {
        desk.data_mod(
            id,
            "base",
            &[(
                "patches.ron",
                &format!(r#"[(action: "{id}", keys: ["X"])]"#),
            )],
        );
    }
    desk.run("mod install ./jump ./kick --yes")
        .ends(0, &["`X` is the key of both"]);
}

#[test]
fn a_player_that_is_like_a_games_own_keeps_its_hud_its_death_and_its_winning() {
    let desk = Desk::with(&[
        (
            "win.ron",
            r#"[Wait(0.1), Expect(Hud("VITALITY")), Bot(Fair, 60), Expect(Won)]"#,
        ),
        (
            "die.ron",
            r#"[WalkTo(-3.6, -0.6), Wait(3), Expect(Toast("THE FALL CLAIMED YOU"))]"#,
        ),
    ]);
    let kinds = [
        (
            "kinds/squire.ron",
            r#"(like: "base:knight", name: "Squire", props: { "health": 10 })"#,
        ),
        ("kinds/page.ron", r#"(like: "squire", name: "Page")"#),
        (
            "patches.ron",
            r#"[(kind: "base:start", props: { "player": "page" })]"#,
        ),
    ];
    desk.data_mod("m", "base", &kinds);
    assert_eq!(
        desk.json("run base:first-room --mod m")["players"][0]["health"],
        10
    );
    desk.run("run base:first-room --mod m --script die.ron")
        .succeeds();
    desk.edit("m/kinds/squire.ron", "10", "100");
    desk.run("run base:first-room --mod m --script win.ron")
        .succeeds();
}

#[test]
fn a_foe_and_its_tactic_join_the_church_as_data_and_a_mods_room_shows_its_own_name() {
    let desk = Desk::with(&[(
        "watch.ron",
        r#"[Wait(0.1), Expect(Hud("THE UNDERCROFT")), Choose("sellsword"), Wait(0.1), Expect(Health("player", Is(390))), Until(Health("player", Between(383, 389)), 20)]"#,
    )]);
    let zealot = r#"(like: "serpent:penitent", name: "Zealot", props: { "fights_as": "zealot" },
        body: (moves: { "shout": (seconds: 1, hits: [(at: 0.5, reach: 9, damage: 7)]) }))"#;
    let tactic = r#"[(table: "serpent:tactics", rows: [(id: "zealot-shout", kind: "zealot", move: "shout", farthest: 9, weight: 1)])]"#;
    let room = r#"(format: 1, name: "The Undercroft", mods: { "base": "1", "serpent": "1" }, objects: [
        (id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "serpent:pilgrim" }),
        (id: "zealot", kind: "m:zealot", at: (0, 0, -6), yaw: 180),
    ])"#;
    let files = [
        ("kinds/zealot.ron", zealot),
        ("patches.ron", tactic),
        ("rooms/undercroft.ron", room),
    ];
    desk.data_mod("m", "serpent", &files);
    desk.run("run m:undercroft --mod m --script watch.ron")
        .succeeds();
}

#[test]
fn a_replaced_model_is_solid_wherever_the_old_one_was() {
    let desk = Desk::with(&[]);
    let patches = r#"[(replace: Model("keep:post"), with: "wide")]"#;
    let model = |side: f32| {
        format!("(parts: [(shape: Box({side}, 2, {side}), at: (0, 1, 0), solid: Hull)])")
    };
    let post = r#"(name: "Post", solids: [(shape: Model("post"))], look: (parts: [(shape: Model("post"))]))"#;
    desk.data_mod(
        "keep",
        "base",
        &[("models/post.ron", &model(1.0)), ("kinds/post.ron", post)],
    );
    desk.data_mod(
        "m",
        "keep",
        &[("models/wide.ron", &model(3.0)), ("patches.ron", patches)],
    );
    desk.write("walk.ron", r#"[Hold(["forward"], 2)]"#);
    desk.write(
        "r.ron",
        &DUEL.replace(
            r##""base:light", at: (0, 2, 0), props: { "color": "#c2185b" }"##,
            r#""keep:post", at: (0, 0, 0)"#,
        ),
    );
    let stops_at = |mods| {
        desk.json(&format!("run r.ron --script walk.ron {mods}"))["players"][0]["at"][2]
            .as_f64()
            .unwrap()
    };
    let further = stops_at("--mod keep --mod m") - stops_at("--mod keep");
    assert!((further - 1.0).abs() < 0.02, "{further}");
}

#[test]
fn the_five_examples_run_together_and_their_runs_replay() {
    let desk = Desk::with(&[(
        "spin.ron",
        r#"[WalkTo(-1.2, 4.5), Press("spin"), Wait(0.9), Expect(Health("back", Is(1))), Bot(Fair, 60)]"#,
    )]);
    let installed = desk
        .run(&format!("mod install {} --yes", EXAMPLES.join(" ")))
        .succeeds();
    assert!(!installed.err.contains("warning"), "{}", installed.err);
    for run in [
        "base:first-room --script spin.ron",
        "serpent:trial --set serpent:class=reaver --set serpent:foe=penitent --bot expert",
    ] {
        let report = desk.json(&format!("run {run} --record a.replay"));
        assert_eq!(
            (&report["outcome"], &report["faults"]),
            (&json!("won"), &json!([]))
        );
        assert_eq!(desk.json("replay a.replay"), report);
    }
}

#[test]
fn an_update_that_drops_a_patchs_target_warns_and_the_rest_of_the_patching_mod_runs() {
    let desk = Desk::with(&[]);
    desk.data_mod("lib", "base", &[("kinds/ogre.ron", r#"(name: "Ogre")"#)]);
    let patches =
        r#"[(kind: "lib:ogre", name: "Troll"), (kind: "base:knight", props: { "health": 7 })]"#;
    desk.data_mod("app", "lib", &[("patches.ron", patches)]);
    desk.edit("app/mod.ron", r#""lib": "1""#, r#""lib": "1", "base": "1""#);
    desk.run("mod install ./lib ./app --yes").succeeds();
    std::fs::remove_file(desk.path("lib/kinds/ogre.ron")).unwrap();
    desk.edit("lib/mod.ron", "1.0.0", "1.1.0");
    desk.run("mod install ./lib --yes")
        .ends(0, &["warning", "no kind `lib:ogre`"]);
    assert_eq!(desk.json("run base:first-room")["players"][0]["health"], 7);
}
