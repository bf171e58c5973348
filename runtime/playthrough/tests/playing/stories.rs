//! Switches, wires, movers, flags, dialogue and shots, with no code behind them.

use playthrough::Save;

use crate::*;

const MANIFEST: (&str, &str) = (
    "mod.ron",
    r#"(id: "extra", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#,
);
const PORTER: &str = r#"(speaker: "Porter", lines: [
    (when: "paid", says: ["Go on, then."]),
    (says: ["Halt.", "Toll?"], objective: "Find a coin", choices: [
        (id: "pay", text: "Here.", when: "coin", sets: "paid !coin", then: "thanks"),
        (id: "no", text: "No."),
    ]),
    (id: "thanks", says: ["Obliged."]),
])"#;

fn thing(id: &str, kind: &str, (x, z): (f32, f32), props: &str) -> String {
    format!(r#"(id: "{id}", kind: "base:{kind}", at: ({x}, 0, {z}), props: {{ {props} }}),"#)
}

/// Each expectation in `steps` must be met.
#[track_caller]
pub fn holds(game: &mut Game, steps: &str) {
    game.play(steps);
    let said: Vec<_> = game.warnings.iter().map(ToString::to_string).collect();
    assert!(said.is_empty(), "{}", said.join("\n"));
}

fn game(objects: &[String]) -> Game {
    let start = thing("start", "start", (0.0, 0.0), "");
    Game::new(&modded(
        &[MANIFEST, ("dialogue/porter.ron", PORTER)],
        &(start + &objects.concat()),
    ))
}

#[test]
fn a_lever_is_offered_only_in_reach_and_opens_and_shuts_the_gate_that_it_is_wired_to() {
    let mut game = game(&[
        thing("lever", "lever", (1.2, -3.0), r#""target": "gate""#),
        thing("gate", "portcullis", (0.0, -4.0), ""),
    ]);
    assert_eq!(game.playthrough.frame().prompts, []);
    holds(
        &mut game,
        r#"Press("use"), Hold(["forward"], 2), Expect(Off("lever")), Expect(Hud("Pull the lever"))"#,
    );
    assert!(game.at().z > -4.0);
    holds(
        &mut game,
        r#"Press("use"), Wait(1.6), WalkTo(0, -5), WalkTo(0, -3), Press("use"), Wait(1.6), Hold(["forward"], 2)"#,
    );
    assert!(game.at().z > -4.0);
}

#[test]
fn nothing_is_used_through_a_wall_and_a_hint_says_why_it_will_not_work() {
    let lever = thing(
        "lever",
        "lever",
        (0.0, -1.5),
        r#""when": "oiled", "hint": "It is rusted""#,
    );
    let walled = game(&[lever.clone(), wall("screen", (0.0, -0.7), (4.0, 3.0, 0.2))]);
    assert_eq!(walled.playthrough.frame().prompts, []);
    holds(
        &mut game(&[lever]),
        r#"Expect(Hud("It is rusted")), Press("use"), Wait(0.1), Expect(Off("lever"))"#,
    );
}

#[test]
fn a_gate_that_needs_two_wires_waits_for_both_and_a_timed_lever_lets_go() {
    let mut game = game(&[
        thing(
            "lever",
            "lever",
            (1.0, 0.0),
            r#""target": "gate", "seconds": 3, "sets": "pulled""#,
        ),
        thing("plate", "plate", (-3.0, 0.0), r#""target": "gate""#),
        thing("gate", "portcullis", (0.0, -9.0), r#""needs": 2"#),
    ]);
    holds(
        &mut game,
        r#"Press("use"), Wait(0.1), Expect(Flags("pulled")), Expect(Off("gate")), WalkTo(-3, 0), Expect(On("gate")),
        Wait(1.8), Expect(On("gate")), Wait(0.3), Expect(Off("gate")), Expect(Flags("!pulled")), Expect(On("plate"))"#,
    );
}

#[test]
fn a_held_switch_lets_go_as_its_user_walks_off() {
    let mut game = game(&[thing("wheel", "usable", (1.0, 0.0), r#""mode": "held""#)]);
    holds(
        &mut game,
        r#"Press("use"), Wait(2), Expect(On("wheel")), WalkTo(-3, 0), Expect(Off("wheel"))"#,
    );
}

#[test]
fn a_platform_carries_its_rider_and_a_lantern_goes_with_whoever_takes_it() {
    let mut game = game(&[
        thing("lantern", "lantern", (1.0, 0.0), ""),
        thing("step", "trigger", (0.0, -6.0), r#""target": "lift""#),
        r#"(id: "lift", kind: "base:platform", at: (0, 0, -6), size: (8, 0.25, 8), props: { "aside": 5 }),"#.into(),
    ]);
    holds(
        &mut game,
        r#"Use("lantern"), WalkTo(0, -4.1), Until(On("lift"), 1), Wait(5), Expect(Distance("lantern", "player", AtMost(0.5)))"#,
    );
    assert_near(game.at().y, 3.25, 0.01);
    assert_near(game.at().x, 5.0, 0.3);
}

#[test]
fn dialogue_follows_the_flags_offers_only_what_holds_and_survives_a_save_midway() {
    let mut game = game(&[
        thing(
            "porter",
            "usable",
            (1.0, 0.0),
            r#""says": "extra:porter", "seconds": 0.1"#,
        ),
        thing(
            "purse",
            "trigger",
            (-9.0, 0.0),
            r#""sets": "coin", "objective": "Pay the porter""#,
        ),
    ]);
    holds(
        &mut game,
        r#"Use("porter"), Expect(Hud("Halt.")), Choose("next"), Expect(Hud("Toll?"))"#,
    );
    assert_eq!(game.playthrough.frame().menu.unwrap().items.len(), 1);
    holds(
        &mut game,
        r#"Talk(["no"]), Expect(Hud("Find a coin")), GoTo("purse", 1), Expect(Hud("Pay the porter")), Use("porter"), Choose("next")"#,
    );
    let bytes = Save::of(&mut game.playthrough, "room".as_ref()).bytes();
    (game.playthrough, _) = Save::read(&bytes, "it")
        .unwrap()
        .resume(game.playthrough.setup());
    holds(
        &mut game,
        r#"Choose("pay"), Expect(Hud("Obliged.")), Talk([]), Expect(Flags("paid !coin")), Wait(0.2), Use("porter"), Expect(Hud("Go on, then."))"#,
    );
}

#[test]
fn a_saved_dialogue_goes_on_in_its_own_line_after_another_is_put_before_it() {
    let objects = thing("start", "start", (0.0, 0.0), "")
        + &thing("porter", "usable", (1.0, 0.0), r#""says": "extra:porter""#);
    let with = |dialogue| modded(&[MANIFEST, ("dialogue/porter.ron", dialogue)], &objects);
    let mut game = Game::after(&with(PORTER), r#"Use("porter")"#);
    let edited = PORTER.replacen(
        "lines: [",
        r#"lines: [(id: "aside", says: ["Psst.", "Wrong."]),"#,
        1,
    );
    (game.playthrough, _) = Save::of(&mut game.playthrough, "room".as_ref()).resume(&with(&edited));
    holds(&mut game, r#"Choose("next"), Expect(Hud("Toll?"))"#);
}

#[test]
fn a_save_keeps_a_gate_part_open_and_a_timer_part_run() {
    let mut game = game(&[
        thing(
            "lever",
            "lever",
            (1.0, 0.0),
            r#""target": "gate", "seconds": 2"#,
        ),
        thing("gate", "portcullis", (0.0, -9.0), ""),
    ]);
    game.play(r#"Press("use"), Wait(0.7)"#);
    let bytes = Save::of(&mut game.playthrough, "room".as_ref()).bytes();
    let (mut again, _) = Save::read(&bytes, "it")
        .unwrap()
        .resume(game.playthrough.setup());
    for _ in 0..200 {
        let [kept, loaded] = [&mut game.playthrough, &mut again].map(|run| {
            run.step(&[]);
            run.world()
                .objects
                .iter()
                .find(|object| &*object.name == "gate")
                .unwrap()
                .at
        });
        assert_eq!(kept, loaded);
    }
}

#[test]
fn a_shot_holds_the_player_for_its_length_unless_it_is_skipped() {
    let camera = [thing(
        "eye",
        "camera",
        (0.0, 5.0),
        r#""when": "!never", "lasts": 2, "caption": "Behold""#,
    )];
    let mut watched = game(&camera);
    holds(
        &mut watched,
        r#"Wait(0.1), Expect(Hud("Behold")), Hold(["forward"], 1.8)"#,
    );
    assert_at(watched.at(), 0.0, 0.0);
    assert!(watched.play(r#"Hold(["forward"], 0.5)"#).at().z < -1.0);

    let mut skipped = game(&camera);
    skipped.play("Wait(0.1)");
    let idle = sim::Input::idle(skipped.playthrough.world().players[0].input.gaze);
    skipped.playthrough.step(&[sim::Input {
        answer: Some(sim::Answer::Dismiss),
        ..idle
    }]);
    assert_eq!(skipped.playthrough.frame().shot, None);
}

#[test]
fn a_script_that_cannot_get_to_a_thing_says_so_and_ends() {
    let mut game = game(&[
        thing("lever", "lever", (0.0, -9.0), ""),
        wall("block", (0.0, -9.0), (6.0, 4.0, 6.0)),
    ]);
    game.play(r#"Use("lever"), Wait(100)"#);
    assert!(
        game.warnings
            .iter()
            .any(|problem| problem.message.contains("can't use `lever`"))
    );
    assert!(game.playthrough.world().tick.seconds() < 20.0);
}
