//! Tilted solids and steps, for players and crowds alike.

use glam::Vec2;

use crate::herding::*;
use crate::*;

/// 10 m long, and rising northwards through the ground at z = -2.
fn ramp(degrees: f32) -> String {
    let [cos, sin] = glam::Vec2::from_angle(degrees.to_radians()).into();
    let at = [0.0, 4.0 * sin - 0.2 * cos, -2.0 - 4.0 * cos - 0.2 * sin];
    thing(
        "ramp",
        "wall",
        at,
        &format!("size: (4, 0.2, 10), tilt: ({degrees}, 0)"),
    )
}

/// Where a knight and a goat each are after going north for two seconds at 3.2 m/s.
fn after_two_seconds(objects: &str) -> [Vec3; 2] {
    let goat = walked(
        &(put("goat", 0.0, 0.0, 0.0) + objects),
        Vec2::new(0.0, -3.2),
        120,
    );
    [
        Game::after(&field(objects), r#"Hold(["forward"], 2)"#).at(),
        goat,
    ]
}

fn gradient(degrees: f32) -> f32 {
    let way = glam::Vec2::from_angle(degrees.to_radians());
    way.y / way.x
}

#[test]
fn both_walk_up_a_tilted_solid_to_45_degrees_and_neither_climbs_a_steeper_one() {
    for degrees in [10.0f32, 30.0, 44.0] {
        for at in after_two_seconds(&ramp(degrees)) {
            assert_near(at.z, -6.4, 0.02);
            assert_near(at.y, 4.4 * gradient(degrees), 0.03);
        }
    }
    for at in after_two_seconds(&ramp(60.0)) {
        assert!(at.y == 0.0 && at.z > -2.1, "{at}");
    }
}

#[test]
fn roll_lifts_an_objects_right_side_and_a_tilted_copy_of_a_prefab_tilts_its_parts() {
    let floors = |setup: &Setup| {
        let solids = Game::new(setup)
            .playthrough
            .world()
            .collision
            .solids
            .clone();
        [-2.0, 2.0].map(|x| solids.floor_at(Vec3::new(x, 9.0, -9.0)))
    };
    let [west, east] = floors(&field(&thing(
        "slab",
        "wall",
        [0.0, 3.0, -9.0],
        "size: (8, 0.2, 4), tilt: (0, 30)",
    )));
    assert_near(east - west, 4.0 * gradient(30.0), 0.06);

    let text = r#"(format: 1, name: "", mods: { "base": "1" },
        prefabs: { "slab": [(id: "slab", kind: "base:wall", at: (0, 0, 0), size: (8, 0.2, 4), tilt: (0, 10))] },
        objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), (id: "copy", prefab: "slab", at: (0, 3, -9), tilt: (0, 20))])"#;
    let library = valid(|problems| Some(Library::built_in(problems)));
    let copied = floors(&prepare(
        &library,
        &valid(|problems| Room::read(source(text), problems)),
    ));
    assert_near(copied[0], west, 0.001);
    assert_near(copied[1], east, 0.001);
}

#[test]
fn both_climb_stairs_and_neither_steps_up_under_a_ceiling_that_leaves_no_room() {
    let steps = thing("steps", "steps", [0.0, 0.0, -3.0], "")
        + &block("top", [0.0, 0.0, -7.0], [4.0, 2.0, 4.0]);
    for at in after_two_seconds(&steps) {
        assert!(at.distance(Vec3::new(0.0, 2.0, -6.4)) < 0.02, "{at}");
    }
    let low = |ceiling| {
        block("step", [0.0, 0.0, -6.0], [9.0, 0.3, 8.0])
            + &block("roof", [0.0, ceiling, 0.0], [30.0, 1.0, 30.0])
    };
    for at in [
        after_two_seconds(&low(1.9))[0],
        after_two_seconds(&low(1.3))[1],
    ] {
        assert!(at.y == 0.0 && at.z > -2.0, "{at}");
    }
}

#[test]
fn a_bodys_step_says_how_high_a_ledge_it_walks_up() {
    let height = |kind| {
        walked(
            &(put(kind, 0.0, 0.0, 0.0) + &wall("ledge", (0.0, -4.0), (4.0, 0.5, 4.0))),
            Vec2::NEG_Y * 2.0,
            120,
        )
        .y
    };
    assert_eq!(height("goat"), 0.0);
    assert_near(height("ibex"), 0.5, 0.001);
}
