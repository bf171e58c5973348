//! Programs that run on while a test does.

use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::*;

pub struct Background {
    pub process: Process,
    /// The files that it prints to.
    pub out: PathBuf,
    pub err: PathBuf,
}

impl Desk {
    pub fn start(&self, arguments: &str) -> Background {
        self.start_command(&mut self.command(arguments))
    }

    pub fn start_command(&self, command: &mut Command) -> Background {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        let number = STARTED.fetch_add(1, Ordering::Relaxed);
        let [out, err] = ["out", "err"].map(|ending| self.path(&format!("{number}.{ending}")));
        let process = command
            .stdin(std::process::Stdio::null())
            .stdout(File::create(&out).unwrap())
            .stderr(File::create(&err).unwrap());
        Background {
            process: Process(process.spawn().unwrap()),
            out,
            err,
        }
    }
}

pub fn text(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap()
}

impl Background {
    #[track_caller]
    pub fn first_line(&mut self) -> String {
        eventually("it prints a line", || {
            let has_ended = self.process.0.try_wait().unwrap().is_some();
            let line = text(&self.out)
                .split_once('\n')
                .map(|(line, _)| line.to_owned());
            assert!(line.is_some() || !has_ended, "{}", text(&self.err));
            line
        })
    }

    #[track_caller]
    pub fn says(&self, words: &str) {
        eventually(words, || text(&self.err).contains(words).then_some(()));
    }

    /// Asks it to stop, as Ctrl+C would.
    #[cfg(unix)]
    pub fn interrupt(&self) {
        let kill = Command::new("kill")
            .arg(self.process.0.id().to_string())
            .status();
        assert!(kill.unwrap().success());
    }

    pub fn finish(mut self) -> Said {
        Said {
            code: self.process.0.wait().unwrap().code(),
            out: text(&self.out),
            err: text(&self.err),
        }
    }
}
