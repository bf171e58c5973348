//! A progress bar on standard error, if that is a terminal, for as long as a job runs.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use playthrough::Progress;

const REFRESH: Duration = Duration::from_millis(100);

/// `unit` is what the job counts, such as "runs".
pub fn with_bar<T>(unit: &'static str, job: impl FnOnce(&Progress) -> T) -> T {
    let (progress, (running, done)) = (&Progress::default(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} {msg}, {eta} left");
            let bar = ProgressBar::no_length()
                .with_style(style.expect("the template is sound"))
                .with_message(unit);
            while done.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                let (position, length) = progress.count();
                bar.set_length(length);
                bar.set_position(position);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        job(progress)
    })
}
