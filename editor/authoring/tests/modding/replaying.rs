//! Runs with real code in them, had again: from a replay, from a save, and from a timeline.

use playthrough::{Journal, Progress, ReplayPlayer, Save, Timeline};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sim::{Actions, Gaze, Input, Tick};

use crate::*;

static EXAMPLES: LazyLock<Library> = LazyLock::new(|| {
    library(&Vec::from_iter(
        examples::folders("examples/mods")
            .iter()
            .map(PathBuf::as_path),
    ))
});

/// The idol, in the scarabs' tomb.
fn with_both_scripts() -> Setup {
    let desk = tempfile::tempdir().unwrap();
    let room = desk.path().join("room.ron");
    std::fs::copy(
        checkout().join("examples/mods/scarab/rooms/tomb.ron"),
        &room,
    )
    .unwrap();
    edit(&room, r#""scarab": "1""#, r#""scarab": "1", "idol": "1""#);
    edit(
        &room,
        r#""base:pillar", at: (7.6, 0, -8.6), props: { "seed": 1 }"#,
        r#""idol:idol", at: (5, 0, 0)"#,
    );
    edit(&room, "(1, 0, -0.5)", "(1, 0, 2)");
    prepare(&EXAMPLES, room, &[])
}

/// A delve whose first step leads to the next floor.
fn on_the_portal() -> Setup {
    let mut setup = prepare(&EXAMPLES, "delve:mouth", &[]);
    setup.begin_at([0.0, 0.0, -4.0].into(), 0.0);
    setup
}

/// Up to a minute of someone mashing every action, with a seed, a room, and two moments in it.
fn for_random_runs(holds: impl Fn(&Setup, u64, &[Input], [usize; 2]) -> Result<(), TestCaseError>) {
    let rooms = [FIRST_ROOM, "stalker:den", "thorns:thicket", "waves:arena"];
    let setups = rooms.map(|room| prepare(&EXAMPLES, room, &["waves:difficulty=hard"]));
    assert_eq!(
        setups[0].origin.mods.len(),
        16,
        "every example that runs everywhere is on"
    );
    let setups = [
        &setups[..],
        &[
            with_both_scripts(),
            with_both_scripts(),
            on_the_portal(),
            on_the_portal(),
        ],
    ]
    .concat();
    let stretch = (
        -400f32..400.0,
        -3f32..3.0,
        -1f32..1.0,
        any::<u16>(),
        any::<u16>(),
        1u8..90,
    );
    let runs = (
        0..setups.len(),
        any::<u64>(),
        prop::collection::vec(stretch, 5..70),
        any::<[Index; 2]>(),
    );
    let config = Config {
        cases: 30,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&runs, |(room, seed, stretches, moments)| {
        let inputs =
            stretches
                .into_iter()
                .flat_map(|(yaw, turning, aside, held, pressed, ticks)| {
                    (0..ticks).map(move |tick| Input {
                        gaze: Gaze {
                            yaw: yaw + turning * f32::from(tick),
                            pitch: 10.0,
                        },
                        stick: [aside, 0.0].into(),
                        answer: (tick == 9).then_some(sim::Answer::Dismiss),
                        held: Actions(held.into()),
                        pressed: Actions(if tick == 0 { pressed.into() } else { 0 }),
                    })
                });
        let inputs: Vec<_> = inputs.collect();
        holds(
            &setups[room],
            seed,
            &inputs,
            moments.map(|moment| moment.index(inputs.len())),
        )
    });
    outcome.unwrap();
}

fn feed(playthrough: &mut Playthrough, inputs: &[Input]) -> String {
    inputs.iter().for_each(|input| playthrough.step(&[*input]));
    playthrough.snapshot().hash()
}

/// By way of its file, with nothing but `library` to set it up from.
pub fn replay(journal: &Journal, library: &Library) -> Playthrough {
    let (journal, truncation) = Journal::read(&journal.bytes(), "it").unwrap();
    let setup = valid(|problems| journal.setup(library, &SANDBOX, problems));
    let (mut replaying, mut playthrough) = ReplayPlayer::begin(&journal, &setup);
    replaying.finish(&mut playthrough, &Progress::default());
    assert_eq!((truncation, replaying.difference()), (None, None));
    playthrough
}

#[test]
fn a_random_run_its_replay_and_a_save_and_restore_at_a_random_tick_end_on_one_hash() {
    for_random_runs(|setup, seed, inputs, [split, _]| {
        let mut unbroken = Playthrough::begin(setup, seed, 1);
        let hash = feed(&mut unbroken, inputs);
        prop_assert_eq!(&unbroken.world().mods.faults, &[]);
        prop_assert_eq!(
            &replay(&unbroken.journal(), &EXAMPLES).snapshot().hash(),
            &hash
        );

        let mut early = Playthrough::begin(setup, seed, 1);
        let saved = feed(&mut early, &inputs[..split]);
        let file = Save::of(&mut early, "a:room".as_ref()).bytes();
        let (mut late, changes) = Save::read(&file, "it").unwrap().resume(setup);
        prop_assert_eq!((changes.all().count(), late.snapshot().hash()), (0, saved));
        prop_assert_eq!(&feed(&mut late, &inputs[split..]), &hash);
        prop_assert_eq!(&replay(&late.journal(), &EXAMPLES).snapshot().hash(), &hash);
        Ok(())
    });
}

#[test]
fn any_moment_of_a_random_run_can_be_sought_and_taken_over_from() {
    for_random_runs(|setup, seed, inputs, moments| {
        let mut playthrough = Playthrough::begin(setup, seed, 1);
        let mut timeline = Timeline::begin(&mut playthrough);
        for picture in inputs.chunks(7) {
            picture.iter().for_each(|input| playthrough.step(&[*input]));
            timeline.follow(&mut playthrough);
        }
        for moment in moments {
            timeline.seek(&mut playthrough, Tick(moment as u64));
            let expected = feed(&mut Playthrough::begin(setup, seed, 1), &inputs[..moment]);
            prop_assert_eq!(
                (playthrough.snapshot().hash(), timeline.ends().0),
                (expected, inputs.len() as u64)
            );
        }
        let (kept, others) = (&inputs[..moments[1]], &inputs[..1 + moments[0] / 2]);
        let hash = feed(&mut playthrough, others);
        timeline.follow(&mut playthrough);
        prop_assert_eq!(timeline.ends().0, (kept.len() + others.len()) as u64);
        prop_assert_eq!(
            &feed(
                &mut Playthrough::begin(setup, seed, 1),
                &[kept, others].concat()
            ),
            &hash
        );
        prop_assert_eq!(
            &replay(&playthrough.journal(), &EXAMPLES).snapshot().hash(),
            &hash
        );
        timeline.seek(&mut playthrough, Tick(0));
        timeline.seek(&mut playthrough, Tick(u64::MAX));
        prop_assert_eq!(playthrough.snapshot().hash(), hash);
        Ok(())
    });
}

#[test]
fn a_replay_repeats_a_fault_in_any_call_and_blame_finds_its_mod() {
    for when in ["start", "alter", "tick", "save", "load"] {
        let setup = prepare(
            &WRECKER,
            FIRST_ROOM,
            &[&format!("wrecker:when={when}"), "wrecker:how=recursion"],
        );
        let mut playthrough = Playthrough::begin(&setup, 3, 1);
        play(&mut playthrough, r#"Press("attack"), Wait(0.7)"#);
        let moment = playthrough.snapshot();
        playthrough.restore(&moment);
        assert!(bot_wins(&mut playthrough));
        let (journal, faults) = (
            playthrough.journal(),
            playthrough.world().mods.faults.clone(),
        );
        assert_eq!((faults.len(), &journal.faults()), (1, &faults), "{when}");
        let mut again = replay(&journal, &WRECKER);
        assert_eq!(
            again.snapshot().hash(),
            playthrough.snapshot().hash(),
            "{when}"
        );
        let blame = playthrough::blame(
            &journal,
            &faults[0],
            &setup,
            &WRECKER,
            &SANDBOX,
            &Progress::default(),
        )
        .unwrap();
        assert_eq!(
            (blame.mods, blame.needs),
            (
                vec![faults[0].culprit.clone()],
                vec!["base".parse().unwrap()]
            ),
            "{when}"
        );
    }
}

/// As when a mod ran out of fuel only because it had been restored.
#[test]
fn a_recorded_fault_that_would_not_come_by_itself_is_repeated_but_not_when_the_inputs_are_rerun() {
    let [failing, sound] = ["after=30", "after=9999"]
        .map(|after| prepare(&WRECKER, FIRST_ROOM, &[&format!("wrecker:{after}")]));
    let mut playthrough = Playthrough::begin(&failing, 0, 1);
    let mut timeline = Timeline::begin(&mut playthrough);
    play(&mut playthrough, r#"Hold(["forward"], 2)"#);
    timeline.follow(&mut playthrough);
    let (mut replaying, mut again) = ReplayPlayer::begin(&playthrough.journal(), &sound);
    replaying.finish(&mut again, &Progress::default());
    assert_eq!(
        (replaying.difference(), &again.world().mods.faults),
        (None, &playthrough.world().mods.faults)
    );
    assert_eq!(again.world().published("wrecker:ticks"), Some(30.0));

    let (_, rerun) = timeline
        .inputs()
        .play(&sound, &Progress::default())
        .unwrap();
    assert_eq!(
        (
            rerun.world().mods.faults.len(),
            rerun.world().published("wrecker:ticks")
        ),
        (0, Some(120.0))
    );
}

#[test]
fn a_fault_gets_one_bug_report_in_each_run_that_it_comes_in() {
    let folder = tempfile::tempdir().unwrap();
    let (mut record_writer, setup) = (
        playthrough::RecordWriter::begin(Home::within(folder.path())),
        prepare(&WRECKER, FIRST_ROOM, &[]),
    );
    for _ in 0..2 {
        let mut playthrough = Playthrough::begin(&setup, 0, 1);
        for _ in 0..400 {
            record_writer.follow(&playthrough);
            playthrough.step(&[]);
        }
        record_writer.close();
    }
    record_writer.finish();
    let reports = std::iter::from_fn(|| record_writer.news()).map(|written| match written {
        playthrough::Written::Report(_, path) => Journal::open(&path).unwrap().0.faults()[0].tick,
        other => panic!("{other:?}"),
    });
    assert_eq!(reports.collect::<Vec<_>>(), [Tick(31); 2]);
}
