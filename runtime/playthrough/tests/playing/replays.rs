use content::Skill;
use playthrough::{Journal, Progress, ReplayPlayer, Timeline, Truncation};
use sim::{Gaze, Input, Tick};

use crate::*;

const MANIFEST: (&str, &str) = (
    "mod.ron",
    r#"(id: "extra", name: "", version: "1.0.0", api: "1.0")"#,
);

fn bot_run() -> (Setup, Playthrough) {
    let setup = first_room();
    let mut playthrough = Playthrough::begin(&setup, 5, 1);
    Run {
        bot: Some(Skill::Novice),
        ..Run::default()
    }
    .play(&mut playthrough, &mut Problems::default());
    (setup, playthrough)
}

/// The tick at which it first differs, if it does.
fn replay(journal: &Journal, setup: &Setup) -> (Playthrough, Option<u64>) {
    let (mut replaying, mut playthrough) = ReplayPlayer::begin(journal, setup);
    replaying.finish(&mut playthrough, &Progress::default());
    (
        playthrough,
        replaying.difference().map(|difference| difference.tick.0),
    )
}

#[test]
fn a_replay_that_is_cut_at_any_byte_plays_up_to_the_cut() {
    let (setup, playthrough) = bot_run();
    let (bytes, mut reached) = (playthrough.journal().bytes(), Vec::new());
    for length in 0..bytes.len() {
        match Journal::read(&bytes[..length], "it") {
            Err(problem) => assert!(
                reached.is_empty() && problem.message.contains("cut off before its first tick"),
                "{length}: {problem}"
            ),
            Ok((journal, truncation)) => {
                assert_eq!(truncation, Some(Truncation::Cut), "{length}");
                reached.push(journal.ends());
                if length % 40 == 0 {
                    let (again, difference) = replay(&journal, &setup);
                    assert_eq!((again.world().tick, difference), (journal.ends(), None));
                }
            }
        }
    }
    assert!(reached.is_sorted() && reached.last() == Some(&playthrough.world().tick));
    reached.dedup();
    assert!(
        reached.len() > 50,
        "a cut costs only the ticks after it, not its whole page"
    );
}

#[test]
fn a_replay_with_any_byte_changed_is_never_taken_for_another_run() {
    let (setup, mut playthrough) = bot_run();
    let (bytes, hash) = (playthrough.journal().bytes(), playthrough.snapshot().hash());
    let mut unnoticed = 0;
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        if let Ok((journal, None)) = Journal::read(&changed, "it") {
            assert_eq!(
                replay(&journal, &setup).0.snapshot().hash(),
                hash,
                "{place}"
            );
            unnoticed += 1;
        }
    }
    assert!(
        unnoticed < 60,
        "only gzip's own notes go unchecked, not {unnoticed} bytes"
    );
    let longer = [&bytes[..], b"more"].concat();
    assert_eq!(
        Journal::read(&longer, "it").unwrap().1,
        Some(Truncation::Damaged)
    );
}

#[test]
fn the_first_checked_tick_after_the_run_goes_another_way_is_named() {
    let foe = corruption("foe", 0.0, -1.5);
    let objects = format!(r#"(id: "start", kind: "base:start", at: (0, 0, 0)), {foe}"#);
    let journal = Game::after(&field(&foe), r#"Wait(3.1), Press("attack"), Wait(4)"#)
        .playthrough
        .journal();
    let patched = |props: &str| {
        modded(
            &[
                MANIFEST,
                (
                    "patches.ron",
                    &format!(r#"[(kind: "base:knight", props: {{ {props} }})]"#),
                ),
            ],
            &objects,
        )
    };
    assert_eq!(replay(&journal, &patched(r#""dodge_speed": 1"#)).1, None);
    assert_eq!(
        replay(&journal, &patched(r#""attack_damage": 2"#)).1,
        Some(240)
    );
    assert_eq!(replay(&journal, &patched(r#""health": 50"#)).1, Some(0));
}

#[test]
fn recorded_actions_keep_their_meaning_when_another_mod_takes_their_bits() {
    let manifest = (
        "mod.ron",
        r#"(id: "a-first", name: "", version: "1.0.0", api: "1.0")"#,
    );
    let actions = (
        "actions.ron",
        r#"[(id: "wave", keys: ["V"]), (id: "bow", keys: ["B"])]"#,
    );
    let with_more = modded(
        &[manifest, actions],
        r#"(id: "start", kind: "base:start", at: (0, 0, 0))"#,
    );
    assert_eq!(with_more.catalogue.action("wave"), Some(0));
    let journal = Game::after(&with_more, r#"Hold(["forward", "wave"], 1)"#)
        .playthrough
        .journal();
    let (again, difference) = replay(&journal, &field(""));
    assert_eq!(difference, None);
    assert_at(again.world().body_of(0).unwrap().at, 0.0, -3.2);
}

#[test]
fn an_idle_hour_is_a_small_file_and_its_timeline_keeps_within_its_memory() {
    let setup = first_room();
    let mut playthrough =
        Game::after(&setup, r#"Wait(1800), Hold(["left"], 1), Wait(1799)"#).playthrough;
    let (journal, hash) = (playthrough.journal(), playthrough.snapshot().hash());
    assert!(
        journal.bytes().len() < 256 << 10,
        "{}",
        journal.bytes().len()
    );
    let (mut timeline, mut playthrough, _) = Timeline::of(&journal, &setup, &Progress::default());
    assert!(timeline.bytes() > 4 << 20);
    timeline.limit_to(1 << 20);
    assert!((1 << 18..=1 << 20).contains(&timeline.bytes()));
    timeline.seek(&mut playthrough, Tick(1800 * 60 + 30));
    assert_at(playthrough.world().body_of(0).unwrap().at, -1.6, 3.5);
    timeline.seek(&mut playthrough, Tick(3600 * 60));
    assert_eq!(playthrough.snapshot().hash(), hash);
}

#[test]
fn a_timeline_goes_back_across_an_edit_and_its_inputs_play_on_the_new_room() {
    let (open, walled) = (
        field(""),
        field(&wall("wall", (0.0, -5.0), (9.0, 3.0, 1.0))),
    );
    let mut game = Game::new(&open);
    let mut timeline = Timeline::begin(&mut game.playthrough);
    game.play(r#"Hold(["forward"], 3)"#);
    timeline.reload(&mut game.playthrough, &walled).unwrap();
    game.play(r#"Hold(["forward"], 1)"#);
    timeline.follow(&mut game.playthrough);
    assert_at(game.at(), 0.0, -12.8);

    let (_, again) = timeline
        .inputs()
        .play(&walled, &Progress::default())
        .unwrap();
    assert_eq!(again.world().tick, Tick(240));
    assert!(
        (-4.5..-4.0).contains(&again.world().body_of(0).unwrap().at.z),
        "the wall was there from the start"
    );

    for (tick, z, objects) in [(120, -6.4, 2), (210, -11.2, 3), (60, -3.2, 2)] {
        timeline.seek(&mut game.playthrough, Tick(tick));
        assert_at(game.at(), 0.0, z);
        assert_eq!(game.playthrough.world().objects.len(), objects);
    }
    game.playthrough.step(&[Input::idle(Gaze::default())]);
    timeline.follow(&mut game.playthrough);
    assert_eq!((timeline.ends(), timeline.reloads().count()), (Tick(61), 0));
}
