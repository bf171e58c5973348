use crate::*;

fn starting_at(height: f32, objects: &str) -> Setup {
    modded(
        &[],
        &format!(r#"(id: "start", kind: "base:start", at: (0, {height}, 0)), {objects}"#),
    )
}

#[test]
fn a_floor_of_any_size_carries_the_knight_level_and_at_full_speed_every_way() {
    for side in [22.0, 60.0, 1000.0] {
        let setup = starting_at(0.5, &wall("deck", (0.0, 0.0), (side, 0.5, side)));
        for yaw in (0..360).step_by(15) {
            let at = Game::after(&setup, &format!(r#"Face({yaw}), Hold(["forward"], 3)"#)).at();
            assert_near(at.with_y(0.0).length(), 9.6, 0.01);
            assert_near(at.y, 0.5, 0.001);
        }
    }
}

#[test]
fn a_wall_of_any_length_is_slid_along_at_any_slant_and_never_entered() {
    for length in [30.0, 200.0, 2000.0] {
        let setup = field(&wall("w", (0.0, -0.9), (length, 3.0, 1.0)));
        for slant in [-80, -60, -45, -20, -5, 5, 20, 45, 60, 80] {
            let at = Game::after(&setup, &format!(r#"Face({slant}), Hold(["forward"], 3)"#)).at();
            // Sweeps against the longest round badly enough to cost a few percent of the way.
            assert_near(
                at.x,
                9.6 * sim::heading(slant as f32).x,
                0.2f32.max(length * 2e-4),
            );
            assert_near(at.z, -0.4 + 0.35, 0.04);
        }
    }
}

#[test]
fn a_ledge_of_0_3_metres_is_walked_over_at_any_slant_and_one_of_0_4_is_not() {
    for slant in [0, 30, 60, 75] {
        let across = |height| {
            let setup = field(&wall("w", (0.0, -2.0), (90.0, height, 2.0)));
            Game::after(&setup, &format!(r#"Face({slant}), Hold(["forward"], 6)"#)).at()
        };
        let end = sim::heading(slant as f32) * 19.2;
        assert_at(across(0.3), end.x, end.y);
        assert!(across(0.4).z > -1.0 && across(0.4).y == 0.0);
    }
}

#[test]
fn a_slope_of_45_degrees_is_walked_up_and_down_and_one_of_60_is_not() {
    let hill = |degrees: u8| {
        let ramp =
            format!(r#"(name: "", solids: [(shape: Box(9, 0.002, 20), turn: ({degrees}, 0, 0))])"#);
        let files = [
            (
                "mod.ron",
                r#"(id: "hill", name: "", version: "1.0.0", api: "1.0")"#,
            ),
            ("kinds/ramp.ron", &ramp),
        ];
        modded(
            &files,
            r#"(id: "start", kind: "base:start", at: (0, 0, 0)), (id: "ramp", kind: "hill:ramp", at: (0, 0, -2))"#,
        )
    };
    let mut game = Game::after(&hill(45), "WalkTo(0, -6)");
    assert_near(game.at().y, 4.0, 0.02);
    assert_near(game.play("WalkTo(0, -3)").at().y, 1.0, 0.02);
    let stopped = Game::after(&hill(60), r#"Hold(["forward", "run"], 3)"#).at();
    assert!(stopped.y == 0.0 && stopped.z > -2.2, "{stopped}");
}

#[test]
fn the_knight_falls_from_an_edge_and_lands_clear_of_it() {
    let mut game = Game::after(
        &starting_at(3.0, &wall("tower", (0.0, 0.0), (2.0, 3.0, 2.0))),
        "WalkTo(1.5, 0)",
    );
    assert!(game.at().y > 2.5);
    assert_near(game.play("Wait(0.7)").at().y, 0.0, 0.0);
    assert_near(game.at().x, 1.5, 0.02);
}

#[test]
fn a_crack_too_narrow_to_drop_into_cannot_trap_the_knight() {
    for crack in [0.1, 0.4, 0.7] {
        let sides = wall("a", (-2.0 - crack / 2.0, 0.0), (4.0, 2.0, 4.0))
            + &wall("b", (2.0 + crack / 2.0, 0.0), (4.0, 2.0, 4.0));
        let at = Game::after(&starting_at(2.0, &sides), "Wait(1), WalkTo(2, 0)").at();
        assert!(at.distance(Vec3::new(2.0, 2.0, 0.0)) < 0.02, "{at}");
    }
}

#[test]
fn a_start_below_the_ground_is_on_it() {
    assert_at(Game::new(&starting_at(-2.0, "")).at(), 0.0, 0.0);
}
