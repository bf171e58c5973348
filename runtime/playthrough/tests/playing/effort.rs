use crate::*;

fn effort_after(steps: &str) -> f32 {
    Game::after(&field(""), steps).life().effort.now
}

/// Effort comes back in the very tick that it is spent.
const ONE_TICK_BACK: f32 = 8.0 * TICK;

#[test]
fn a_swing_costs_twelve_effort() {
    assert_near(
        effort_after(r#"Press("attack")"#),
        88.0 + ONE_TICK_BACK,
        0.001,
    );
}

#[test]
fn a_dodge_costs_eighteen_effort() {
    assert_near(
        effort_after(r#"Press("dodge")"#),
        82.0 + ONE_TICK_BACK,
        0.001,
    );
}

#[test]
fn effort_comes_back_at_eight_a_second_even_mid_move_or_at_a_run() {
    assert_near(
        effort_after(r#"Press("dodge"), Wait(0.1)"#),
        82.8 + ONE_TICK_BACK,
        0.001,
    );
    assert_near(
        effort_after(r#"Press("dodge"), Hold(["forward", "run"], 2)"#),
        98.0 + ONE_TICK_BACK,
        0.002,
    );
}

#[test]
fn effort_stops_at_a_hundred() {
    assert_eq!(effort_after(r#"Press("attack"), Wait(5)"#), 100.0);
}

#[test]
fn a_move_that_cannot_be_paid_for_does_not_start() {
    let mut game = Game::after(
        &field(&corruption("c", 2.0, -9.9)),
        &r#"Press("dodge"), Wait(0.22),"#.repeat(6),
    );
    // Six dodges cost 108, and their 1.5 seconds gave back 12.
    assert_near(game.life().effort.now, 4.0, 0.01);
    game.play(r#"Press("dodge"), Wait(0.3), Press("attack"), Wait(0.5)"#);
    assert_at(game.at(), 0.0, -9.9);
    assert_eq!(game.health_of("c"), Some(3.0));
    assert_near(game.life().effort.now, 4.0 + 50.0 * ONE_TICK_BACK, 0.01);
    assert_eq!(
        game.play(r#"Wait(0.2), Press("attack"), Wait(0.5)"#)
            .health_of("c"),
        Some(2.0)
    );
}
