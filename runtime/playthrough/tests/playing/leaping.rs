//! Leaps, gravity and air control, which a patch gives the knight.

use crate::*;

/// The knight gets `body` and the move `jump`, which has `leap`.
fn leaper(body: &str, leap: &str, objects: &str) -> Game {
    let patches = format!(
        r#"[
            (action: "jump", keys: ["F"]),
            (kind: "base:knight", player: (controls: {{ "jump": Move("jump") }}), body: (
                {body} moves: {{ "jump": (seconds: 0.05, footwork: 1, leap: ({leap})) }},
            )),
        ]"#
    );
    let manifest =
        r#"(id: "extra", name: "", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#;
    Game::new(&modded(
        &[("mod.ron", manifest), ("patches.ron", &patches)],
        &format!(r#"(id: "start", kind: "base:start", at: (0, 0, 0)), {objects}"#),
    ))
}

/// Jumps in each of `presses`' ticks, and gives the greatest height in three seconds.
fn highest(mut game: Game, presses: &[u32]) -> f32 {
    let heights = (0..180).map(|tick| {
        let step = match presses.contains(&tick) {
            true => r#"Press("jump")"#,
            false => "Wait(0.0166)",
        };
        game.play(step).at().y
    });
    let highest = heights.fold(0.0, f32::max);
    assert_near(game.at().y, 0.0, 0.001);
    highest
}

#[test]
fn a_leap_rises_by_its_speed_squared_over_twice_the_gravity() {
    assert_near(highest(leaper("", "up: 8", ""), &[0]), 1.6, 0.08);
    assert_near(highest(leaper("gravity: 8,", "up: 8", ""), &[0]), 4.0, 0.08);
}

#[test]
fn a_body_leaps_in_the_air_only_as_often_as_its_move_says() {
    let presses = [0, 24, 48];
    assert_near(highest(leaper("", "up: 8", ""), &presses[..2]), 1.6, 0.08);
    assert_near(
        highest(leaper("", "up: 8, in_air: 1", ""), &presses),
        3.2,
        0.16,
    );
}

#[test]
fn a_ceiling_stops_a_leap() {
    let roof = block("roof", [0.0, 2.5, 0.0], [6.0, 0.2, 6.0]);
    let game = leaper("", "up: 12", &roof);
    let height = game.knight().kind.body.as_ref().unwrap().height.0;
    assert_near(highest(game, &[0]), 2.5 - height, 0.05);
}

#[test]
fn a_leap_lands_on_what_is_too_high_to_walk_up() {
    let ledge = block("ledge", [0.0, 0.0, -6.0], [6.0, 1.2, 8.0]);
    let mut game = leaper("", "up: 8", &ledge);
    assert_near(game.play(r#"Hold(["forward"], 1)"#).at().y, 0.0, 0.001);
    game.play(r#"Press("jump"), Hold(["forward"], 1)"#);
    assert_near(game.at().y, 1.2, 0.01);
}

#[test]
fn with_no_air_control_a_body_keeps_the_way_that_it_left_the_ground() {
    let steps = r#"Press("jump"), Wait(0.1), Hold(["forward"], 0.5)"#;
    assert_near(leaper("", "up: 8", "").play(steps).at().z, -1.6, 0.06);
    assert_near(
        leaper("air_control: 0,", "up: 8", "").play(steps).at().z,
        0.0,
        0.001,
    );
}

#[test]
fn a_leap_ahead_goes_the_way_that_the_body_faces() {
    // It is in the air for 0.8 s, and then friction takes 0.2 s and 0.4 m to stop it.
    let mut game = leaper("", "up: 8, ahead: 4", "");
    assert_near(game.play(r#"Press("jump"), Wait(2)"#).at().z, -3.6, 0.15);
}

#[test]
fn no_key_lifts_the_first_rooms_knight() {
    let mut game = Game::new(&first_room());
    let catalogue = game.playthrough.world().catalogue.clone();
    for action in catalogue.actions() {
        game.play(&format!(r#"Press("{}")"#, action.id));
        for _ in 0..60 {
            assert_eq!(game.play("Wait(0.0166)").at().y, 0.0, "{}", action.id);
        }
    }
}
