//! What the benchmarks measure and print with. Each uses only some of it.
#![allow(dead_code)]

use std::time::Instant;

use bot::Run;
use content::{Problem, Problems, Skill};
use library::Library;
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;

/// In seconds.
pub fn timed(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

pub fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

/// On Linux: `VmRSS` is this process's memory now, and `VmHWM` its most.
pub fn mebibytes(which: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix(which)?.strip_prefix(':'))?;
    Some(line.trim().trim_end_matches(" kB").parse::<f64>().ok()? / 1024.0)
}

pub fn verdict(name: &str, ratio: f64, most: f64) {
    verdict_on(name, ratio, ratio <= most, &format!("at most {most}"));
}

pub fn verdict_on(name: &str, ratio: f64, is_met: bool, target: &str) {
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("{name:44}{ratio:>10.3}   {target}: {verdict}");
}

/// Where each built-in game begins.
pub const GAMES: [&str; 4] = [
    "base:first-room",
    "keep:gate",
    "serpent:church",
    "valley:drowned-valley",
];

/// The room called `name`, ready to play.
pub fn prepare(name: &str, library: &Library, sandbox: &Sandbox) -> Result<Setup, Problem> {
    let problems = &mut Problems::default();
    let room = library.room(name.as_ref(), problems);
    room.and_then(|room| Setup::prepare(&room, library, sandbox, problems))
        .ok_or_else(|| problems.first())
}

/// The expert bot's run, to its end.
pub fn expert_run(setup: &Setup) -> Playthrough {
    let run = Run {
        bot: Some(Skill::Expert),
        ..Run::default()
    };
    let mut played = Playthrough::begin(setup, 0, 1);
    run.play(&mut played, &mut Problems::default());
    played
}
