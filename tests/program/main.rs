//! The built program, run as its users run it.
#![cfg(test)]

mod background;
mod checking;
#[cfg(all(feature = "view", target_os = "linux"))]
mod church;
mod co_op;
#[cfg(all(feature = "view", target_os = "linux"))]
mod display;
#[cfg(feature = "view")]
mod drawing;
#[cfg(all(feature = "view", target_os = "linux"))]
mod editing;
mod forging;
#[path = "../support/gltf.rs"]
mod gltf;
mod hearing;
mod helping;
mod importing;
mod installing;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(all(feature = "view", target_os = "linux"))]
mod mod_making;
mod modding;
#[cfg(all(feature = "view", target_os = "linux"))]
mod options;
#[cfg(feature = "view")]
mod pad;
mod patching;
mod playtesting;
mod publishing;
mod released;
#[cfg(all(feature = "view", target_os = "linux"))]
mod reloading;
mod replaying;
mod running;
mod saving;
mod scripting;
mod setting;
mod sharing;
#[cfg(feature = "view")]
mod slow_pictures;
#[cfg(all(feature = "view", target_os = "linux"))]
mod talking;
#[cfg(all(feature = "view", target_os = "linux"))]
mod title;
mod translating;
mod travelling;
#[cfg(all(feature = "view", target_os = "linux"))]
mod watching;
#[cfg(feature = "view")]
mod wheel;
#[cfg(all(feature = "view", target_os = "linux"))]
mod window;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const DUEL: &str = r##"// Comments survive the editor.
(
    format: 1,
    name: "Duel",
    mods: { "base": "1" },
    objects: [
        (id: "start", kind: "base:start", at: (0, 0, 3.5)),
        (id: "north", kind: "base:wall", at: (0, 0, -8), yaw: 0, size: (16, 4, 1)),
        (id: "left", kind: "base:corruption", at: (-3.6, 0, -1.5), props: { "health": 5 }),
        (id: "glow", kind: "base:light", at: (0, 2, 0), props: { "color": "#c2185b" }),
    ],
)
"##;

/// Waits for a state, never for a time; after two minutes it is a hang.
#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = std::time::Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(
            began.elapsed().as_secs() < 120,
            "gave up waiting until {what}"
        );
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// An empty folder to work in, with a home of its own and no display.
struct Desk {
    folder: tempfile::TempDir,
}

struct Process(std::process::Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Said {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self {
            folder: tempfile::tempdir().unwrap(),
        };
        // Compiled code is found by its hash, so every test can share it.
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("code");
        for folder in [&shared, &desk.path("home/cache")] {
            std::fs::create_dir_all(folder).unwrap();
        }
        std::os::unix::fs::symlink(shared, desk.path("home/cache/code")).unwrap();
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        self.write_bytes(name, text.as_bytes());
    }

    fn write_bytes(&self, name: &str, bytes: &[u8]) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nightfalls"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path());
        command
            .env("NIGHTFALLS_HOME", self.path("home"))
            .env_remove("NIGHTFALLS_RELAY_URL")
            .env_remove("NIGHTFALLS_RELAY_KEY")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, arguments: &str) -> Said {
        Said::by(&mut self.command(arguments))
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).succeeds().out).unwrap()
    }
}

impl Said {
    fn by(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            code: output.status.code(),
            out,
            err,
        }
    }

    #[track_caller]
    fn succeeds(self) -> Self {
        self.ends(0, &[])
    }

    /// Asserts the exit code, and that standard error holds each of `words`.
    #[track_caller]
    fn ends(self, code: i32, words: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        for word in words {
            assert!(self.err.contains(word), "wanted `{word}` in\n{}", self.err);
        }
        self
    }
}
