//! How fast the first room plays, how a playtest scales to two cores, and what seeking costs.

mod common;

use std::error::Error;
use std::path::Path;

use bot::playtest::Plan;
use common::{mebibytes, median, timed, verdict, verdict_on};
use content::{Problems, Skill};
use library::Library;
use playthrough::{Journal, Playthrough, Progress, Setup, Timeline};
use sandbox::Sandbox;
use sim::{Gaze, Input, Tick};

const ROUNDS: usize = 9;
const HOUR: u64 = 3600 * Tick::PER_SECOND as u64;
const SEEKS: u64 = 500;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn prepare(examples: &[&str]) -> Outcome<Setup> {
    let problems = &mut Problems::default();
    let mut library = Library::built_in(problems);
    for example in examples {
        library.add_path(
            format!("{}/examples/mods/{example}", env!("CARGO_MANIFEST_DIR")).as_ref(),
            problems,
        );
    }
    Ok(common::prepare(
        "base:first-room",
        &library,
        &Sandbox::new(None)?,
    )?)
}

/// The idol's room with three scarabs, all too tough to fell soon, and what `mod new --luau` writes.
fn with_scripts() -> Outcome<Setup> {
    let (desk, problems) = (tempfile::tempdir()?, &mut Problems::default());
    let mut library = Library::built_in(problems);
    authoring::new_mod(
        &desk.path().join("wisp"),
        authoring::Template::Script,
        &library,
    )?;
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/mods");
    for folder in [
        examples.join("idol"),
        examples.join("scarab"),
        desk.path().join("wisp"),
    ] {
        library.add_path(&folder, problems);
    }
    let scarab = |id| {
        format!(
            r#"(id: "{id}", kind: "scarab:scarab", at: ({id}, 0, 3), props: {{ "health": 1000 }}),"#
        )
    };
    let room = std::fs::read_to_string(examples.join("idol/rooms/sanctum.ron"))?
        .replace(r#""idol": "1""#, r#""idol": "1", "scarab": "1""#)
        .replace(
            "yaw: 180),",
            &format!(
                r#"props: {{ "health": 1000 }}), {}"#,
                [-3, -1, 1].map(scarab).concat()
            ),
        );
    std::fs::write(desk.path().join("room.ron"), room)?;
    let room = library.room(&desk.path().join("room.ron"), problems);
    let setup =
        room.and_then(|room| Setup::prepare(&room, &library, &Sandbox::new(None).ok()?, problems));
    Ok(setup.ok_or_else(|| problems.first())?)
}

fn playtests(setup: &Setup) -> Outcome<()> {
    let plan = |threads| Plan {
        runs: 300,
        seed: 0,
        seconds: None,
        bots: vec![Skill::Fair],
        by: Vec::new(),
        threads,
    };
    let ticks = (0..300).map(|seed| {
        plan(1)
            .run(setup, Skill::Fair, seed, |_| true)
            .world()
            .tick
            .seconds()
    });
    let (played, mut times) = (ticks.sum::<f64>(), [Vec::new(), Vec::new()]);
    for _ in 0..ROUNDS {
        for (threads, times) in (1..).zip(&mut times) {
            let mut wins = None;
            times.push(timed(|| {
                wins = plan(threads)
                    .play(setup, None, &Progress::default(), &mut Problems::default())
                    .map(|found| found.figures.wins);
            }));
            if wins != Some(300) {
                return Err("the bot didn't win every run".into());
            }
        }
    }
    let [one, two] = times.map(median);
    println!("300 runs, {played:.0} s of play: {one:.3} s on one core, {two:.3} s on two");
    verdict_on(
        "played / taken, on one core",
        played / one,
        played / one >= 1000.0,
        "at least 1000",
    );
    verdict("two cores / one", two / one, 0.6);
    Ok(())
}

/// A restless player's: the camera turns in every tick, and they walk, cut and dodge.
fn input(tick: u64, setup: &Setup) -> Input {
    let seconds = (tick as f64 / 60.0) as f32;
    let mut input = Input::idle(Gaze::new(
        200.0 * (seconds * 0.37).sin() + 31.0 * seconds,
        15.0 + 9.0 * (seconds * 1.3).sin(),
    ));
    for (action, every, lasts) in [("forward", 200, 150), ("attack", 170, 1), ("dodge", 530, 1)] {
        (setup
            .catalogue
            .action(action)
            .filter(|_| tick % every < lasts))
        .inspect(|action| input.press(*action));
    }
    input
}

fn seeking(name: &str, setup: &Setup) -> Outcome<()> {
    let mut playthrough = Playthrough::begin(setup, 0, 1);
    let hour = timed(|| (0..HOUR).for_each(|tick| playthrough.step(&[input(tick, setup)])));
    let (bytes, before) = (playthrough.journal().bytes(), mebibytes("VmRSS"));
    let (journal, _) = Journal::read(&bytes, "the replay")?;
    let (mut timeline, mut playthrough, difference) =
        Timeline::of(&journal, setup, &Progress::default());
    if difference.is_some() || !playthrough.world().mods.faults.is_empty() {
        return Err("the replay differs, or a mod was stopped".into());
    }
    // Every other target is the tick before a snapshot, which is the worst.
    let targets = (1..=SEEKS).map(|number| {
        (number * 7919 * 31 % HOUR) / [1, 300][number as usize % 2] * [1, 300][number as usize % 2]
    });
    let seeks = targets.map(|target| {
        let tries = (0..3).map(|_| {
            timeline.seek(&mut playthrough, Tick(0));
            timed(|| timeline.seek(&mut playthrough, Tick(target.saturating_sub(1))))
        });
        median(tries.collect())
    });
    let (seeks, ten_seconds) = (seeks.collect::<Vec<_>>(), hour / 360.0);
    let worst = seeks.iter().copied().fold(0.0, f64::max);
    let grown = mebibytes("VmRSS")
        .zip(before)
        .map_or("?".into(), |(after, before)| {
            format!("{:.0}", after - before)
        });
    println!(
        "an hour {name}: ten seconds take {:.2} ms, a seek {:.2} ms and the worst {:.2} ms; the replay is {} KiB, and its timeline {} MiB by its own count and {grown} by the system's",
        ten_seconds * 1e3,
        median(seeks) * 1e3,
        worst * 1e3,
        bytes.len() >> 10,
        timeline.bytes() >> 20,
    );
    verdict(
        &format!("worst seek / ten seconds, {name}"),
        worst / ten_seconds,
        1.0,
    );
    Ok(())
}

fn main() -> Outcome<()> {
    let setup = prepare(&[])?;
    playtests(&setup)?;
    seeking("in the first room", &setup)?;
    seeking(
        "with six examples",
        &prepare(&["finesse", "shrine", "spitter", "stalker", "thorns", "waves"])?,
    )?;
    seeking("with three scripts", &with_scripts()?)
}
