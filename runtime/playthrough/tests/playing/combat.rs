use sim::Outcome;

use crate::*;

const SWING: &str = r#"Press("attack"), Wait(0.7),"#;

#[test]
fn a_swing_cuts_every_creature_within_2_1_metres_and_none_beyond() {
    let around = [
        ("ahead", 0.0, -2.1),
        ("behind", 0.0, 2.09),
        ("aside", -1.48, 1.48),
        ("far", 2.11, 0.0),
        ("corner", 1.5, -1.5),
    ];
    let game = Game::after(
        &field(&around.map(|(id, x, z)| corruption(id, x, z)).concat()),
        SWING,
    );
    let healths = around.map(|(id, ..)| game.health_of(id).unwrap());
    assert_eq!(healths, [2.0, 2.0, 2.0, 3.0, 3.0]);
}

#[test]
fn reach_and_contact_are_measured_over_the_ground_between_bodies_that_are_level() {
    let game = Game::after(
        &field(r#"(id: "high", kind: "base:corruption", at: (1.24, 1.5, 0))"#),
        SWING,
    );
    assert_eq!(game.health_of("high"), Some(2.0));
    assert!(game.life().health.now < 96.0);
}

#[test]
fn the_cut_lands_halfway_through_the_swing() {
    let game = Game::after(&field(&corruption("c", 0.0, -2.0)), SWING);
    assert_eq!(game.toasts(), [(14, "CRIMSON FLESH CUT")]);
}

#[test]
fn reach_is_judged_at_the_cut_and_not_at_the_press() {
    let setup = field(&corruption("c", 0.0, -2.3));
    let game = Game::after(&setup, r#"Press("attack"), Hold(["forward"], 0.3)"#);
    assert_eq!(game.health_of("c"), Some(2.0));
    let setup = field(&corruption("c", 0.0, -2.0));
    let game = Game::after(&setup, r#"Press("attack"), Hold(["back"], 0.3)"#);
    assert_eq!(game.health_of("c"), Some(3.0));
}

#[test]
fn three_cuts_purge_a_corruption_and_score_one() {
    let mut game = Game::new(&field(
        &(corruption("c", 0.0, -2.0) + &corruption("other", 9.0, 9.0)),
    ));
    assert_eq!((game.health_of("c"), game.score()), (Some(3.0), Some(0.0)));
    assert_eq!(game.play(SWING).health_of("c"), Some(2.0));
    assert_eq!(game.play(SWING).health_of("c"), Some(1.0));
    assert_eq!(game.play(SWING).health_of("c"), None);
    assert_eq!(game.play(SWING).score(), Some(1.0));
    let texts: Vec<_> = game.toasts().into_iter().map(|(_, text)| text).collect();
    assert_eq!(
        texts,
        [
            "CRIMSON FLESH CUT",
            "CRIMSON FLESH CUT",
            "CORRUPTION PURGED"
        ]
    );
    assert_eq!(game.playthrough.world().outcome, Outcome::Playing);
}

#[test]
fn two_purged_by_one_swing_score_two() {
    let game = Game::after(
        &field(&(corruption("a", 2.0, 0.0) + &corruption("b", -2.0, 0.0))),
        &SWING.repeat(3),
    );
    assert_eq!(game.score(), Some(2.0));
    assert_eq!(game.playthrough.world().outcome, Outcome::Won);
}

#[test]
fn the_cooldown_is_0_68_seconds_from_the_start_of_the_swing() {
    let setup = field(&corruption("c", 0.0, -2.0));
    // The press itself takes a tick, so the second comes 40 or 41 ticks after the first.
    let second_press_after = |wait| {
        Game::after(
            &setup,
            &format!(r#"Press("attack"), Wait({wait}), {SWING}"#),
        )
    };
    assert_eq!(second_press_after(0.65).health_of("c"), Some(2.0));
    assert_eq!(second_press_after(0.666).health_of("c"), Some(1.0));
}

#[test]
fn holding_attack_swings_once_each_cooldown() {
    let game = Game::after(
        &field(&corruption("c", 0.0, -2.0)),
        r#"Hold(["attack"], 2)"#,
    );
    let ticks: Vec<_> = game.toasts().into_iter().map(|(tick, _)| tick).collect();
    assert_eq!(ticks, [14, 14 + 41, 14 + 82]);
}

#[test]
fn a_swing_lasts_0_46_seconds_and_no_dodge_starts_before_its_end() {
    let dodge_after = |wait| {
        Game::after(
            &field(""),
            &format!(r#"Press("attack"), Wait({wait}), Press("dodge"), Wait(1)"#),
        )
    };
    assert_at(dodge_after(0.43).at(), 0.0, 0.0);
    assert_at(dodge_after(0.45).at(), 0.0, -1.65);
}

#[test]
fn a_swing_turns_the_knight_to_face_where_the_camera_does() {
    let mut game = Game::after(&field(""), "Face(120), Wait(0.5)");
    assert_near(game.knight().yaw, 0.0, 0.001);
    assert_near(game.play(r#"Press("attack")"#).knight().yaw, 120.0, 0.001);
}

#[test]
fn contact_within_1_25_metres_drains_seven_a_second() {
    let health_after = |distance| {
        Game::after(&field(&corruption("c", distance, 0.0)), "Wait(2)")
            .life()
            .health
            .now
    };
    assert_near(health_after(1.24), 86.0, 0.01);
    assert_near(health_after(1.25), 86.0, 0.01);
    assert_eq!(health_after(1.26), 100.0);
}

#[test]
fn a_corruption_drains_from_as_far_as_its_reach_says() {
    let far = r#"(id: "far", kind: "base:corruption", at: (40, 0, 0), props: { "reach": 41 })"#;
    assert_near(
        Game::after(&field(far), "Wait(2)").life().health.now,
        86.0,
        0.01,
    );
}

#[test]
fn each_corruption_in_range_drains() {
    let game = Game::after(
        &field(&(corruption("a", 1.0, 0.0) + &corruption("b", 0.0, 1.0))),
        "Wait(2)",
    );
    assert_near(game.life().health.now, 72.0, 0.01);
}

#[test]
fn a_purged_corruption_drains_no_more_and_vitality_does_not_come_back() {
    let mut game = Game::after(
        &field(&corruption("c", 1.0, 0.0)),
        r#"Hold(["attack"], 1.7)"#,
    );
    let left = game.life().health.now;
    assert_near(left, 100.0 - 7.0 * 96.0 * TICK, 7.0 * TICK + 0.01);
    assert_eq!(game.play("Wait(3)").life().health.now, left);
}

#[test]
fn at_zero_vitality_the_knight_is_back_at_the_start_whole_and_the_cuts_stay() {
    let mut game = Game::after(
        &first_room(),
        &format!("WalkTo(-3.6, -0.1), {SWING} WalkTo(-3.6, -0.27)"),
    );
    let arrived = game.playthrough.world().tick.0;
    game.play("Wait(14.2)");
    assert!(game.life().health.now < 1.0);
    game.play("Wait(0.2)");
    assert_at(game.at(), 0.0, 3.5);
    assert_eq!((game.life().health.now, game.knight().yaw), (100.0, 0.0));
    assert_eq!(game.health_of("left"), Some(2.0));
    let [_, (tick, "THE FALL CLAIMED YOU")] = game.toasts()[..] else {
        panic!("{:?}", game.toasts())
    };
    assert_near((tick - arrived) as f32 * TICK, 100.0 / 7.0, 2.0 * TICK);
    assert_eq!(game.playthrough.world().outcome, Outcome::Playing);
}

#[test]
fn a_room_and_a_patch_each_override_a_default_and_the_room_comes_last() {
    let tough = [
        (
            "mod.ron",
            r#"(id: "tough", name: "Tough", version: "1.2.0", api: "1.0", depends: { "base": "1" })"#,
        ),
        (
            "patches.ron",
            r#"[(kind: "base:corruption", props: { "health": 5, "drain": 10 })]"#,
        ),
    ];
    let objects = r#"(id: "start", kind: "base:start", at: (0, 0, 0)),
        (id: "patched", kind: "base:corruption", at: (1, 0, 0)),
        (id: "own", kind: "base:corruption", at: (9, 0, 0), props: { "health": 8 })"#;
    let game = Game::after(&modded(&tough, objects), "Wait(1)");
    assert_eq!(
        (game.health_of("patched"), game.health_of("own")),
        (Some(5.0), Some(8.0))
    );
    assert_near(game.life().health.now, 90.0, 0.01);
}
