//! Tilting, mirroring, aligning, arraying, and snapping to other objects.

use crate::building::room_with;
use crate::*;

const BLOCKS: &str = r#"(id: "a", kind: "base:block", at: (-6, 0, -4)),
    (id: "b", kind: "base:block", at: (-3, 0, -1), size: (1, 1, 1)),
    (id: "c", kind: "base:ramp", at: (6, 0, 3), yaw: 90, tilt: (0, 10), size: (2, 1, 4)),"#;

fn all_three(objects: &str) -> Builder {
    let mut builder = room_with(objects);
    builder.click("Select a");
    for other in ["Select b", "Select c"] {
        builder.click_with(CTRL, other);
    }
    builder
}

#[test]
fn the_gizmos_rings_pitch_and_roll() {
    let mut builder = room_with(r#"(id: "it", kind: "base:block", at: (0, 0, -4)),"#);
    builder.menu(&["Select it", "Rotate"]);
    let foot = vec3(0.0, 0.0, -4.0);
    let radius = 72.0 * 0.72 * builder.editor().lens().metres_per_point(foot);
    let on_ring =
        |degrees: f32| foot + glam::Quat::from_rotation_z(degrees.to_radians()) * Vec3::X * radius;
    builder.is_one_step("Tilt it", |builder| {
        builder.drag(on_ring(35.0), on_ring(66.0))
    });
    builder.has("at: (0, 0, -4), tilt: (0, 30))");
    builder.press(CTRL, Key::Z);

    // This ring is seen edge on. A quarter of a radian is a quarter of its radius.
    let near_side = builder.point(foot) + egui::vec2(0.0, -15.0);
    builder.drag_with(
        PointerButton::Primary,
        Modifiers::NONE,
        near_side,
        near_side + egui::vec2(0.0, 13.0),
    );
    builder.has("at: (0, 0, -4), tilt: (15, 0))");
}

#[test]
fn mirroring_swaps_places_and_facings_and_twice_is_none() {
    let mut builder = all_three(&BLOCKS.replace(", tilt: (0, 10)", ""));
    let before = builder.text();
    // They span x = -7 to 8.
    builder.is_one_step("Mirror west to east", |builder| builder.key(Key::M));
    builder.has("at: (7, 0, -4)),");
    builder.has("at: (-5, 0, 3), yaw: -90,");
    builder.key(Key::M);
    assert_eq!(builder.text(), before);

    let mut builder = all_three(BLOCKS);
    builder.menu(&["Arrange", "Mirror north to south"]);
    builder.has("yaw: 90, tilt: (0, -10),");
}

#[test]
fn sides_are_aligned_and_middles_distributed() {
    let mut builder = all_three(&BLOCKS.replace(", tilt: (0, 10)", ""));
    builder.is_one_step("Align north sides", |builder| {
        builder.menu(&["Arrange", "Align north sides"])
    });
    builder.click_with(CTRL, "Select a");
    builder.is_one_step("Distribute west to east", |builder| {
        builder.menu(&["Arrange", "Distribute west to east"])
    });
    for line in [
        "at: (-6, 0, -4)),",
        "at: (0, 0, -4.5), size: (1, 1, 1)),",
        "at: (6, 0, -4), yaw: 90,",
    ] {
        builder.has(line);
    }
}

#[test]
fn an_array_stands_side_by_side_and_duplicate_repeats_its_last_offset() {
    let mut builder = room_with(BLOCKS);
    builder.click("Select a");
    builder.is_one_step("Array a", |builder| {
        builder.menu(&["Arrange", "Array…"]);
        builder.enter("Set how many in all", "3");
        builder.enter("Set step up", "0.5");
        builder.click("Make the copies");
    });
    builder.has(r#"(id: "a-3", kind: "base:block", at: (-2, 1, -4)),"#);

    builder.click("Select b");
    builder.press(CTRL, Key::D);
    for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowUp, Key::ArrowUp] {
        builder.key(key);
    }
    builder.press(CTRL, Key::D);
    builder.press(CTRL, Key::D);
    builder.has(r#"(id: "b-4", kind: "base:block", at: (3, 0, -1), size: (1, 1, 1)),"#);
}

#[test]
fn solids_snap_to_their_neighbours_faces_and_corners_when_moved_stretched_or_placed() {
    let mut builder = room_with(
        r#"(id: "odd", kind: "base:block", at: (-4.07, 0, -3.13), size: (2.2, 1, 2)),
        (id: "it", kind: "base:block", at: (4, 0, -3), size: (2, 1, 2)),"#,
    );
    builder.drag(vec3(4.6, 1.0, -3.0), vec3(-1.2, 1.0, -3.0));
    builder.has("at: (-1.97, 0, -3.13), size: (2, 1, 2)),");
    builder.press(CTRL, Key::Z);

    builder.click("Scale");
    builder.drag(vec3(3.0, 0.5, -3.0), vec3(-2.85, 0.5, -3.0));
    builder.has("size: (7.97, 1, 2)),");
    builder.press(CTRL, Key::Z);

    builder.click("Place Block");
    builder.click_at(vec3(-4.1, 0.0, -1.0));
    builder.has(r#"(id: "block", kind: "base:block", at: (-4.17, 0, -1.13)),"#);

    builder.key(Key::Escape);
    builder.menu(&["Move"]);
    builder.key(Key::V);
    builder.drag(vec3(4.6, 1.0, -3.0), vec3(-1.2, 1.0, -3.0));
    builder.has("at: (-2, 0, -3), size: (2, 1, 2)),");
}
