//! What script mods cost when they do nothing, and how soon an edit to one is running.

mod common;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use authoring::{Builder, Template, WatchEvent, Watcher};
use common::{median, timed, verdict};
use content::Problems;
use library::Library;
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;

const MODS: usize = 20;
const ROUNDS: usize = 15;
/// Enough to hold two of the checkpoints that a run takes as it goes.
const TICKS: usize = 600;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn prepare(folders: &[PathBuf], sandbox: &Sandbox, problems: &mut Problems) -> Option<Setup> {
    let mut library = Library::built_in(problems);
    for folder in folders {
        library.add_path(folder, problems)?;
    }
    let room = library.room("base:first-room".as_ref(), problems)?;
    Setup::prepare(&room, &library, sandbox, problems)
}

/// Seconds from nothing to a run that has begun, and then for each of its ticks.
fn start_and_tick(folders: &[PathBuf], cache: &Path) -> Outcome<[f64; 2]> {
    let (problems, mut run) = (&mut Problems::default(), None);
    let start = timed(|| {
        let sandbox = problems.note(Sandbox::new(Some(cache)));
        let setup = sandbox.and_then(|sandbox| prepare(folders, &sandbox, problems));
        run = setup.map(|setup| Playthrough::begin(&setup, 0, 1));
    });
    let mut run = run.ok_or_else(|| problems.first())?;
    let ticks = timed(|| {
        for _ in 0..TICKS {
            run.step(&[]);
        }
    });
    match run.world().mods.faults.first() {
        Some(fault) => Err(fault.to_string().into()),
        None => Ok([start, ticks / TICKS as f64]),
    }
}

/// Each is what `mod new --luau` writes, less its spawning, so that it looks for enemies and finds none.
fn idle(desk: &Path) -> Outcome<()> {
    let (shipped, mut folders) = (Library::default(), Vec::new());
    for number in 0..MODS {
        let folder = desk.join(format!("m{number}"));
        authoring::new_mod(&folder, Template::Script, &shipped)?;
        let script = std::fs::read_to_string(folder.join("main.luau"))?;
        std::fs::write(
            folder.join("main.luau"),
            script.replace("if spot then", "if false then"),
        )?;
        folders.push(folder);
    }
    let cache = desk.join("cache");
    let [first, _] = start_and_tick(&folders, &cache)?;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([
            start_and_tick(&[], &cache)?,
            start_and_tick(&folders, &cache)?,
        ]);
    }
    let figure =
        |with: usize, of: usize| median(rounds.iter().map(|round| round[with][of]).collect());
    let [[start, tick], [start_with, tick_with]] =
        [0, 1].map(|with| [0, 1].map(|of| figure(with, of)));
    println!(
        "a first start with {MODS} script mods: {first:.2} s; later ones: {start_with:.3} s, and {start:.3} s with none"
    );
    println!(
        "a tick: {:.3} ms, and {:.3} ms with none",
        tick_with * 1e3,
        tick * 1e3
    );
    verdict(
        "added to a start / a tenth of a second",
        (start_with - start) / 0.1,
        1.0,
    );
    verdict(
        "added to a tick / a millisecond",
        (tick_with - tick) / 1e-3,
        1.0,
    );
    Ok(())
}

fn editing(desk: &Path) -> Outcome<()> {
    let folders = [desk.join("wisp")];
    authoring::new_mod(&folders[0], Template::Script, &Library::default())?;
    let (sandbox, problems) = (Arc::new(Sandbox::new(None)?), &mut Problems::default());
    let setup = prepare(&folders, &sandbox, problems).ok_or_else(|| problems.first())?;
    let (mut run, file) = (
        Playthrough::begin(&setup, 0, 1),
        folders[0].join("main.luau"),
    );
    let script = std::fs::read_to_string(&file)?;
    let mut watcher = Watcher::begin(folders.to_vec(), Builder::new(None), move |problems| {
        prepare(&folders, &sandbox, problems)
    });
    let mut times = Vec::new();
    for round in 0..ROUNDS {
        // So that the edits fall at every moment between two looks.
        std::thread::sleep(Duration::from_millis(round as u64 * 14));
        let word = format!("EDIT {round}");
        let ending = format!("function mod.reload() nf.hud.toast('{word}') end return mod");
        std::fs::write(&file, script.replace("return mod", &ending))?;
        let began = std::time::Instant::now();
        while run.toasts().all(|toast| toast.text != word) {
            match watcher.news() {
                Some(WatchEvent::Loaded(setup, _)) => {
                    run.reload(&setup).map_err(|refusal| refusal.problem)?
                }
                Some(WatchEvent::Broken(problems)) => return Err(problems.first().into()),
                _ => std::thread::sleep(Duration::from_secs(1) / 60),
            }
            run.step(&[]);
        }
        times.push(began.elapsed().as_secs_f64());
    }
    let worst = times.iter().copied().fold(0.0, f64::max);
    println!(
        "from saving a script to its first tick: {:.2} s, and {worst:.2} s at worst",
        median(times)
    );
    verdict("the worst / half a second", worst / 0.5, 1.0);
    Ok(())
}

fn main() -> Outcome<()> {
    let desk = tempfile::tempdir()?;
    idle(desk.path())?;
    editing(desk.path())
}
