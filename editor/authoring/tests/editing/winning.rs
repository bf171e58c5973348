//! What `check` says of a room that can't be won.

use crate::*;

/// The warnings about the first of some rooms in a folder, each of which has a start at the origin and these objects.
fn said(rooms: &[(&str, &str)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, objects) in rooms {
        let mods = if objects.contains("serpent:") {
            r#", "serpent": "*""#
        } else {
            ""
        };
        let text = format!(
            r#"(format: 1, name: "", mods: {{ "base": "1"{mods} }}, objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), {objects}])"#
        );
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let problems = &mut Problems::default();
    authoring::check(
        &[folder.path().join(rooms[0].0)],
        Library::built_in(problems),
        &SANDBOX,
        problems,
    );
    problems
        .iter()
        .map(|problem| problem.message.clone())
        .collect()
}

fn of(objects: &[&str]) -> Vec<String> {
    said(&[("room.ron", &objects.concat())])
}

fn thing(id: &str, kind: &str, z: f32, props: &str) -> String {
    format!(r#"(id: "{id}", kind: "base:{kind}", at: (0, 0, {z}), props: {{ {props} }}),"#)
}

/// A cell from z = -6 to -16, with a gap 3 m wide in its south side.
const CELL: &str = r#"
    (id: "west", kind: "base:block", at: (-2, 0, -11), size: (1, 4, 11)),
    (id: "east", kind: "base:block", at: (2, 0, -11), size: (1, 4, 11)),
    (id: "north", kind: "base:block", at: (0, 0, -16), size: (3, 4, 1)),"#;
const NONE: [&str; 0] = [];

#[test]
fn a_room_needs_an_exit_or_something_to_purge() {
    assert_eq!(of(&[CELL]), ["there is no way to win this room"]);
    assert_eq!(
        of(&[&thing("it", "goul", -9.0, "")]),
        ["there is no kind `base:goul`"]
    );
    for end in ["exit", "ghoul", "corruption", "spawner"] {
        assert_eq!(of(&[&thing("it", end, -9.0, "")]), NONE, "{end}");
    }
}

#[test]
fn a_key_behind_its_own_door_is_named_with_that_door() {
    let (door, exit) = (
        thing("door", "door", -6.0, r#""when": "key""#),
        thing("out", "exit", -14.0, ""),
    );
    assert_eq!(
        of(&[CELL, &door, &exit, &thing("key", "key", 4.0, "")]),
        NONE
    );
    assert_eq!(
        of(&[
            CELL,
            &door,
            &exit,
            &thing("chest", "chest", 4.0, r#""holds": "base:key""#)
        ]),
        NONE
    );
    assert_eq!(
        of(&[
            CELL,
            &door,
            &exit,
            &thing("foe", "ghoul", 9.0, r#""drops": "base:key""#)
        ]),
        NONE
    );
    assert_eq!(
        of(&[CELL, &door, &exit, &thing("key", "key", -10.0, "")]),
        [
            "`door` can never be opened: it needs the flag `key` from `key`, which the player can't reach or use until it is open",
            "the player can't reach the exit `out`",
            "the player can't reach `key`",
        ]
    );
    assert_eq!(
        of(&[CELL, &door, &exit])[0],
        "`door` needs the flag `key`, which nothing sets"
    );
}

#[test]
fn two_chests_that_each_hold_the_others_flag_are_found() {
    let chests = [("a", "b", 3.0), ("b", "a", 8.0)].map(|(id, other, z)| {
        thing(
            id,
            "chest",
            z,
            &format!(r#""when": "{other}", "sets": "{id}""#),
        )
    });
    let found = of(&[
        &chests.concat(),
        &thing("out", "exit", -14.0, r#""when": "a""#),
    ]);
    assert!(
        found
            .iter()
            .any(|said| said.starts_with("`out` can never be opened")),
        "{found:?}"
    );
}

#[test]
fn a_key_can_come_from_a_room_that_leads_here_but_not_from_any_other() {
    let (locked, key) = (
        thing("out", "exit", -9.0, r#""when": "key""#),
        thing("key", "key", 4.0, ""),
    );
    let leading = key.clone() + &thing("on", "exit", -9.0, r#""to": "last.ron""#);
    assert_eq!(
        said(&[("last.ron", &locked), ("first.ron", &leading)]),
        NONE
    );
    assert_eq!(
        said(&[("last.ron", &locked), ("other.ron", &key)]),
        ["`out` needs the flag `key`, which nothing sets"]
    );
}

#[test]
fn a_gate_that_deaths_open_needs_foes_that_can_be_reached_and_enough_of_them() {
    let (gate, exit) = (
        thing("gate", "portcullis", -6.0, r#""needs": 2"#),
        thing("out", "exit", -14.0, ""),
    );
    let foe = |id: &str, z| thing(id, "ghoul", z, r#""target": "gate""#);
    assert_eq!(
        of(&[CELL, &gate, &exit, &foe("a", 5.0), &foe("b", 8.0)]),
        NONE
    );
    assert!(
        of(&[CELL, &gate, &exit, &foe("a", 5.0), &foe("b", -11.0)])
            .contains(&"the player can't reach the exit `out`".into())
    );
    assert_eq!(
        of(&[CELL, &gate, &exit, &foe("a", 5.0)])[0],
        "`gate` needs 2 wires to be on, but has only 1"
    );
}

#[test]
fn an_exit_must_lead_to_a_room_and_a_start_that_are_there() {
    let exit = |props| thing("out", "exit", -9.0, props);
    let with_cellar = |props| said(&[("room.ron", &exit(props)), ("cellar.ron", &exit(""))]);
    assert_eq!(with_cellar(r#""to": "cellar", "start": "start""#), NONE);
    assert_eq!(with_cellar(r#""to": "base:first-room""#), NONE);
    assert_eq!(
        with_cellar(r#""to": "cellar.ron", "start": "hatch""#),
        ["`cellar.ron` has no start `hatch`"]
    );
    assert!(with_cellar(r#""to": "attic.ron""#)[0].starts_with("`out` can't lead to `attic.ron`"));
}

#[test]
fn a_foe_from_another_game_is_measured_in_the_players_blows() {
    let exit = thing("out", "exit", -9.0, "");
    let foe = |health| {
        format!(
            r#"(id: "foe", kind: "serpent:verger", at: (9, 0, 0), props: {{ "health": {health} }}),"#
        )
    };
    assert_eq!(
        of(&[&exit, &foe(300)]),
        [
            "`serpent:verger` is from another game, and its 300 health would take 300 of this player's blows"
        ]
    );
    assert_eq!(of(&[&exit, &foe(5)]), NONE);
    assert_eq!(
        of(&[&thing("boss", "brute", 9.0, r#""health": 300"#)]),
        NONE
    );
}

#[test]
fn a_wrong_material_a_solid_to_spawn_and_a_patrol_to_a_wall_are_named() {
    let exit = thing("out", "exit", -9.0, "");
    assert_eq!(
        of(&[&exit, &thing("it", "block", 5.0, r#""material": "bricks""#)]),
        ["there is no material `bricks`"]
    );
    assert_eq!(
        of(&[&exit, &thing("it", "chest", 5.0, r#""holds": "base:wall""#)]),
        ["`base:wall` can't be spawned or dropped"]
    );
    assert_eq!(
        of(&[&exit, &thing("it", "ghoul", 5.0, r#""patrol": "out""#)]),
        ["the patrol from `it` leads to `out`, which isn't a patrol point"]
    );
}

#[test]
fn exits_must_lead_to_some_room_that_can_be_won() {
    let to = |room: &str| thing("out", "exit", -4.0, &format!(r#""to": "{room}""#));
    let nowhere = ["there is no way to win this room, or any that its exits lead to"];
    assert_eq!(
        said(&[("a.ron", &to("b.ron")), ("b.ron", &to("a.ron"))]),
        nowhere
    );
    assert_eq!(said(&[("a.ron", &to("b.ron")), ("b.ron", "")]), nowhere);
    assert_eq!(
        said(&[
            ("a.ron", &to("b.ron")),
            ("b.ron", &thing("g", "ghoul", -4.0, ""))
        ]),
        NONE
    );
}

#[test]
fn a_spawner_must_have_foes_and_be_started() {
    let (sealed, spawner) = (thing("shut", "wall", -6.0, ""), |props| {
        thing("nest", "spawner", -11.0, props)
    });
    assert_eq!(of(&[CELL, &spawner("")]), NONE);
    assert_eq!(
        of(&[CELL, &sealed, &spawner("")]),
        ["nothing that the player can reach starts `nest`, so its foes never come"]
    );
    assert_eq!(
        of(&[&spawner(r#""when": "never""#)]),
        ["`nest` needs the flag `never`, which nothing sets"]
    );
    assert_eq!(
        of(&[&spawner(r#""count": 0"#)]),
        ["there is no way to win this room"]
    );
}

#[test]
fn a_counter_needs_as_many_signals_as_it_counts() {
    let (counter, foe) = (
        thing("tally", "counter", 3.0, r#""count": 2"#),
        thing("g", "ghoul", -4.0, r#""target": "tally""#),
    );
    assert_eq!(
        of(&[&counter, &foe]),
        ["`tally` needs 2 wires to be on, but has only 1"]
    );
    assert_eq!(
        of(&[
            &counter,
            &foe,
            &thing(
                "pull",
                "lever",
                6.0,
                r#""target": "tally", "mode": "toggle""#
            )
        ]),
        NONE
    );
}
