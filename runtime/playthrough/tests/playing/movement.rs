use sim::Input;

use crate::*;

fn end_of(steps: &str) -> Vec3 {
    Game::after(&field(""), steps).at()
}

#[test]
fn walking_is_relative_to_the_camera() {
    assert_at(end_of(r#"Hold(["forward"], 1)"#), 0.0, -3.2);
    assert_at(end_of(r#"Hold(["right"], 1)"#), 3.2, 0.0);
    assert_at(end_of(r#"Face(90), Hold(["forward"], 1)"#), -3.2, 0.0);
    assert_at(end_of(r#"Face(90), Hold(["left"], 1)"#), 0.0, 3.2);
    assert_at(end_of(r#"Face(-90), Hold(["back"], 1)"#), -3.2, 0.0);
}

#[test]
fn running_is_faster_and_a_diagonal_is_not() {
    assert_at(end_of(r#"Hold(["forward", "run"], 1)"#), 0.0, -5.4);
    assert_near(
        end_of(r#"Hold(["forward", "left"], 1)"#).length(),
        3.2,
        0.002,
    );
    assert_at(end_of(r#"Hold(["forward", "back", "run"], 1)"#), 0.0, 0.0);
}

#[test]
fn a_dodge_covers_0_22_seconds_at_7_5_metres_a_second() {
    assert_at(end_of(r#"Press("dodge"), Wait(0.08)"#), 0.0, -0.75);
    assert_at(end_of(r#"Press("dodge"), Wait(0.21)"#), 0.0, -1.65);
    assert_at(end_of(r#"Hold(["dodge"], 2)"#), 0.0, -1.65);
}

#[test]
fn a_dodge_goes_where_the_camera_faced_level_whatever_else_is_held() {
    assert_at(
        end_of(r#"Face(90), Tilt(60), Press("dodge"), Wait(1)"#),
        -1.65,
        0.0,
    );
    assert_at(
        end_of(r#"Face(180), Hold(["dodge", "left", "back"], 0.22)"#),
        0.0,
        1.65,
    );
    assert_at(end_of(r#"Press("dodge"), Face(90), Wait(1)"#), 0.0, -1.65);
}

#[test]
fn no_action_or_mix_of_actions_leaves_the_ground() {
    let mut game = Game::new(&field(""));
    let actions = game.playthrough.world().catalogue.actions().len();
    assert_eq!(game.playthrough.world().catalogue.action("jump"), None);
    for mix in (0..1 << actions).map(sim::Actions) {
        for _ in 0..30 {
            game.playthrough.step(&[Input {
                held: mix,
                pressed: mix,
                ..Input::default()
            }]);
            assert_eq!(game.at().y, 0.0);
        }
    }
}

#[test]
fn a_wall_stops_the_knight_and_a_slanting_walk_slides_along_it() {
    let setup = field(&wall("w", (0.0, -2.5), (40.0, 3.0, 1.0)));
    assert_near(
        Game::after(&setup, r#"Hold(["forward"], 2)"#).at().z,
        -2.0 + 0.35,
        0.03,
    );
    let slid = Game::after(&setup, r#"Face(-45), Hold(["forward"], 3)"#).at();
    assert_near(slid.x, 3.2 * 3.0 * 0.5f32.sqrt(), 0.1);
}

#[test]
fn a_dodge_does_not_pass_through_even_the_thinnest_wall() {
    let game = Game::after(
        &field(&wall("w", (0.0, -0.8), (9.0, 3.0, 0.001))),
        r#"Press("dodge"), Wait(1)"#,
    );
    assert_near(game.at().z, -0.8 + 0.35, 0.03);
}

#[test]
fn walk_to_arrives_without_turning_the_camera() {
    let mut game = Game::after(&field(""), "Face(90), WalkTo(3, -4)");
    assert!(game.at().distance(Vec3::new(3.0, 0.0, -4.0)) < 0.02);
    assert_near(
        game.playthrough.world().tick.0 as f32 * TICK,
        5.0 / 3.2,
        2.0 * TICK,
    );
    assert_near(
        game.play(r#"Press("dodge"), Wait(1)"#).at().x,
        3.0 - 1.65,
        0.02,
    );
    assert_eq!(game.warnings.iter().len(), 0);
}

#[test]
fn a_blocked_walk_gives_up_after_a_second_with_a_warning_and_the_script_goes_on() {
    let game = Game::after(
        &field(&wall("w", (0.0, -0.87), (9.0, 3.0, 1.0))),
        r#"WalkTo(0, -5), Press("attack")"#,
    );
    assert_near(game.playthrough.world().tick.0 as f32, 61.0, 1.0);
    assert!(game.life().effort.now < 100.0);
    let [warning] = game.warnings.iter().as_slice() else {
        panic!("{:?}", game.warnings)
    };
    assert!(warning.message.contains("blocked"));
    assert_eq!(warning.position(), Some(("test.ron", 1, 2)));
}

#[test]
fn an_input_that_is_not_a_number_moves_nothing() {
    let mut game = Game::new(&field(""));
    let gaze = sim::Gaze {
        yaw: f32::NAN,
        pitch: f32::INFINITY,
    };
    game.playthrough.step(&[Input {
        gaze,
        stick: glam::Vec2::NAN,
        ..Input::default()
    }]);
    assert_at(game.at(), 0.0, 0.0);
}
