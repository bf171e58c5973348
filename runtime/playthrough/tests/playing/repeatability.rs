use content::Skill;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use sim::{Actions, Gaze, Input};

use crate::*;

fn hash_of_bot_run(setup: &Setup, seed: u64) -> (u64, String) {
    let mut playthrough = Playthrough::begin(setup, seed, 1);
    Run {
        bot: Some(Skill::Fair),
        ..Run::default()
    }
    .play(&mut playthrough, &mut Problems::default());
    (playthrough.world().tick.0, playthrough.snapshot().hash())
}

#[test]
fn the_same_seed_gives_the_same_run_and_another_seed_another() {
    let first = hash_of_bot_run(&first_room(), 7);
    assert_eq!(hash_of_bot_run(&first_room(), 7), first);
    assert_ne!(hash_of_bot_run(&first_room(), 8).0, first.0);
}

#[test]
fn the_hash_tells_apart_runs_that_differ_by_one_press() {
    let hash = |key| {
        Game::after(&first_room(), &format!(r#"Press("{key}"), Wait(5)"#))
            .playthrough
            .snapshot()
            .hash()
    };
    assert_ne!(hash("attack"), hash("run"));
}

#[test]
fn a_snapshot_restored_into_fresh_mods_ends_as_the_unbroken_run_did() {
    let setup = first_room();
    let stretches = prop::collection::vec((-180.0f32..180.0, 0u64..128, 1usize..60), 20);
    let agrees = |(stretches, split): (Vec<(f32, u64, usize)>, prop::sample::Index)| {
        let inputs = stretches.into_iter().flat_map(|(yaw, mix, ticks)| {
            vec![
                Input {
                    held: Actions(mix),
                    pressed: Actions(mix),
                    ..Input::idle(Gaze::new(yaw, 0.0))
                };
                ticks
            ]
        });
        let inputs: Vec<_> = inputs.collect();
        let (early, late) = inputs.split_at(split.index(inputs.len()));
        // With one purge behind it, so that the mod has a score to remember.
        let mut unbroken = Game::after(&setup, r#"Hold(["attack"], 1.7)"#).playthrough;
        early.iter().for_each(|&input| unbroken.step(&[input]));
        let mut resumed = Playthrough::begin(&setup, 0, 1);
        resumed.restore(&unbroken.snapshot());
        for playthrough in [&mut unbroken, &mut resumed] {
            late.iter().for_each(|&input| playthrough.step(&[input]));
        }
        prop_assert_eq!(&resumed.world().mods.faults, &[]);
        prop_assert_eq!(resumed.snapshot().hash(), unbroken.snapshot().hash());
        Ok(())
    };
    TestRunner::new(seeded(16))
        .run(&(stretches, any::<prop::sample::Index>()), agrees)
        .unwrap();
}
