//! The bot in rooms with storeys, gates and lifts, and no code to guide it.

use std::collections::BTreeSet;

use bot::playtest::Plan;
use content::Skill;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use sim::{Navigator, Outcome};

use crate::by_bot::{assert_wins, bot};
use crate::*;

fn switch(id: &str, kind: &str, at: [f32; 3], props: &str) -> String {
    thing(id, kind, at, &format!("props: {{ {props} }}"))
}

/// A cell 7 m square round an x and z, shut by a portcullis of that `id` in its south wall.
fn cell(id: &str, (x, z): (f32, f32), props: &str) -> String {
    let side = |name: &str, (east, south): (f32, f32), size| {
        wall(&format!("{id}-{name}"), (x + east, z + south), size)
    };
    side("n", (0.0, -3.5), (7.5, 3.0, 0.5))
        + &side("e", (3.5, 0.0), (0.5, 3.0, 7.5))
        + &side("w", (-3.5, 0.0), (0.5, 3.0, 7.5))
        + &side("se", (2.5, 3.5), (2.0, 3.0, 0.5))
        + &side("sw", (-2.5, 3.5), (2.0, 3.0, 0.5))
        + &switch(id, "portcullis", [x, 0.0, z + 3.5], props)
}

#[test]
fn it_pulls_a_lever_upstairs_that_opens_a_cell_with_the_key_to_another() {
    let objects = deck()
        + &stairs()
        + &switch("lever", "lever", [-5.0, 4.0, -20.0], r#""target": "first""#)
        + &switch("decoy", "lever", [3.0, 0.0, 3.0], "")
        + &cell("first", (-20.0, 0.0), "")
        + &switch(
            "key",
            "trigger",
            [-20.0, 0.0, -1.0],
            r#""sets": "key", "mode": "once""#,
        )
        + &switch(
            "lock",
            "lever",
            [22.0, 0.0, 6.0],
            r#""when": "key", "target": "second""#,
        )
        + &cell("second", (20.0, 0.0), "")
        + &corruption("foe", 20.0, -2.0);
    assert_wins(&field(&objects), 120.0);
}

#[test]
fn it_pulls_both_levers_of_a_gate_that_needs_two_and_runs_from_a_plate_through_one_that_closes() {
    let levers = switch("a", "lever", [6.0, 0.0, 0.0], r#""target": "gate""#)
        + &switch("b", "lever", [-6.0, 0.0, 0.0], r#""target": "gate""#);
    let foe = corruption("foe", 0.0, -14.0);
    assert_wins(
        &field(&(levers + &cell("gate", (0.0, -12.0), r#""needs": 2"#) + &foe)),
        60.0,
    );
    let plate = switch("plate", "plate", [6.0, 0.0, -3.0], r#""target": "gate""#);
    assert_wins(
        &field(&(plate + &cell("gate", (0.0, -12.0), r#""seconds": 6"#) + &foe)),
        60.0,
    );
}

#[test]
fn it_takes_a_lift_that_a_lever_or_a_plate_sends_and_calls_down_one_that_is_up() {
    let room = |lift: &str, switches: String| {
        let lift = switch(
            "lift",
            "platform",
            [0.0, 0.0, -4.45],
            &format!(r#""rise": 3.75, {lift}"#),
        );
        field(&(deck() + &lift + &switches + &thing("foe", "corruption", [0.0, 4.0, -18.0], "")))
    };
    let lever = |more: &str| {
        switch(
            "lever",
            "lever",
            [2.1, 0.0, -4.0],
            &format!(r#""target": "lift", {more}"#),
        )
    };
    assert_wins(&room("", lever("")), 60.0);
    assert_wins(&room(r#""on": true"#, lever(r#""on": true"#)), 90.0);
    assert_wins(
        &room(
            r#""mode": "once""#,
            switch("plate", "plate", [0.0, 0.25, -4.45], r#""target": "lift""#),
        ),
        60.0,
    );
}

#[test]
fn it_takes_a_ferry_over_deep_water() {
    let objects = thing("moat", "water", [0.0, 0.0, -10.0], "size: (200, 2, 12)")
        + &block("near", [0.0, 0.0, 1.0], [10.0, 2.1, 10.0])
        + &block("far", [0.0, 0.0, -21.0], [10.0, 2.1, 10.0])
        + &switch(
            "ferry",
            "platform",
            [0.0, 1.85, -5.5],
            r#""rise": 0, "back": -9"#,
        )
        + &switch("lever", "lever", [1.0, 2.1, -3.5], r#""target": "ferry""#)
        + &thing("start", "start", [0.0, 2.1, 3.0], "")
        + &thing("foe", "corruption", [0.0, 2.1, -22.0], "");
    assert_wins(&modded(&[], &objects), 60.0);
}

#[test]
fn a_run_and_a_playtest_say_where_it_is_stuck_and_what_it_was_trying_to_reach() {
    let lever = switch("lever", "lever", [5.0, 0.0, 0.0], r#""sets": "nothing""#);
    let setup = field(&(deck() + &lever + &thing("aloft", "corruption", [0.0, 4.0, -16.0], "")));
    let game = bot(&setup, Skill::Fair, 0, 30.0);
    let [x, z] = [game.at().x, game.at().z].map(|metres| (metres * 10.0).round() / 10.0 + 0.0);
    let expected =
        format!("the bot is stuck at ({x}, 0, {z}), trying to reach `aloft` at (0, 4, -16)");
    assert_eq!(game.warnings.iter().next().unwrap().message, expected);
    assert_eq!(
        bot(&first_room(), Skill::Novice, 0, 3.0)
            .warnings
            .iter()
            .len(),
        0
    );

    let plan = Plan {
        runs: 3,
        seed: 5,
        seconds: Some(30.0),
        bots: vec![Skill::Fair],
        by: Vec::new(),
        threads: 1,
    };
    let findings = valid(|problems| plan.play(&setup, None, &Default::default(), problems));
    let [stuck] = &findings.figures.stuck[..] else {
        panic!()
    };
    assert_eq!(
        (stuck.runs, stuck.seed, &*stuck.stuck.wanted),
        (3, 5, "`aloft`")
    );
}

/// Along each side of a maze, the metres along each side of one, and from one storey to the next.
const CELLS: i32 = 4;
const CELL: f32 = 6.0;
const STOREY: f32 = 3.0;

/// Its column, row and storey.
type Cell = [i32; 3];

/// A maze of two storeys, and the pairs of cells that it joins. Each of `stairs` fills a cell on both
/// storeys, and leads from the ground south of it to the upper floor north of it.
fn maze(is_open: &[bool], stairs: &[(i32, i32, bool)]) -> (String, Vec<[Cell; 2]>) {
    let has_stairs = |x, z| stairs.iter().any(|stairs| (stairs.0, stairs.1) == (x, z));
    let is_room =
        |[x, z, _]: Cell| (0..CELLS).contains(&x) && (0..CELLS).contains(&z) && !has_stairs(x, z);
    let (mut objects, mut joins, mut is_open) = (String::new(), Vec::new(), is_open.iter());
    for &(x, z, is_ramp) in stairs {
        let (id, [east, south]) = (format!("stairs-{x}"), [x, z].map(|cell| cell as f32 * CELL));
        objects += &if is_ramp {
            let degrees = glam::Vec2::new(CELL, STOREY).to_angle().to_degrees();
            thing(
                &id,
                "wall",
                [east, STOREY / 2.0 - 0.09, south - 0.045],
                &format!("size: (6, 0.1, 6.7), tilt: ({degrees}, 0)"),
            )
        } else {
            let flight = |id: &str, y, z| thing(id, "steps", [east, y, z], "size: (6, 1.5, 3)");
            flight(&id, 0.0, south + 1.5) + &flight(&format!("{id}-up"), 1.5, south - 1.5)
        };
        joins.push([[x, z + 1, 0], [x, z - 1, 1]]);
    }
    for (x, z, storey) in
        (-1..CELLS).flat_map(|x| (-1..CELLS).flat_map(move |z| [(x, z, 0), (x, z, 1)]))
    {
        let (own, foot) = ([x, z, storey], storey as f32 * STOREY);
        let [east, south] = [x, z].map(|cell| cell as f32 * CELL);
        if storey == 1 && is_room(own) {
            objects += &block(
                &format!("floor {own:?}"),
                [east, STOREY - 0.2, south],
                [CELL, 0.2, CELL],
            );
        }
        for (next, at, size) in [
            (
                [x + 1, z, storey],
                [east + CELL / 2.0, foot, south],
                [0.2, STOREY - 0.2, CELL],
            ),
            (
                [x, z + 1, storey],
                [east, foot, south + CELL / 2.0],
                [CELL, STOREY - 0.2, 0.2],
            ),
        ] {
            let is_landing = next[0] == x && has_stairs(x, z + storey);
            if *is_open.next().unwrap() && is_room(own) && is_room(next) {
                joins.push([own, next]);
            } else if !is_landing {
                objects += &block(&format!("wall {own:?} {next:?}"), at, size);
            }
        }
    }
    (objects, joins)
}

#[test]
fn in_random_mazes_with_storeys_a_path_is_found_and_the_bot_wins_exactly_when_the_cells_are_joined()
{
    let walls = prop::collection::vec(prop::bool::weighted(0.7), 4 * (CELLS as usize + 1).pow(2));
    let stairs = [1, 3].map(|x| (Just(x), 1..CELLS - 1, any::<bool>()));
    let foe = (prop_oneof![Just(0), Just(2)], 0..CELLS, 0..2);
    let outcomes = std::cell::RefCell::new(BTreeSet::new());
    type Case = (Vec<bool>, [(i32, i32, bool); 2], (i32, i32, i32));
    let holds = |(is_open, stairs, (x, z, storey)): Case| {
        let (objects, joins) = maze(&is_open, &stairs);
        let mut joined = BTreeSet::from([[0, 0, 0]]);
        while let Some(pair) = joins
            .iter()
            .find(|[a, b]| joined.contains(a) != joined.contains(b))
        {
            joined.extend(pair);
        }
        let is_joined = joined.contains(&[x, z, storey]);
        outcomes.borrow_mut().insert((storey, is_joined));

        let at = [
            x as f32 * CELL + 1.5,
            storey as f32 * STOREY,
            z as f32 * CELL + 1.5,
        ];
        let setup = field(&(objects + &thing("foe", "corruption", at, "")));
        let game = Game::new(&setup);
        let mut navigator = Navigator::of(game.playthrough.world(), game.knight()).unwrap();
        let goal = navigator.place_of(at.into()).unwrap();
        prop_assert_eq!(navigator.route(Vec3::ZERO, &[goal]).is_some(), is_joined);
        let game = bot(&setup, Skill::Expert, 0, 45.0);
        prop_assert_eq!(
            game.playthrough.world().outcome == Outcome::Won,
            is_joined,
            "at {}",
            game.at()
        );
        Ok(())
    };
    TestRunner::new(seeded(32))
        .run(&(walls, stairs, foe), holds)
        .unwrap();
    assert_eq!(
        outcomes.into_inner().len(),
        4,
        "each storey must be both reached and not"
    );
}
