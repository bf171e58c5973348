//! Co-op between separate processes, on loopback.

mod games;
mod proxy;
mod refusals;
mod supabase;
#[cfg(all(feature = "view", target_os = "linux"))]
mod windows;

use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::*;

/// A program that runs on while the test does.
struct Background {
    process: Process,
    /// The files that it prints to.
    out: PathBuf,
    err: PathBuf,
}

impl Desk {
    fn start(&self, arguments: &str) -> Background {
        self.start_command(&mut self.command(arguments))
    }

    fn start_command(&self, command: &mut Command) -> Background {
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

    /// And its address.
    fn relay(&self) -> (Background, String) {
        let mut relay = self.start("relay --listen 127.0.0.1:0");
        let address = relay.first_line().split('/').nth(2).unwrap().to_owned();
        (relay, address)
    }

    /// And the arguments that join it.
    fn serve(&self, arguments: &str) -> (Background, String) {
        let mut host = self.start(&format!("serve --json {arguments}"));
        let invitation: Value = serde_json::from_str(&host.first_line()).unwrap();
        let [code, relay] = ["code", "relay"].map(|name| invitation[name].as_str().unwrap());
        (
            host,
            format!("join {} --relay {relay}", code.to_lowercase()),
        )
    }
}

fn text(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap()
}

impl Background {
    #[track_caller]
    fn first_line(&mut self) -> String {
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
    fn says(&self, words: &str) {
        eventually(words, || text(&self.err).contains(words).then_some(()));
    }

    /// Asks it to stop, as Ctrl+C would.
    #[cfg(unix)]
    fn interrupt(&self) {
        let kill = Command::new("kill")
            .arg(self.process.0.id().to_string())
            .status();
        assert!(kill.unwrap().success());
    }

    fn finish(mut self) -> Said {
        Said {
            code: self.process.0.wait().unwrap().code(),
            out: text(&self.out),
            err: text(&self.err),
        }
    }
}

/// Waits for them all to succeed and to have ended with the same world, and gives the first's report.
#[track_caller]
fn agreed<const N: usize>(programs: [Background; N]) -> Value {
    let said = programs.map(Background::finish);
    let all: String = said.iter().map(|said| said.err.as_str()).collect();
    assert!(
        said.iter().all(|said| said.code == Some(0)) && !all.contains("warning"),
        "{all}"
    );
    let reports =
        said.map(|said| serde_json::from_str::<Value>(said.out.lines().last().unwrap()).unwrap());
    for field in ["ticks", "outcome", "players", "objects", "values", "flags"] {
        assert!(!reports[0][field].is_null());
        reports
            .iter()
            .for_each(|report| assert_eq!(report[field], reports[0][field], "{field}"));
    }
    reports[0].clone()
}
