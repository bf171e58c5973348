//! Each game's frame times, all through the expert bot's win.

use std::time::Duration;

use content::{Problem, Problems};
use library::Library;
use playthrough::ReplayPlayer;
use sandbox::Sandbox;

use crate::common::{expert_run, prepare, verdict};

const SIZE: (u32, u32) = (1920, 1080);
/// How many pictures are drawn of each game, evenly spaced.
const PICTURES: u64 = 1500;

pub fn time(name: &str) -> Result<(), Problem> {
    let library = Library::built_in(&mut Problems::default());
    let setup = prepare(name, &library, &Sandbox::new(None)?)?;
    let played = expert_run(&setup);

    let ticks = played.world().run_tick().0;
    let (mut replaying, mut again) = ReplayPlayer::begin(&played.journal(), &setup);
    let frames = (0..ticks).filter_map(|tick| {
        replaying.step(&mut again);
        tick.is_multiple_of(ticks.div_ceil(PICTURES))
            .then(|| again.frame())
    });
    let mut times = view::frame_times(setup.catalogue.clone(), frames, SIZE)?;
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "{name}: {} pictures; the median {median:.1?}, 99% within {slow:.1?}",
        times.len()
    );
    verdict(
        "  the median / a sixtieth of a second",
        median.div_duration_f64(Duration::from_secs(1) / 60),
        1.0,
    );
    Ok(())
}
