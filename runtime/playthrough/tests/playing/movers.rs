//! Movers among bodies and other solids.

use content::{Length, Value};
use glam::Vec2;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use sim::{Command, Gaze, Input, ObjectCommand, Solids, heading};

use crate::herding::*;
use crate::*;

/// A platform that sets off at once. `fields` come before its properties.
fn platform(at: [f32; 3], fields: &str, props: &str) -> String {
    thing(
        "mover",
        "platform",
        at,
        &format!(r#"{fields} props: {{ "when": "!never", {props} }}"#),
    )
}

fn standing_at(height: f32, objects: &str) -> Setup {
    modded(
        &[],
        &(thing("start", "start", [0.0, height, 0.0], "") + objects),
    )
}

fn place_of(game: &Game, name: &str) -> Vec3 {
    let mut objects = game.playthrough.world().objects.iter();
    objects.find(|object| &*object.name == name).unwrap().at
}

#[test]
fn a_wall_stops_a_ferrys_rider_however_fast_the_ferry_is() {
    for takes in [4.0, 0.2, 0.0] {
        let ferry = platform(
            [0.0; 3],
            "",
            &format!(r#""rise": 0, "back": -12, "takes": {takes}"#),
        );
        let game = Game::after(
            &standing_at(0.25, &(ferry + &wall("w", (0.0, -5.0), (20.0, 4.0, 0.1)))),
            "Wait(5)",
        );
        assert!(
            game.at().distance(Vec3::new(0.0, 0.0, -4.95 + 0.37)) < 0.03,
            "{}",
            game.at()
        );
        assert_eq!(place_of(&game, "mover").z, -12.0);
    }
}

#[test]
fn a_lift_stops_under_a_ceiling_with_its_rider_and_goes_on_once_he_steps_off() {
    for takes in [3.0, 0.0] {
        let lift = platform([0.0; 3], "", &format!(r#""rise": 6, "takes": {takes}"#));
        let mut game = Game::after(
            &standing_at(
                0.25,
                &(lift + &block("roof", [0.0, 3.0, 0.0], [20.0, 0.1, 20.0])),
            ),
            "Wait(4)",
        );
        assert_near(game.at().y, 3.0 - 1.8, 0.13);
        assert_near(place_of(&game, "mover").y, game.at().y - 0.25, 0.001);
        assert_eq!(game.life().health.now, 100.0);
        game.play("WalkTo(0, -4), Wait(4)");
        assert_eq!((game.at().y, place_of(&game, "mover").y), (0.0, 6.0));
    }
}

#[test]
fn a_gate_waits_on_a_head_or_crushes_it_at_the_rate_that_it_says() {
    let gate = |crush: f32| {
        let props =
            format!(r#"props: {{ "when": "!never", "rise": -3, "takes": 3, "crush": {crush} }}"#);
        field(&thing("mover", "portcullis", [0.0, 3.0, 0.0], &props))
    };
    let waiting = Game::after(&gate(0.0), "Wait(5)");
    assert_near(place_of(&waiting, "mover").y, 1.8, 0.03);
    assert_eq!(
        (waiting.at(), waiting.life().health.now),
        (Vec3::ZERO, 100.0)
    );
    // It meets him after 1.2 s.
    assert_near(
        Game::after(&gate(20.0), "Wait(3.2)").life().health.now,
        60.0,
        1.0,
    );

    let press = platform(
        [9.0, 3.0, 0.0],
        "",
        r#""rise": -3, "takes": 1, "crush": 10"#,
    );
    let game = Game::after(&field(&(press + &corruption("foe", 9.0, 0.0))), "Wait(2)");
    assert_eq!(
        (game.health_of("foe"), place_of(&game, "mover").y),
        (None, 0.0)
    );
}

#[test]
fn a_sliding_wall_pushes_a_player_until_another_wall_is_behind_him() {
    let pusher = platform(
        [0.0, 0.0, 3.0],
        "size: (10, 4, 1),",
        r#""rise": 0, "back": -9, "takes": 3"#,
    );
    assert_near(
        Game::after(&field(&pusher), "Wait(4)").at().z,
        -6.5 - 0.37,
        0.03,
    );
    let game = Game::after(
        &field(&(pusher + &wall("w", (0.0, -4.0), (20.0, 4.0, 1.0)))),
        "Wait(4)",
    );
    assert_near(game.at().z, -3.5 + 0.37, 0.06);
    assert_near(place_of(&game, "mover").z, -3.5 + 0.74 + 0.5, 0.08);
}

#[test]
fn a_foe_that_no_mod_moves_is_pushed_off_a_ledge_and_falls() {
    let objects = block("ledge", [9.0, 0.0, 0.0], [4.0, 2.0, 4.0])
        + &thing("foe", "corruption", [9.0, 2.0, 0.0], "")
        + &platform(
            [9.0, 2.0, 1.5],
            "size: (4, 2, 0.5),",
            r#""rise": 0, "back": -4, "takes": 2"#,
        );
    let at = place_of(&Game::after(&field(&objects), "Wait(4)"), "foe");
    assert!(at.y == 0.0 && at.z < -2.4, "{at}");
}

#[test]
fn a_mover_carries_whoever_is_on_its_solids_whatever_its_size_says_and_no_one_beside_it() {
    let files = [
        (
            "mod.ron",
            r#"(id: "punt", name: "", version: "1.0.0", api: "1.0")"#,
        ),
        (
            "kinds/punt.ron",
            r#"(name: "", size: (2, 1.5, 2), props: { "on": (type: Flag, default: false) },
                switch: (state: "on", by: Wires(1), when: "!never"), mover: (to: "$on", seconds: 2, shift: (0, 0, -8)),
                solids: [(shape: Box(4, 0.2, 4), at: (0, 0.1, 0))])"#,
        ),
    ];
    let after = |x: f32, more: &str| {
        let objects = thing("start", "start", [x, 0.2, 0.0], "")
            + r#"(id: "punt", kind: "punt:punt", at: (0, 0, 0)),"#
            + more;
        Game::after(&modded(&files, &objects), "Wait(3)").at().z
    };
    assert_near(after(1.7, ""), -8.0, 0.01);
    assert_eq!(
        after(2.2, &block("quay", [4.0, 0.0, 0.0], [4.0, 0.2, 30.0])),
        0.0
    );
}

#[test]
fn a_body_is_moved_out_of_a_solid_that_a_mod_puts_on_it_or_it_in() {
    let setup = modded(
        &HERD,
        &(thing("start", "start", [0.0, 0.0, 0.2], "") + &wall("w", (20.0, 0.0), (6.0, 3.0, 1.0))),
    );
    for moves_the_wall in [true, false] {
        let mut playthrough = herded(&setup, move |world| {
            let command = match moves_the_wall {
                true => Command::To(world.objects[1].id, ObjectCommand::Place(Vec3::ZERO, 0.0)),
                false => Command::To(
                    world.players[0].body,
                    ObjectCommand::Place(Vec3::new(20.0, 0.0, 0.2), 0.0),
                ),
            };
            Vec::from_iter((world.tick.0 == 1).then_some(command))
        });
        playthrough.step(&[]);
        assert_near(playthrough.world().body_of(0).unwrap().at.z, 0.87, 0.01);
    }
}

/// A box in the yard: its place, size, yaw and tilt.
fn boxes() -> impl Strategy<Value = ([f32; 3], String)> {
    let place = (
        -5.0f32..5.0,
        prop_oneof![Just(0.0f32), 0.0f32..3.0],
        -5.0f32..5.0,
    );
    let size = (
        0.1f32..4.0,
        prop_oneof![Just(0.25f32), 0.1f32..3.0],
        0.1f32..4.0,
    );
    let tilt = prop_oneof![3 => Just((0.0f32, 0.0f32)), 1 => (-50.0f32..50.0, -20.0f32..20.0)];
    (place, size, 0.0f32..180.0, tilt).prop_map(|(place, size, yaw, tilt)| {
        (
            place.into(),
            format!("size: {size:?}, yaw: {yaw}, tilt: {tilt:?},"),
        )
    })
}

#[test]
fn among_random_movers_no_body_passes_a_solid_or_ends_a_tick_inside_one() {
    let travel = (
        -4.0f32..4.0,
        -8.0f32..8.0,
        prop_oneof![Just(0.0f32), -180.0f32..180.0],
        prop_oneof![5 => 0.3f32..3.0, 1 => Just(0.0f32)],
    );
    let movers = prop::collection::vec((boxes(), travel), 1..6);
    let ways = prop::collection::vec((0.0f32..360.0, 0.0f32..6.0), 40);
    type Solid = ([f32; 3], String);
    type Case = (
        Vec<Solid>,
        Vec<(Solid, (f32, f32, f32, f32))>,
        Vec<(f32, f32)>,
    );
    let holds = |(fixed, movers, ways): Case| {
        let mut objects = thing("start", "start", [-7.0, 0.0, 7.0], "")
            + &block("roof", [0.0, 4.0, 0.0], [17.0, 0.1, 17.0]);
        for (number, (x, z)) in [(8.0, 0.0), (-8.0, 0.0), (0.0, 8.0), (0.0, -8.0)]
            .into_iter()
            .enumerate()
        {
            let size = if z == 0.0 {
                (0.1, 4.0, 17.0)
            } else {
                (17.0, 4.0, 0.1)
            };
            objects += &wall(&format!("side-{number}"), (x, z), size);
            objects += &put(
                ["goat", "ibex"][number % 2],
                z * 0.9 + x * 0.1,
                0.0,
                x * 0.9,
            );
        }
        for (number, (at, fields)) in fixed.iter().enumerate() {
            objects += &thing(&format!("fixed-{number}"), "wall", *at, fields);
        }
        for (number, ((at, fields), (rise, back, turn, takes))) in movers.iter().enumerate() {
            let props = format!(
                r#"{fields} props: {{ "rise": {rise}, "back": {back}, "turn": {turn}, "takes": {takes} }}"#
            );
            objects += &thing(&format!("mover-{number}"), "platform", *at, &props);
        }
        let setup = modded(&HERD, &objects);
        let still = Solids::of(
            setup
                .layout
                .placements
                .iter()
                .filter(|placed| placed.kind.mover.is_none()),
        );
        // Everyone keeps turning towards the middle, where the movers are.
        let way = move |body: &Object, tick: u64| {
            let (yaw, speed) = ways[(tick as usize / 45 + 7 * body.id.0 as usize) % ways.len()];
            (heading(yaw) - sim::level(body.at) / 8.0).clamp_length_max(1.0) * speed
        };
        let own = way.clone();
        let mut playthrough = herded(&setup, move |world| {
            let mut commands = steer(world, |beast| own(beast, world.tick.0));
            commands.extend(world.with_kind(|kind| kind.mover.is_some()).map(|mover| {
                let is_on = (world.tick.0 / (70 + 13 * u64::from(mover.id.0 % 7))) % 2 == 1;
                Command::To(
                    mover.id,
                    ObjectCommand::Set("on".into(), Value::Flag(is_on)),
                )
            }));
            commands
        });
        let chests = |playthrough: &Playthrough| -> Vec<Vec3> {
            let bodies = playthrough.world().with_kind(|kind| kind.body.is_some());
            bodies.map(|body| body.at + Vec3::Y * 0.95).collect()
        };
        playthrough.step(&[]);
        for tick in 0..600 {
            let (before, mut input) = (chests(&playthrough), Input::idle(Gaze::default()));
            input.steer(way(playthrough.world().body_of(0).unwrap(), tick).clamp_length_max(1.0));
            playthrough.step(&[input]);
            let world = playthrough.world();
            let is_sudden = movers.iter().any(|(_, travel)| travel.3 == 0.0);
            for (body, (from, to)) in world
                .with_kind(|kind| kind.body.is_some())
                .zip(before.into_iter().zip(chests(&playthrough)))
            {
                // Its own capsule, less 3 cm all round.
                let mut slim = body.kind.body.clone().unwrap();
                [slim.radius, slim.height, slim.step] = [
                    slim.radius.0 - 0.03,
                    slim.height.0 - 0.03,
                    slim.step.0 + 0.03,
                ]
                .map(Length);
                prop_assert!(
                    world.collision.solids.has_room(&slim, body.at),
                    "{} is in a solid at {} in tick {tick}",
                    body.name,
                    body.at
                );
                prop_assert!(
                    sim::level(to).abs().cmplt(Vec2::splat(8.0)).all() && to.y < 4.0,
                    "{} is out at {to}",
                    body.name
                );
                // A mover that takes no time can push a body round a corner within one tick.
                let (way, metres) = (to - from).normalize_and_length();
                prop_assert!(
                    is_sudden || still.reach(from, way, 0.01, metres) >= metres,
                    "{} went from {from} to {to}",
                    body.name
                );
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(40))
        .run(&(prop::collection::vec(boxes(), 0..5), movers, ways), holds)
        .unwrap();
}
