use bot::playtest::{Findings, Interval, Plan};
use content::Skill;
use playthrough::{Progress, Rounded};

use crate::*;

fn plan(runs: u64, bot: Skill) -> Plan {
    Plan {
        runs,
        seed: 7,
        seconds: Some(40.0),
        bots: vec![bot],
        by: Vec::new(),
        threads: 2,
    }
}

fn found(plan: &Plan, setup: &Setup, against: Option<&Setup>) -> Findings {
    valid(|problems| plan.play(setup, against, &Progress::default(), problems))
}

#[track_caller]
fn assert_interval(Interval(low, high): Interval, expected: [f32; 2]) {
    assert_near(low.0 as f32, expected[0], 0.003);
    assert_near(high.0 as f32, expected[1], 0.003);
}

/// The first three are Newcombe's worked examples (Statistics in Medicine 17, 1998).
#[test]
fn intervals_are_the_textbook_ones() {
    assert_interval(Interval::of_rate(81, 263), [0.2553, 0.3662]);
    assert_interval(Interval::of_rate(0, 20), [0.0, 0.1611]);
    assert_interval(Interval::of_rate(29, 29), [0.8830, 1.0]);
    // 10 either side of 0 with a t of 12.706; and 1 to 10, whose standard error is 0.9574, with 2.262.
    assert_interval(
        Interval::of_mean(&[-10.0, 10.0]).unwrap(),
        [-127.06, 127.06],
    );
    assert_interval(
        Interval::of_mean(&Vec::from_iter((1..=10).map(f64::from))).unwrap(),
        [3.334, 7.666],
    );
    assert_eq!(Interval::of_mean(&[1.0]), None);
    // 10 / 102 either side by 1.96 * sqrt(21 - 100 / 102) / 102.
    assert_interval(Interval::of_change(15, 5, 100), [0.0121, 0.1840]);
}

#[test]
fn a_playtest_is_the_runs_of_its_seeds_on_any_number_of_cores() {
    let setup = first_room();
    let seconds = (7..10).map(|seed| {
        let mut playthrough = Playthrough::begin(&setup, seed, 1);
        Run {
            bot: Some(Skill::Fair),
            ..Run::default()
        }
        .play(&mut playthrough, &mut Problems::default());
        playthrough.world().tick.seconds() as f32
    });
    let mut seconds: Vec<_> = seconds.collect();
    seconds.sort_by(f32::total_cmp);
    for threads in [1, 3] {
        let figures = found(
            &Plan {
                threads,
                ..plan(3, Skill::Fair)
            },
            &setup,
            None,
        )
        .figures;
        assert_eq!(
            (figures.runs, figures.win_rate, figures.deathless_rate),
            (3, 1.0, 1.0)
        );
        for (found, expected) in [
            figures.min_seconds,
            figures.median_seconds,
            figures.max_seconds,
        ]
        .into_iter()
        .zip(&seconds)
        {
            assert_near(found.unwrap().0 as f32, *expected, 0.001);
        }
    }
}

#[test]
fn a_drain_that_kills_is_counted_by_its_source_and_where_it_killed() {
    // Nothing that can cut it is out of its reach, and it fells a knight in 2 s.
    let deadly = field(
        r#"(id: "foe", kind: "base:corruption", at: (0, 0, -12), props: { "health": 5, "reach": 3, "drain": 50 })"#,
    );
    let figures = found(&plan(10, Skill::Expert), &deadly, None).figures;
    assert_eq!(
        (
            figures.win_rate,
            figures.deathless_rate,
            figures.hits_to_die
        ),
        (1.0, 0.0, None)
    );
    let [source] = &figures.damage[..] else {
        panic!("{:?}", figures.damage)
    };
    assert_eq!(
        (&*source.source, source.share, source.kills),
        ("base:corruption", Rounded(1.0), figures.deaths)
    );
    assert_near(source.seconds_to_die.unwrap().0 as f32, 2.0, 0.001);
    assert!(figures.deaths >= 10 && figures.damage_per_run.0 >= 100.0 * figures.deaths_per_run.0);
    assert_eq!(
        figures
            .death_spots
            .iter()
            .map(|spot| spot.deaths)
            .sum::<u64>(),
        figures.deaths
    );
    assert!(
        figures
            .death_spots
            .iter()
            .all(|spot| Vec3::from(spot.at).distance(Vec3::new(0.0, 0.0, -12.0)) < 3.4),
        "not where they came back"
    );
}

#[test]
fn two_rooms_are_compared_run_for_run() {
    let [near, far, endless] = [(3.0, 3), (19.0, 3), (3.0, 9999)].map(|(metres, health)| {
        field(&format!(r#"(id: "foe", kind: "base:corruption", at: (0, 0, -{metres}), props: {{ "health": {health} }})"#))
    });
    let change = |other| {
        found(&plan(20, Skill::Fair), &near, Some(other))
            .against
            .unwrap()
            .figures
    };
    let same = change(&near).change.unwrap();
    assert_eq!(
        (same.seconds, same.win_rate, same.win_interval.is_clear()),
        (Some(Rounded(0.0)), Rounded(0.0), false)
    );
    // 16 m more, at 3.2 m/s.
    let farther = change(&far).change.unwrap();
    assert_near(farther.seconds.unwrap().0 as f32, 5.0, 0.1);
    assert!(farther.seconds_interval.unwrap().is_clear());
    let never = change(&endless);
    assert_eq!((never.unfinished, never.median_seconds), (20, None));
    assert_eq!(
        never.change.map(|change| (change.win_rate, change.seconds)),
        Some((Rounded(-1.0), None))
    );
}
