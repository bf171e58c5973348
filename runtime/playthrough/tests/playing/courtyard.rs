use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use sim::{Actions, Gaze, Input, Outcome};

use crate::*;

#[track_caller]
fn assert_inside(at: Vec3) {
    assert!(
        at.x.abs() < 9.0 && (-9.0..10.0).contains(&at.z),
        "{at} is outside the courtyard"
    );
    assert!(at.y < 0.05, "{at} is off the ground");
}

#[test]
fn the_knight_and_the_three_corruptions_start_in_their_places() {
    let game = Game::new(&first_room());
    assert_at(game.at(), 0.0, 3.5);
    assert_eq!(
        (
            game.knight().yaw,
            game.life().health.now,
            game.life().effort.now
        ),
        (0.0, 100.0, 100.0)
    );
    let objects = &game.playthrough.world().objects;
    let of_kind = |kind: &'static str| objects.iter().filter(move |o| o.kind.id.as_ref() == kind);
    let places: Vec<_> = of_kind("base:corruption")
        .map(|o| (o.at.x, o.at.z))
        .collect();
    assert_eq!(places, [(-3.6, -1.5), (3.4, -2.3), (1.8, 4.5)]);
    let counts = [
        "base:pillar",
        "base:gate",
        "base:tower",
        "base:house",
        "base:rock",
        "base:rune",
        "base:light",
    ];
    assert_eq!(
        counts.map(|kind| of_kind(kind).count()),
        [4, 1, 2, 1, 1, 1, 1]
    );
}

#[test]
fn corruptions_stay_where_they_are() {
    let places = |game: &Game| {
        game.playthrough
            .world()
            .objects
            .iter()
            .map(|o| o.at)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        places(&Game::after(&first_room(), "Wait(10)")),
        places(&Game::new(&first_room()))
    );
}

#[test]
fn the_hud_is_worded_exactly() {
    let mut game = Game::new(&first_room());
    let lines = [
        "NIGHT FALLS",
        "THE FIRST ROOM",
        "WASD MOVE · SHIFT RUN · SPACE DODGE",
        "CLICK / J ATTACK · MOUSE LOOK",
        "VITALITY 100 / 100",
        "EFFORT 100 / 100",
        "PURGED 0 / 3",
    ];
    assert_eq!(game.hud(), lines);
    assert!(
        game.play(r#"Press("dodge")"#)
            .hud()
            .contains(&"EFFORT 82 / 100".into())
    );
}

#[test]
fn the_third_purge_wins_shows_the_time_for_a_while_and_play_goes_on() {
    let purge = r#"Hold(["attack"], 1.7),"#;
    let mut game = Game::after(
        &first_room(),
        &format!("{purge} WalkTo(-2.4, -0.3), {purge} WalkTo(1.8, -1.6)"),
    );
    assert_eq!(
        (game.score(), game.playthrough.world().outcome),
        (Some(2.0), Outcome::Playing)
    );
    game.play(purge);
    assert_eq!(
        (game.score(), game.playthrough.world().outcome),
        (Some(3.0), Outcome::Won)
    );
    let won_at = game.toasts().last().unwrap().0 as f32 * TICK;
    let time = format!("PURGED IN 0:{won_at:04.1}");
    assert!(
        game.play("Wait(2)").hud().contains(&time),
        "{time} is not in {:?}",
        game.hud()
    );
    assert!(!game.play("Wait(9), WalkTo(0, 0)").hud().contains(&time));
    assert!(game.at().length() < 0.1);
}

#[test]
fn running_and_dodging_into_any_wall_or_corner_finds_no_way_out() {
    let setup = first_room();
    for yaw in (0..360).step_by(5) {
        let mut game = Game::after(
            &setup,
            &format!(r#"Face({yaw}), Hold(["forward", "run"], 4)"#),
        );
        for turn in [0, 20, -20, 45, -45, 0] {
            let lunge = format!(
                r#"Face({}), Hold(["dodge", "forward", "run"], 0.8)"#,
                yaw + turn
            );
            assert_inside(game.play(&lunge).at());
        }
    }
}

#[test]
fn no_random_play_leaves_the_courtyard_or_the_ground_or_enters_a_solid() {
    let setup = first_room();
    let stretches = prop::collection::vec((-180.0f32..180.0, 0u64..128, 1..150), 30);
    let stays_in = |stretches: Vec<(f32, u64, i32)>| {
        let mut game = Game::new(&setup);
        let forward = setup.catalogue.action("forward").unwrap();
        for (yaw, mix, ticks) in stretches {
            let mut input = Input {
                held: Actions(mix),
                pressed: Actions(mix),
                ..Input::idle(Gaze::new(yaw, 0.0))
            };
            input.held.insert(forward);
            for _ in 0..ticks {
                game.playthrough.step(&[input]);
                assert_inside(game.at());
            }
            let body = game.knight().kind.body.as_ref().unwrap();
            prop_assert!(
                game.playthrough
                    .world()
                    .collision
                    .solids
                    .has_room(body, game.at()),
                "{}",
                game.at()
            );
        }
        Ok(())
    };
    TestRunner::new(seeded(24))
        .run(&stretches, stays_in)
        .unwrap();
}
