//! Pointing at things, and the shapes that tools make.

use crate::*;

const FORT: &str = r#"
        (id: "wall", kind: "base:wall", at: (0, 0, 0), size: (10, 4, 1)),
        (id: "ring", kind: "base:rune", at: (0, 0, 10)),"#;

fn floor(bench: &Workbench, eye: Vec3, towards: Vec3) -> Vec3 {
    let floor = bench
        .scene()
        .floor(eye, (towards - eye).normalize(), 1.0, |_| true);
    floor.unwrap().map(|metres| (metres * 10.0).round() / 10.0)
}

fn seen(bench: &Workbench, eye: Vec3, towards: Vec3) -> Option<String> {
    let found = bench
        .scene()
        .seen(eye, (towards - eye).normalize(), |_| true);
    found.map(|(thing, _)| bench.document().name(thing.target))
}

#[test]
fn the_floor_is_the_ground_a_solids_top_or_the_foot_of_its_side() {
    let (bench, eye) = (room_with(FORT), vec3(1.0, 20.0, 20.0));
    assert_eq!(
        floor(&bench, eye, vec3(8.0, 0.0, -3.0)),
        vec3(8.0, 0.0, -3.0)
    );
    assert_eq!(floor(&bench, eye, vec3(1.0, 4.0, 0.0)), vec3(1.0, 4.0, 0.0));
    assert_eq!(floor(&bench, eye, vec3(1.0, 2.0, 0.5)), vec3(1.0, 0.0, 1.5));
    assert_eq!(bench.scene().floor(eye, Vec3::Y, 1.0, |_| true), None);
}

#[test]
fn a_thing_is_picked_where_it_shows_and_follows_its_edits() {
    let (mut bench, eye) = (room_with(FORT), vec3(0.0, 20.0, 15.0));
    assert_eq!(
        seen(&bench, eye, vec3(4.9, 2.0, 0.5)).as_deref(),
        Some("wall")
    );
    assert_eq!(
        seen(&bench, eye, vec3(3.7, 0.0, 10.0)).as_deref(),
        Some("ring")
    );
    assert_eq!(
        seen(&bench, eye, vec3(0.0, 0.0, 10.0)),
        None,
        "the middle of a ring is floor"
    );
    let wall = bench.find("wall");
    bench.step(|draft| draft.transform(&[wall], Transform::Turn(Vec3::X * 20.0, 90.0)));
    assert_eq!(seen(&bench, eye, vec3(4.9, 2.0, 0.5)), None);
    assert_eq!(
        seen(&bench, eye, vec3(20.0, 2.0, 24.0)).as_deref(),
        Some("wall")
    );
    bench.undo();
    assert_eq!(
        seen(&bench, eye, vec3(4.9, 2.0, 0.5)).as_deref(),
        Some("wall")
    );
}

#[test]
fn a_drawn_wall_runs_from_end_to_end_whichever_way_it_is_drawn() {
    let wall = STOCK.kind("base:wall").unwrap();
    for (from, to) in [
        (Vec3::ZERO, vec3(3.0, 0.0, -4.0)),
        (vec3(3.0, 0.0, -4.0), Vec3::ZERO),
    ] {
        let line = Sketch::line(wall, from, to);
        assert_eq!(
            (line.at, line.size),
            (vec3(1.5, 0.0, -2.0), vec3(5.0, 4.0, 1.0))
        );
        assert!((line.yaw - 53.13).abs() < 0.01, "{}", line.yaw);
    }
    let four = Sketch::rectangle(wall, vec3(5.0, 0.0, -3.0), vec3(-5.0, 0.0, 3.0));
    let four: Vec<_> = four
        .iter()
        .map(|wall| (wall.at.x, wall.at.z, wall.yaw.round(), wall.size.x))
        .collect();
    assert_eq!(
        four,
        [
            (0.0, -3.0, 0.0, 11.0),
            (0.0, 3.0, 0.0, 11.0),
            (-5.0, 0.0, 90.0, 5.0),
            (5.0, 0.0, 90.0, 5.0)
        ]
    );
}

#[test]
fn pulling_a_face_leaves_the_opposite_one_and_never_turns_a_thing_inside_out() {
    let mut bench = room_with(r#"(id: "wall", kind: "base:wall", at: (0, 0, 0), yaw: 90)"#);
    let wall = bench.find("wall");
    bench.step(|draft| draft.transform(&[wall], Transform::Pull(Vec3::X, 2.0)));
    bench.step(|draft| draft.transform(&[wall], Transform::Pull(Vec3::Y, -99.0)));
    assert!(
        bench
            .text()
            .contains("at: (0, 0, -1), yaw: 90, size: (6, 0.01, 1))"),
        "{}",
        bench.text()
    );
}

#[test]
fn a_locked_object_cannot_be_selected_and_a_hidden_one_is_saved_but_not_drawn() {
    let mut bench = open(DUEL);
    let (north, left) = (bench.find("north"), bench.find("left"));
    assert_eq!(bench.take_redrawn().len(), 4);
    bench.select([north, left]);
    bench.set_locked(north.key, true);
    bench.set_hidden(left.key, true);
    bench.toggle(north);
    assert_eq!(bench.selection(), []);
    assert!(matches!(bench.take_redrawn()[..], [(_, None)]));
    assert_eq!(bench.text(), DUEL);
}

#[test]
fn a_model_is_offered_picked_and_outlined_by_what_is_drawn() {
    // In the game it reaches from x = 2 to 10.
    let beam = gltf::Gltf::of(&[(vec3(-10.0, 3.0, -0.5), vec3(-2.0, 4.0, 0.5))]).glb();
    let files = [
        (
            "mod.ron",
            r#"(id: "kit", name: "Kit", version: "1.0.0", api: "1.1")"#.as_bytes(),
        ),
        (
            "kinds/sizeless.ron",
            r#"(name: "", look: (parts: [(shape: Model("beam"))]))"#.as_bytes(),
        ),
        ("models/Beam.glb", &beam),
    ];
    let mut library = Library::built_in(&mut Problems::default());
    library.add(
        ModFiles::of("kit", files).unwrap(),
        &mut Problems::default(),
    );
    let mods = AvailableMods::of(library);
    assert!(mods.placeable().any(|kind| kind.name == "Beam"));
    for kind in ["kit:beam", "kit:sizeless"] {
        let room = format!(
            r#"(format: 1, name: "", mods: {{ "kit": "1" }}, objects: [(id: "it", kind: "{kind}", at: (0, 0, 0))])"#
        );
        let bench = Workbench::new(
            Document::read("room.ron", room.as_bytes()).unwrap(),
            mods.clone(),
        );
        let eye = vec3(9.0, 3.5, 20.0);
        assert_eq!(
            seen(&bench, eye, vec3(9.5, 3.5, 0.5)).as_deref(),
            Some("it")
        );
        assert_eq!(seen(&bench, eye, vec3(0.0, 0.5, 0.0)), None);
        let corners = bench.scene().things().next().unwrap().corners();
        assert!(
            corners[0].abs_diff_eq(vec3(2.0, 3.0, -0.5), 1e-4)
                && corners[7].abs_diff_eq(vec3(10.0, 4.0, 0.5), 1e-4)
        );
    }
}
