//! Terrain, steps and water.

use proptest::prelude::*;

use crate::*;

/// From z = -2 to z = -22, in rows 4 m apart, from north to south.
fn hill(rows: [f32; 6]) -> String {
    let heights = rows.map(|metres| format!("{metres} {metres}")).join("; ");
    format!(
        r#"(id: "hill", kind: "base:terrain", at: (0, 0, -12), size: (200, 1, 20), props: {{ "heights": "{heights}" }}),"#
    )
}

fn lake(deep: f32, props: &str) -> String {
    format!(
        r#"(id: "lake", kind: "base:water", at: (0, 0, 0), size: (200, {deep}, 200), props: {{ {props} }}),"#
    )
}

#[test]
fn a_slope_of_45_degrees_is_climbed_and_a_steeper_one_is_not() {
    let north = r#"Hold(["forward"], 4)"#;
    let gentle = Game::after(&field(&hill([4.0, 4.0, 4.0, 4.0, 4.0, 0.0])), north);
    assert_near(gentle.at().y, 4.0, 0.01);
    assert_near(gentle.at().z, -12.8, 0.05);
    let steep = Game::after(&field(&hill([5.0, 5.0, 5.0, 5.0, 5.0, 0.0])), north);
    assert!(
        steep.at().y < 0.05 && steep.at().z > -2.05,
        "{}",
        steep.at()
    );
}

#[test]
fn a_plate_on_a_slope_notices_one_who_stands_on_its_uphill_side() {
    let plate = r#"(id: "plate", kind: "base:plate", at: (0, 2, -6))"#;
    let mut game = Game::new(&field(&(hill([10.0, 8.0, 6.0, 4.0, 2.0, 0.0]) + plate)));
    stories::holds(
        &mut game,
        r#"WalkTo(0, -6.6), Expect(On("plate")), WalkTo(0, -7.2), Expect(Off("plate"))"#,
    );
    assert_near(game.at().y, 2.6, 0.05);
}

#[test]
fn steps_are_climbed_to_their_top() {
    let steps = r#"(id: "steps", kind: "base:steps", at: (0, 0, -3))"#;
    assert_near(
        Game::after(&field(steps), "WalkTo(0, -4.8)").at().y,
        2.0,
        0.01,
    );
}

#[test]
fn wading_slows_by_depth_and_deep_water_is_swum_with_the_head_out() {
    let covered = |deep| {
        let mut game = Game::after(&field(&lake(deep, "")), "Wait(2)");
        let at = game.play(r#"Hold(["forward"], 1)"#).at();
        (-at.z, at.y)
    };
    assert_near(covered(0.05).0, 3.2, 0.01);
    let (knee, waist) = (covered(0.5), covered(1.0));
    assert!(
        3.0 > knee.0 && knee.0 > waist.0 && waist.0 > 3.2 * 0.45,
        "{knee:?} {waist:?}"
    );
    let (metres, foot) = covered(4.0);
    assert_near(metres, 2.0, 0.01);
    let height = Game::new(&field(""))
        .knight()
        .kind
        .body
        .as_ref()
        .unwrap()
        .height
        .0;
    assert_near(foot, 4.0 - 0.7 * height, 0.01);
}

#[test]
fn a_current_carries_a_swimmer_at_its_speed_and_hardly_moves_a_paddler() {
    let drift = |deep| {
        let mut game = Game::after(&field(&lake(deep, r#""current": 1.5"#)), "Wait(2)");
        let before = game.at().z;
        before - game.play("Wait(2)").at().z
    };
    assert_near(drift(4.0), 3.0, 0.01);
    assert!(drift(0.2) < 0.05);
}

#[test]
fn water_that_is_switched_on_lifts_a_swimmer_and_one_afloat_makes_no_move() {
    let rising = lake(0.1, r#""rise": 4, "takes": 4, "when": "!never""#);
    let mut game = Game::after(&field(&(rising + &corruption("foe", 0.0, -1.5))), "Wait(2)");
    let halfway = game.at().y;
    assert_near(game.play("Wait(3)").at().y - halfway, 2.0, 0.1);
    game.play(r#"Press("dodge"), Wait(0.3)"#);
    assert_near(game.at().z, 0.0, 0.001);
}

#[test]
fn a_swimmer_climbs_a_low_bank_but_not_a_high_one() {
    let reached = |bank| {
        let objects = lake(3.0, "") + &wall("bank", (0.0, -8.0), (40.0, bank, 10.0));
        Game::after(&field(&objects), r#"Wait(2), Hold(["forward"], 4)"#)
            .at()
            .y
    };
    assert_near(reached(3.4), 3.4, 0.01);
    assert!(reached(3.8) < 2.0);
}

#[test]
fn a_script_finds_the_one_ramp_up_a_cliff() {
    let rows = "4 4 4 4 4; 4 4 4 4 4; 0 0 0 2 2; 0 0 0 0 0";
    let objects = format!(
        r#"(id: "land", kind: "base:terrain", at: (0, 0, -6.5), size: (24, 1, 9), props: {{ "heights": "{rows}" }}),
        (id: "top", kind: "base:rune", at: (-9, 4, -10))"#
    );
    let game = Game::after(&field(&objects), r#"GoTo("top", 0.5)"#);
    assert_eq!(game.warnings.iter().len(), 0);
    assert_near(game.at().y, 4.0, 0.01);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_walk_over_any_land_ends_under_it(rows in prop::array::uniform6(0.0f32..9.0), yaws in prop::collection::vec(-120..120, 4)) {
        let mut game = Game::new(&field(&hill(rows)));
        for yaw in yaws {
            let at = game.play(&format!(r#"Face({yaw}), Hold(["forward", "run"], 1.5), Press("dodge")"#)).at();
            prop_assert!(at.y >= game.playthrough.world().collision.solids.ground(sim::level(at)).height - 0.001);
        }
    }
}
