//! The building tools' plans, on rooms of many shapes.

use authoring::{Opening, Plan, Shell};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::*;

fn build(bench: &mut Workbench, plan: impl FnOnce(&Workbench) -> Result<Plan, Problem>) {
    let plan = plan(bench).unwrap();
    bench.step(|draft| draft.build(&plan));
}

fn empty() -> Workbench {
    open(
        r#"(format: 1, name: "", mods: { "base": "1" }, objects: [(id: "start", kind: "base:start", at: (0, 0, 0))])"#,
    )
}

fn room(bench: &mut Workbench, centre: Vec3, half: Vec3) {
    build(bench, |bench| {
        bench.plan_room(centre - half, centre + half, Shell::default())
    });
}

/// Walls never overlap walls, nor floors floors: their faces would flicker.
#[track_caller]
fn assert_no_overlaps(bench: &Workbench) {
    let boxes = bench
        .scene()
        .things()
        .filter(|thing| thing.role().is_some())
        .map(|thing| {
            let corners = thing.corners();
            (
                thing.role() == Some(content::Role::Floor),
                corners[0].min(corners[7]),
                corners[0].max(corners[7]),
                bench.document().name(thing.target),
            )
        });
    let boxes: Vec<_> = boxes.collect();
    for (place, one) in boxes.iter().enumerate() {
        for other in boxes[..place].iter().filter(|other| other.0 == one.0) {
            assert!(
                (one.2.min(other.2) - one.1.max(other.1)).min_element() < 0.01,
                "{} and {} in\n{}",
                one.3,
                other.3,
                bench.text()
            );
        }
    }
}

/// Whether `check` finds a way from the start to an exit there.
fn reaches(bench: &mut Workbench, at: Vec3) -> bool {
    bench.step(|draft| draft.place(&sketch("base:exit", at)));
    let is_sound = bench.findings().is_empty();
    bench.undo();
    is_sound
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_corridor_joins_any_two_rooms_with_no_overlap_and_no_way_out(far in 16..26i32, aside in -24..24i32, quarters in 0..4i32) {
        let there = (glam::Quat::from_rotation_y(quarters as f32 * std::f32::consts::FRAC_PI_2) * vec3(far as f32, 0.0, aside as f32)).round();
        let mut bench = empty();
        for centre in [Vec3::ZERO, there] {
            room(&mut bench, centre, vec3(6.0, 0.0, 6.0));
        }
        prop_assert!(!reaches(&mut bench, there.with_y(0.25)));
        let before = bench.text();
        match bench.plan_corridor(Vec3::ZERO, there, Shell::default()) {
            Ok(plan) => _ = bench.step(|draft| draft.build(&plan)),
            // Corner to corner, no wall of one faces enough of the other's, and there is no room to turn.
            Err(_) => {
                prop_assert!((8..11).contains(&aside.abs()));
                return Ok(());
            }
        }
        assert_no_overlaps(&bench);
        prop_assert!(reaches(&mut bench, there.with_y(0.25)), "{}", bench.text());
        prop_assert!(!reaches(&mut bench, -there), "{}", bench.text());
        bench.undo();
        prop_assert_eq!(bench.text(), before);
    }
}

#[test]
fn rooms_side_by_side_share_a_wall_and_one_doorway_joins_them() {
    let mut bench = empty();
    room(&mut bench, Vec3::ZERO, vec3(5.0, 0.0, 5.0));
    room(&mut bench, vec3(9.0, 0.0, 2.0), vec3(4.0, 0.0, 6.0));
    assert_eq!(bench.at("start"), vec3(0.0, 0.25, 0.0));
    assert!(!reaches(&mut bench, vec3(9.0, 0.25, 2.0)));
    build(&mut bench, |bench| {
        bench.plan_opening(Opening::Doorway, (Vec3::Y, Vec3::X), f32::round)
    });
    assert_no_overlaps(&bench);
    assert!(
        reaches(&mut bench, vec3(9.0, 0.25, 2.0)) && !reaches(&mut bench, vec3(30.0, 0.0, 0.0))
    );
}

#[test]
fn stairs_lead_up_whether_they_or_the_upper_floor_come_first() {
    let (half, [foot, top]) = (
        vec3(8.0, 0.0, 8.0),
        [vec3(4.0, 0.25, 4.0), vec3(4.0, 4.25, -3.0)],
    );
    for stairs_first in [true, false] {
        let mut bench = empty();
        room(&mut bench, Vec3::ZERO, half);
        for is_stairs in [stairs_first, !stairs_first] {
            match is_stairs {
                true => build(&mut bench, |bench| {
                    bench.plan_stairs((foot, top), (false, 3.0), f32::round)
                }),
                false => room(&mut bench, Vec3::Y * 4.0, half),
            }
        }
        assert_no_overlaps(&bench);
        assert_eq!(bench.scene().storeys(), [4.0]);
        assert!(
            reaches(&mut bench, vec3(-4.0, 4.25, 0.0)),
            "{}",
            bench.text()
        );
    }
}

#[test]
fn a_slanting_tall_wall_is_cut_along_itself_and_keeps_its_line_and_its_comment() {
    let mut bench = room_with(
        r#"        (id: "slant", kind: "base:wall", at: (0, 0, 0), yaw: 30, size: (12, 7, 1), props: { "material": "brick" }), // kept"#,
    );
    build(&mut bench, |bench| {
        bench.plan_opening(
            Opening::Doorway,
            (vec3(0.0, 1.0, 9.0), Vec3::NEG_Z),
            f32::round,
        )
    });
    let text = bench.text();
    // 4 m to either side of its middle, along a line 30° north of east.
    assert!(text.contains(r#"(id: "slant", kind: "base:wall", at: (-3.464, 0, 2), yaw: 30, size: (4, 7, 1), props: { "material": "brick" }), // kept"#), "{text}");
    assert_eq!(
        [bench.at("slant-2"), bench.at("slant-3")],
        [vec3(3.464, 0.0, -2.0), vec3(0.0, 4.0, 0.0)]
    );
    assert_eq!(
        bench.prop("doorway", "material"),
        Value::Text("brick".into())
    );
}

#[test]
fn each_id_in_a_list_follows_a_rename_and_a_paste() {
    let mut bench = room_with(
        r#"(id: "lever", kind: "base:lever", at: (0, 0, 0), props: { "target": ["a", "b"] }),
        (id: "a", kind: "base:relay", at: (1, 0, 0)), (id: "b", kind: "base:relay", at: (2, 0, 0)),"#,
    );
    let [lever, a, b] = ["lever", "a", "b"].map(|name| bench.find(name));
    bench.step(|draft| draft.rename(b, "gate"));
    bench.step(|draft| draft.duplicate(&[lever, a], Vec3::Z));
    assert_eq!(bench.prop("lever", "target").object_ids(), ["a", "gate"]);
    assert_eq!(
        bench.prop("lever-2", "target").object_ids(),
        ["a-2", "gate"]
    );
}
