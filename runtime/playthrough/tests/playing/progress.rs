//! What a dungeon is made of: solids of any size, keys, doors, items, spawners, exits and their wiring.

use sim::Outcome;

use crate::by_bot::assert_wins;
use crate::*;

fn with(id: &str, kind: &str, at: [f32; 3], props: &str) -> String {
    thing(id, kind, at, &format!("props: {{ {props} }}"))
}

/// Plays steps that hold their own expectations.
#[track_caller]
fn holds(objects: &str, steps: &str) -> Game {
    let game = Game::after(&field(objects), steps);
    assert_eq!(
        Vec::from_iter(game.warnings.iter().map(ToString::to_string)),
        [""; 0]
    );
    game
}

const HURT: &str =
    r#"(id: "thorn", kind: "base:corruption", at: (0, 0, 1), props: { "drain": 60 }),"#;

#[test]
fn ramps_and_stairs_of_any_height_are_climbed_by_the_player_and_the_bot() {
    for (kind, height, run) in [
        ("steps", 1.0, 4.0),
        ("steps", 4.0, 4.0),
        ("steps", 6.0, 4.0),
        ("steps", 9.0, 12.0),
        ("steps", 30.0, 40.0),
        ("ramp", 2.0, 5.0),
        ("ramp", 6.0, 7.0),
    ] {
        let room = thing(
            "way",
            kind,
            [0.0, 0.0, -2.0 - run / 2.0],
            &format!("size: (3, {height}, {run})"),
        ) + &thing(
            "top",
            "block",
            [0.0, 0.0, -52.0 - run],
            &format!("size: (3, {height}, 100)"),
        ) + &thing("out", "exit", [0.0, height, -6.0 - run], "");
        let setup = field(&room);
        let game = Game::after(&setup, r#"Hold(["forward"], 25)"#);
        assert!(
            (game.at().y - height).abs() < 0.02,
            "{kind} of {height} m: {}",
            game.at()
        );
        assert_wins(&setup, 60.0);
    }
}

#[test]
fn a_doorway_lets_one_through_its_middle_and_a_window_does_not() {
    let ahead = |kind, x| {
        Game::after(
            &field(&thing("it", kind, [x, 0.0, -3.0], "")),
            r#"Hold(["forward"], 3)"#,
        )
        .at()
        .z
    };
    assert!(
        ahead("doorway", 0.0) < -9.0
            && ahead("doorway", 1.75) > -3.0
            && ahead("window", 0.0) > -3.0
    );
}

#[test]
fn a_key_is_taken_by_touch_and_unlocks_a_door_that_swings_away_from_either_side() {
    for yaw in [0, 180] {
        let room = thing(
            "door",
            "door",
            [0.0, 0.0, -2.0],
            &format!(r#"yaw: {yaw}, props: {{ "when": "key" }}"#),
        ) + &thing("key", "key", [0.0, 0.0, 4.0], "");
        let mut game = holds(
            &room,
            r#"Hold(["forward"], 1), Expect(Hud("It is locked")), Press("use"), Wait(1), Expect(Off("door")),
            WalkTo(0, 4), Expect(Flags("key")), Expect(Toast("YOU HAVE THE KEY")), Expect(Count("base:key", Is(0))),
            WalkTo(0, -1.4), Wait(0.2)"#,
        );
        let before = game.at();
        assert_eq!(game.play(r#"Press("use"), Wait(1.5)"#).at(), before);
        assert!(game.play(r#"Hold(["forward"], 2)"#).at().z < -7.0);
    }
}

#[test]
fn a_room_with_an_exit_is_won_by_that_while_its_flags_hold_and_not_by_purging() {
    let room = with("out", "exit", [0.0, 0.0, -6.0], r#""when": "slain""#)
        + &with(
            "foe",
            "corruption",
            [0.0, 0.0, 6.0],
            r#""health": 1, "sets": "slain""#,
        );
    holds(
        &room,
        r#"WalkTo(0, -6), Wait(0.5), Expect(Playing), Expect(Hud("The way is sealed")),
        WalkTo(0, 4.2), Press("attack"), Wait(1), Expect(Value("base:score", Is(1))), Expect(Playing),
        WalkTo(0, -6), Expect(Won)"#,
    );
    assert_wins(&field(&room), 30.0);
}

#[test]
fn a_gate_opens_when_all_three_are_dead_and_stays_open() {
    let foes = [(1, 1.5), (2, -1.5), (3, 0.0)].map(|(health, x)| {
        with(
            &format!("foe-{health}"),
            "corruption",
            [x, 0.0, 1.4],
            &format!(r#""health": {health}, "target": "gate""#),
        )
    });
    holds(
        &(foes.concat() + &with("gate", "portcullis", [0.0, 0.0, -9.0], r#""needs": 3"#)),
        r#"Press("attack"), Wait(1), Press("attack"), Wait(1), Expect(Count("base:corruption", Is(1))), Expect(Off("gate")),
        Press("attack"), Wait(1), Expect(On("gate")), Wait(10), Expect(On("gate"))"#,
    );
}

#[test]
fn a_gate_with_flags_still_waits_for_the_foe_that_is_wired_to_it() {
    let room = with(
        "foe",
        "corruption",
        [0.0, 0.0, 2.0],
        r#""health": 1, "target": "gate""#,
    ) + &with(
        "gate",
        "portcullis",
        [0.0, 0.0, -9.0],
        r#""when": "!alarm""#,
    );
    holds(
        &room,
        r#"Wait(1), Expect(Off("gate")), Press("attack"), Wait(1), Expect(On("gate"))"#,
    );
}

#[test]
fn one_lever_works_several_things_one_of_them_later_and_one_at_the_third_pull() {
    let room = with(
        "lever",
        "lever",
        [0.0, 0.0, -1.0],
        r#""target": ["now", "wait", "count"]"#,
    ) + &with(
        "wait",
        "delay",
        [0.0; 3],
        r#""delay": 3, "target": "later""#,
    ) + &with(
        "count",
        "counter",
        [0.0; 3],
        r#""count": 3, "target": "third""#,
    ) + &["now", "later", "third"]
        .map(|id| thing(id, "relay", [0.0; 3], ""))
        .concat();
    let pull = r#"Press("use"), Wait(0.5),"#;
    holds(
        &room,
        &format!(
            r#"{pull} Expect(On("now")), {pull} Expect(Off("now")),
            Wait(1.9), Expect(Off("later")), Wait(0.2), Expect(On("later")), Wait(0.5), Expect(Off("later")),
            {pull} {pull} Expect(Off("third")), {pull} Expect(On("third")), {pull} Expect(On("third"))"#
        ),
    );
}

#[test]
fn a_potion_waits_for_one_who_is_hurt() {
    let potion = thing("potion", "potion", [0.0, 0.0, -4.0], "");
    holds(
        &potion,
        r#"WalkTo(0, -4), Wait(1), Expect(Count("base:potion", Is(1)))"#,
    );
    let mut game = holds(&(potion + HURT), "Wait(1), WalkTo(0, -2)");
    let before = game.life().health.now;
    game.play(r#"WalkTo(0, -4), Wait(0.1), Expect(Count("base:potion", Is(0)))"#);
    assert_near(game.life().health.now, before + 40.0, 0.001);
}

#[test]
fn a_chest_gives_what_it_holds_once_and_a_foe_drops_what_it_is_given() {
    holds(
        &with("chest", "chest", [0.0, 0.0, -1.2], r#""count": 2"#),
        r#"Press("use"), Wait(1), Press("use"), Wait(1), Expect(On("chest")), Expect(Count("base:potion", Is(2)))"#,
    );
    let room = with(
        "foe",
        "corruption",
        [0.0, 0.0, -2.0],
        r#""health": 1, "drops": "base:key""#,
    ) + &with("out", "exit", [9.0, 0.0, 0.0], r#""when": "key""#);
    holds(
        &room,
        r#"Press("attack"), Wait(1), Expect(Count("base:key", Is(1))), WalkTo(0, -2), Expect(Flags("key"))"#,
    );
    assert_wins(&field(&room), 30.0);
}

#[test]
fn a_sign_shows_its_words_each_time_that_it_is_read() {
    let read = r#"Press("use"), Wait(0.3), Expect(Hud("Mind the {step}")), Talk([]), Wait(0.3), Expect(Hud("Read the sign")),"#;
    holds(
        &with(
            "sign",
            "sign",
            [0.0, 0.0, -1.0],
            r#""text": "Mind the {step}""#,
        ),
        &read.repeat(2),
    );
}

#[test]
fn one_who_falls_comes_back_at_the_latest_checkpoint() {
    let room = thing("one", "checkpoint", [0.0, 0.0, -4.0], "")
        + &thing("two", "checkpoint", [0.0, 0.0, -9.0], "")
        + &with("doom", "corruption", [0.0, 0.0, -16.0], r#""drain": 10000"#);
    let game = holds(
        &room,
        r#"Hold(["forward"], 4.65), Wait(0.5), Expect(Toast("THE FALL CLAIMED YOU"))"#,
    );
    assert!(
        game.at().distance(Vec3::new(0.0, 0.0, -9.0)) < 0.5,
        "{}",
        game.at()
    );
}

#[test]
fn a_spawner_wakes_for_one_who_comes_near_keeps_to_its_numbers_and_signals_when_it_is_spent() {
    let room = with(
        "pit",
        "spawner",
        [0.0, 0.0, -14.0],
        r#""spawns": "base:corruption", "count": 3, "every": 1, "target": "gate""#,
    ) + &thing("gate", "relay", [0.0; 3], "");
    let game = holds(
        &room,
        r#"Wait(3), Expect(Count("base:corruption", Is(0))), Expect(Hud("PURGED 0 / 3")),
        WalkTo(0, -2.5), Expect(Count("base:corruption", Is(1))), Wait(5), Expect(Count("base:corruption", Is(2))),
        BotUntil(Expert, Value("base:score", AtLeast(2)), 30), Expect(Playing), Expect(Off("gate")),
        BotUntil(Expert, Won, 30), Wait(0.2), Expect(On("gate"))"#,
    );
    assert_eq!(game.score(), Some(3.0));
    assert_wins(
        &field(&thing("pit", "spawner", [0.0, 0.0, -30.0], "")),
        90.0,
    );
}

/// Rooms in a folder, of which the first is played.
fn campaign(rooms: &[(&str, &str)]) -> (tempfile::TempDir, Setup) {
    let folder = tempfile::tempdir().unwrap();
    for (name, objects) in rooms {
        let start = thing("start", "start", [0.0; 3], "");
        let text = format!(
            r#"(format: 1, name: "", mods: {{ "base": "1" }}, objects: [{start} {objects}])"#
        );
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let library = valid(|problems| Some(Library::built_in(problems)));
    let setup = prepare(
        &library,
        &valid(|problems| library.room(&folder.path().join(rooms[0].0), problems)),
    );
    (folder, setup)
}

#[test]
fn the_bot_fetches_a_key_from_a_side_room_and_comes_back_for_the_exit() {
    let hall = with(
        "side",
        "exit",
        [-9.0, 0.0, 0.0],
        r#""to": "vault", "start": "arch""#,
    ) + &with("out", "exit", [9.0, 0.0, 0.0], r#""when": "key""#);
    let vault = with("back", "exit", [0.0, 0.0, 5.0], r#""to": "hall.ron""#)
        + &thing("arch", "start", [0.0, 0.0, 5.0], "")
        + &thing("key", "key", [0.0, 0.0, -12.0], "");
    let (_folder, setup) = campaign(&[("hall.ron", &hall), ("vault.ron", &vault)]);
    let game = Game::after(&setup, r#"WalkTo(-8, 0), Wait(3)"#);
    assert_eq!(
        (game.playthrough.world().room_id.as_str(), game.at().z),
        ("vault.ron", 5.0)
    );
    assert_eq!(game.playthrough.world().outcome, Outcome::Playing);
    assert_wins(&setup, 60.0);
}

#[test]
fn every_kind_that_is_used_offers_itself_with_its_defaults_in_the_knights_room() {
    let library = valid(|problems| Some(Library::built_in(problems)));
    let catalogue = content::Catalogue::merge(&library.all(), &mut Problems::default());
    let is_used = |kind: &&std::sync::Arc<content::Kind>| {
        kind.switch
            .iter()
            .any(|switch| matches!(switch.by, content::WorkedBy::Use { .. }))
    };
    for kind in catalogue.kinds().filter(is_used) {
        let (owner, z) = (kind.id.owner(), -0.9 - kind.size.0.z / 2.0);
        let text = format!(
            r#"(format: 1, name: "", mods: {{ "base": "1", "{owner}": "*" }}, objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), (id: "it", kind: "{}", at: (0, 0, {z}))])"#,
            kind.id
        );
        let setup = prepare(
            &library,
            &valid(|problems| Room::read(source(&text.replace(r#", "base": "*""#, "")), problems)),
        );
        let mut game = Game::after(&setup, "Wait(0.2)");
        assert!(
            game.playthrough
                .frame()
                .prompts
                .iter()
                .any(|prompt| prompt.action.is_some()),
            "{}",
            kind.id
        );
        if kind.id.as_ref() == "valley:signpost" {
            let world = game.play(r#"Press("use"), Wait(0.1)"#).playthrough.world();
            assert!(
                world
                    .menu_of(&world.players[0])
                    .is_some_and(|page| !page.text.is_empty())
            );
        }
    }
}

#[test]
fn a_chest_with_a_wall_to_its_south_gives_on_another_side() {
    let room = with("chest", "chest", [0.0, 0.0, 3.0], r#""holds": "base:key""#)
        + &thing("wall", "wall", [0.0, 0.0, 4.0], "size: (20, 4, 1)");
    holds(
        &room,
        r#"Use("chest"), Wait(1), WalkTo(0, 2), Expect(Flags("key"))"#,
    );
}

#[test]
fn a_script_can_go_to_a_key_that_its_coming_takes() {
    holds(
        &with("key", "key", [0.0, 0.0, -5.0], ""),
        r#"GoTo("key", 0.1), Expect(Flags("key"))"#,
    );
}
