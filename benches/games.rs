//! What each shipped game costs to start, and what its ticks cost while the expert bot wins it.

mod common;

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use common::{median, timed, verdict};
use content::Problems;
use library::Library;
use playthrough::{ReplayPlayer, Setup};
use sandbox::Sandbox;
use sim::{Outcome, Tick};

const ROUNDS: usize = 5;

/// From nothing to a room that is ready to play, and the seconds that took.
fn start(name: &str, cache: &Path) -> Result<(Setup, f64), Box<dyn Error>> {
    let (began, problems) = (Instant::now(), &mut Problems::default());
    let sandbox = Sandbox::new(Some(&cache.join("code")))?;
    let mut library = Library::built_in(problems);
    library.cache = Some(cache.into());
    let setup = common::prepare(name, &library, &sandbox)?;
    Ok((setup, began.elapsed().as_secs_f64()))
}

/// Seconds for the bot to win, its thinking included, and for each tick when that is replayed in a
/// `fresh` setup, which has no navigation mesh yet; and the bytes of that replay.
fn win(setup: &Setup, fresh: &Setup) -> Result<(f64, Vec<f64>, usize), Box<dyn Error>> {
    let began = Instant::now();
    let played = common::expert_run(setup);
    let whole = began.elapsed().as_secs_f64();
    let (mut replaying, mut again) = ReplayPlayer::begin(&played.journal(), fresh);
    let ticks = (0..played.world().run_tick().0).map(|_| timed(|| _ = replaying.step(&mut again)));
    let ticks = ticks.collect();
    if again.world().outcome != Outcome::Won {
        return Err("the bot didn't win".into());
    }
    Ok((whole, ticks, played.journal().bytes().len()))
}

fn main() -> Result<(), Box<dyn Error>> {
    for name in common::GAMES {
        let (mut figures, mut rounds) = (<[Vec<f64>; 3]>::default(), Vec::new());
        let mut an_hour = 0.0;
        for _ in 0..ROUNDS {
            let cache = tempfile::tempdir()?;
            let (fresh, first) = start(name, cache.path())?;
            let (setup, later) = start(name, cache.path())?;
            let (whole, ticks, bytes) = win(&setup, &fresh)?;
            an_hour = bytes as f64 / ticks.len() as f64 * 216_000.0 / f64::from(1 << 20);
            for (all, one) in figures.iter_mut().zip([first, later, whole]) {
                all.push(one);
            }
            rounds.push(ticks);
        }
        let [first, later, whole] = figures.map(median);
        // Every round has the same ticks.
        let of_tick = |tick: usize| median(rounds.iter().map(|round| round[tick]).collect());
        let ticks: Vec<_> = (0..rounds[0].len()).map(of_tick).collect();
        let (count, worst) = (
            ticks.len() as f64,
            ticks.iter().copied().fold(0.0, f64::max),
        );
        println!(
            "{name}: first start {first:.3} s, later {later:.3} s; a tick {:.1} µs, the worst {:.2} ms; played / taken, with the bot {:.0}",
            ticks.iter().sum::<f64>() / count * 1e6,
            worst * 1e3,
            count * f64::from(Tick::SECONDS) / whole
        );
        let long = ticks
            .iter()
            .filter(|tick| **tick > f64::from(Tick::SECONDS));
        println!(
            "  {} of its {count} ticks take longer than they last",
            long.count()
        );
        verdict(
            "  the worst tick / a sixtieth of a second",
            worst / f64::from(Tick::SECONDS),
            0.5,
        );
        verdict("  MiB in an hour's replay, at that rate", an_hour, 10.0);
    }
    Ok(())
}
