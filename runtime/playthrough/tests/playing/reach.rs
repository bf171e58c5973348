//! Cuts, drains and Use, among floors and walls.

use crate::*;

const CUT: &str = r#"Wait(1), Press("attack"), Wait(1)"#;

fn healths(objects: &str) -> (f32, f32) {
    let game = Game::after(&field(objects), CUT);
    (game.life().health.now, game.health_of("foe").unwrap())
}

fn foe(at: [f32; 3]) -> String {
    thing("foe", "corruption", at, "")
}

#[test]
fn neither_a_cut_nor_a_drain_reaches_far_overhead_through_a_floor_or_through_a_wall() {
    for objects in [
        foe([0.0, 15.0, -1.0]),
        foe([0.0, 2.1, -0.5]) + &block("floor", [0.0, 2.0, 0.0], [8.0, 0.1, 8.0]),
        foe([0.0, 0.0, -1.15]) + &block("wall", [0.0, 0.0, -0.5], [8.0, 3.0, 0.1]),
    ] {
        assert_eq!(healths(&objects), (100.0, 3.0), "{objects}");
    }
}

#[test]
fn both_reach_as_far_up_a_step_as_on_the_level_and_over_a_low_wall() {
    let step = block("step", [0.0, 0.0, -2.0], [4.0, 1.0, 3.0]);
    for objects in [
        foe([0.0, 1.0, -1.2]) + &step,
        foe([0.0, 0.0, -1.2]) + &block("wall", [0.0, 0.0, -0.5], [8.0, 0.8, 0.1]),
    ] {
        let (own, foes) = healths(&objects);
        assert_near(own, 86.0, 0.2);
        assert_eq!(foes, 2.0);
    }
    assert_eq!(healths(&(foe([0.0, 1.0, -2.1]) + &step)), (100.0, 2.0));
}

#[test]
fn a_hit_that_says_so_passes_through_a_wall_but_still_has_its_reach() {
    let files = [
        (
            "mod.ron",
            r#"(id: "mage", name: "", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#,
        ),
        ("kinds/circle.ron", r#"(name: "", start: "mage:mage")"#),
        (
            "kinds/mage.ron",
            r#"(name: "", player: (controls: { "attack": Move("quake") }), body: (radius: 0.3, height: 1.8, team: "mages",
                health: 5, moves: { "quake": (seconds: 0.2, hits: [(at: 0.5, reach: 4, damage: 1, through_walls: true)]) }))"#,
        ),
    ];
    let objects = r#"(id: "start", kind: "mage:circle", at: (0, 0, 0)),"#.to_string()
        + &block("wall", [0.0, 0.0, -1.0], [8.0, 3.0, 0.5])
        + &foe([0.0, 0.0, -3.0])
        + &thing("high", "corruption", [0.0, 9.0, 0.0], "");
    let game = Game::after(&modded(&files, &objects), CUT);
    assert_eq!(
        [game.health_of("foe"), game.health_of("high")],
        [Some(2.0), Some(3.0)]
    );
}

#[test]
fn a_lever_is_offered_on_a_shelf_but_not_through_a_thin_floor_or_wall() {
    let is_offered = |at, solid: String| {
        let game = Game::new(&field(&(thing("lever", "lever", at, "") + &solid)));
        !game.playthrough.frame().prompts.is_empty()
    };
    assert!(is_offered(
        [0.0, 1.1, -1.2],
        block("shelf", [0.0, 0.0, -1.2], [2.0, 1.1, 1.2])
    ));
    assert!(!is_offered(
        [0.0, 2.0, 0.0],
        block("floor", [0.0, 1.9, 0.0], [8.0, 0.1, 8.0])
    ));
    assert!(!is_offered(
        [0.0, 0.0, -1.0],
        block("wall", [0.0, 0.0, -0.55], [8.0, 3.0, 0.1])
    ));
}

#[test]
fn a_script_is_not_at_a_thing_that_is_on_the_floor_above() {
    let objects = deck()
        + &stairs()
        + &thing(
            "lever",
            "lever",
            [0.0, 4.0, -16.0],
            r#"props: { "sets": "pulled" }"#,
        );
    let setup = modded(
        &[],
        &(objects + &thing("start", "start", [0.0, 0.0, -16.0], "")),
    );
    for steps in [
        r#"GoTo("lever", 1)"#,
        r#"Use("lever"), Wait(0.1), Expect(Flags("pulled"))"#,
    ] {
        let game = Game::after(&setup, steps);
        assert_eq!(game.warnings.iter().len(), 0, "{:?}", game.warnings);
        assert_near(game.at().y, 4.0, 0.01);
    }
}
