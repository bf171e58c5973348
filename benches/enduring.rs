//! The process's memory over an hour in which the bot fights wave after wave.

use std::error::Error;

use bot::Run;
use content::{Problems, Skill};
use library::Library;
use playthrough::Playthrough;
use sandbox::Sandbox;

mod common;

const SETTLED: u64 = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let (problems, mut library) = (
        &mut Problems::default(),
        Library::built_in(&mut Problems::default()),
    );
    library.add_path(
        concat!(env!("CARGO_MANIFEST_DIR"), "/examples/mods/waves").as_ref(),
        problems,
    );
    let setup = common::prepare("waves:arena", &library, &Sandbox::new(None)?)?;
    let mut playthrough = Playthrough::begin(&setup, 0, 1);

    let run = Run {
        bot: Some(Skill::Expert),
        seconds: Some(3600.0),
        script: None,
    };
    let (mut by_minute, mut newest) = (Vec::new(), 0);
    run.play_while(&mut playthrough, problems, |_, world| {
        newest = world
            .objects
            .last()
            .map_or(newest, |object| object.id.0.max(newest));
        if world.tick.0 % 3600 == 0 {
            by_minute.extend(common::mebibytes("VmRSS"));
        }
        true
    });
    if by_minute.len() != 60 || !playthrough.world().mods.faults.is_empty() {
        return Err("the run ended early, a mod was stopped, or this system doesn't tell a process's memory".into());
    }
    let journal = playthrough.journal().bytes().len() as f64 / f64::from(1 << 20);
    let at = |minute: u64| by_minute[minute as usize - 1];
    println!(
        "an hour of waves, with {newest} objects in all: {:.1} MiB after {SETTLED} minutes, {:.1} after 30 and {:.1} after 60, of which the replay is {journal:.1}",
        at(SETTLED),
        at(30),
        at(60)
    );
    common::verdict("memory, at 60 minutes / at 5", at(60) / at(SETTLED), 1.05);
    Ok(())
}
