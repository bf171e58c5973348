//! Brushes, and the wires between switches.

use authoring::{Brush, Dab};

use crate::*;

const LAND: &str = r#"        (id: "land", kind: "base:terrain", at: (0, 1, 0), size: (16, 1, 16)),
        (id: "rock", kind: "base:rock", at: (0, 1, 0)),
        (id: "lamp", kind: "base:light", at: (0, 3, 0)),"#;

fn dab(bench: &mut Workbench, brush: Brush, amount: f32) {
    let dab = Dab {
        brush,
        at: vec3(0.0, 1.5, 0.0),
        radius: 4.0,
        amount,
    };
    bench.sculpt("Brush", &dab).unwrap();
    bench.commit();
}

/// Metres above the land's foot at the brush's middle, and 2 and 4 m east of it.
fn profile(bench: &Workbench) -> [f32; 3] {
    let Value::Heights(heights) = bench.prop("land", "heights") else {
        panic!("no heights")
    };
    [8, 10, 12].map(|column| heights.post(column, 8).metres)
}

#[test]
fn each_brush_shapes_the_land_what_stands_on_it_follows_and_undo_gives_back_the_text() {
    let mut bench = room_with(LAND);
    let before = bench.text();
    dab(&mut bench, Brush::Raise, 2.0);
    assert_eq!(profile(&bench), [2.0, 1.0, 0.0]);
    assert_eq!((bench.at("rock").y, bench.at("lamp").y), (3.0, 3.0));
    dab(&mut bench, Brush::Smooth, 1.0);
    assert!((1.5..1.9).contains(&profile(&bench)[0]));
    dab(&mut bench, Brush::Level, 1.0);
    assert_eq!(profile(&bench), [0.5, 0.5, 0.0]);
    dab(&mut bench, Brush::Lower, 1.0);
    assert_eq!(profile(&bench), [-0.5, 0.0, 0.0]);
    dab(&mut bench, Brush::Path, 1.0);
    assert!(bench.text().contains("-0.5*"));
    bench.assert_sound();
    assert_eq!(profile(&open(bench.text())), profile(&bench));
    bench.go_to(0);
    assert_eq!(bench.text(), before);
}

#[test]
fn locked_land_is_left_alone() {
    let mut bench = room_with(LAND);
    let before = bench.text();
    bench.set_locked(bench.find("land").key, true);
    dab(&mut bench, Brush::Raise, 2.0);
    assert_eq!(bench.text(), before);
}

#[test]
fn dropping_puts_a_floating_thing_on_the_land_and_digs_out_a_buried_one() {
    let mut bench = room_with(&LAND.replace(
        "(0, 1, 0)),\n        (id: \"lamp\"",
        "(5, 0, 5)),\n        (id: \"lamp\"",
    ));
    bench.select([bench.find("rock"), bench.find("lamp")]);
    bench.drop_selection("Drop").unwrap();
    assert_eq!((bench.at("rock").y, bench.at("lamp").y), (1.0, 1.0));
}

#[test]
fn a_wire_to_something_that_no_wire_works_is_a_problem() {
    let bench = room_with(&format!(
        r#"{LAND} (id: "pull", kind: "base:lever", at: (9, 0, 9), props: {{ "target": "rock" }}),"#
    ));
    let found: Vec<_> = bench
        .findings()
        .into_iter()
        .map(|found| found.problem.message)
        .collect();
    assert_eq!(found, ["`pull` is wired to `rock`, which ignores wires"]);
}
