//! Each sort of input at a large everyday size, and at ten times that: the time and the most memory
//! that the program takes over it.

mod common;

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};

use common::{median, verdict};

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = 5;
/// For ten times the input. Sorting and caches make a little more than ten.
const MOST: f64 = 13.0;
const MANIFEST: &str =
    r#"(id: "big", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#;

struct Job {
    what: &'static str,
    usual: usize,
    /// Writes so many in a folder.
    write: fn(&Path, usize) -> Outcome<()>,
    command: &'static str,
}

const JOBS: [Job; 7] = [
    Job {
        what: "objects in a room",
        usual: 4_000,
        write: room,
        command: "check room.ron",
    },
    Job {
        what: "objects in a save",
        usual: 4_000,
        write: save,
        command: "run room.ron --load it",
    },
    Job {
        what: "kinds in an archive",
        usual: 900,
        write: archive,
        command: "check big.zip",
    },
    Job {
        what: "rows in a table",
        usual: 1_000,
        write: table,
        command: "check big",
    },
    Job {
        what: "boxes in a recipe",
        usual: 900,
        write: recipe,
        command: "check big",
    },
    Job {
        what: "steps in a script",
        usual: 10_000,
        write: script,
        command: "run base:first-room --script it.ron",
    },
    Job {
        what: "seconds in a replay",
        usual: 1_000,
        write: replay,
        command: "replay it",
    },
];

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| item(number) + ",\n").collect()
}

fn write(folder: &Path, name: &str, text: &str) -> Outcome<()> {
    let path = folder.join(name);
    std::fs::create_dir_all(path.with_file_name(""))?;
    Ok(std::fs::write(path, text)?)
}

fn room(folder: &Path, count: usize) -> Outcome<()> {
    let objects = each(count, |id| {
        let kind = ["rock", "pillar", "light", "corruption"][id % 4];
        format!(
            r#"(id: "{id}", kind: "base:{kind}", at: ({}, 0, {}))"#,
            id % 200 * 3,
            id / 200 * 3 + 3
        )
    });
    let start = r#"(id: "start", kind: "base:start", at: (0, 0, 0))"#;
    write(
        folder,
        "room.ron",
        &format!(
            r#"(format: 1, name: "", mods: {{ "base": "1" }}, objects: [{start}, {objects}])"#
        ),
    )
}

fn save(folder: &Path, count: usize) -> Outcome<()> {
    room(folder, count)?;
    run(folder, "run room.ron --seconds 0.1 --save it").map(drop)
}

fn archive(folder: &Path, count: usize) -> Outcome<()> {
    write(folder, "big/mod.ron", MANIFEST)?;
    for name in 0..count {
        write(
            folder,
            &format!("big/kinds/{name}.ron"),
            r#"(name: "Post", look: (parts: [(shape: Box(1, 2, 1))]))"#,
        )?;
    }
    run(folder, "mod pack big --out big.zip").map(drop)
}

fn table(folder: &Path, count: usize) -> Outcome<()> {
    write(folder, "big/mod.ron", MANIFEST)?;
    let rows = each(count, |id| {
        format!(r#"(id: "{id}", kind: "base:rock", next: "{}")"#, id / 2)
    });
    write(
        folder,
        "big/tables/a.ron",
        &format!(r#"(columns: {{ "kind": Kind, "next": Row("a") }}, rows: [{rows}])"#),
    )
}

fn recipe(folder: &Path, count: usize) -> Outcome<()> {
    write(folder, "big/mod.ron", MANIFEST)?;
    let parts = each(count, |place| {
        format!(
            "(shape: Box(1, 1, 1), at: ({}, 0.5, {}))",
            place % 100 * 2,
            place / 100 * 2
        )
    });
    write(folder, "big/models/a.ron", &format!("(parts: [{parts}])"))
}

fn script(folder: &Path, count: usize) -> Outcome<()> {
    let steps = each(count / 2, |step| {
        format!(r#"Face({}), Hold(["forward"], 0.05)"#, step * 37 % 360)
    });
    write(folder, "it.ron", &format!("[{steps}]"))
}

fn replay(folder: &Path, seconds: usize) -> Outcome<()> {
    run(
        folder,
        &format!("run base:first-room --seconds {seconds} --record it"),
    )
    .map(drop)
}

/// Seconds, and MiB. Nothing that is forged is kept.
fn run(folder: &Path, arguments: &str) -> Outcome<[f64; 2]> {
    _ = std::fs::remove_dir_all(folder.join("home/cache/forge"));
    let mut command = Command::new("time");
    command
        .args([
            "--format=%M",
            "--output=memory",
            env!("CARGO_BIN_EXE_nightfalls"),
        ])
        .args(arguments.split(' '))
        .env("NIGHTFALLS_HOME", folder.join("home"))
        .current_dir(folder)
        .stdout(Stdio::null());
    let mut output = None;
    let seconds = common::timed(|| output = command.output().ok());
    let output = output.ok_or("this needs GNU `time`")?;
    if !output.status.success() {
        return Err(format!(
            "`{arguments}` failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    let kibibytes: f64 = std::fs::read_to_string(folder.join("memory"))?
        .trim()
        .parse()?;
    Ok([seconds, kibibytes / 1024.0])
}

fn main() -> Outcome<()> {
    for Job {
        what,
        usual,
        write,
        command,
    } in JOBS
    {
        let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
        for (folder, count) in folders.iter().zip([usual, 10 * usual]) {
            write(folder.path(), count)?;
            // Compiles the base game's code.
            run(folder.path(), command)?;
        }
        let round = |_| {
            Ok([
                run(folders[0].path(), command)?,
                run(folders[1].path(), command)?,
            ])
        };
        let rounds = (0..ROUNDS).map(round).collect::<Outcome<Vec<_>>>()?;
        let [[time, memory], [more_time, more_memory]] = [0, 1].map(|size| {
            [0, 1].map(|figure| median(rounds.iter().map(|round| round[size][figure]).collect()))
        });
        println!(
            "{usual} {what}: {time:.3} s and {memory:.0} MiB; ten times: {more_time:.3} s and {more_memory:.0} MiB"
        );
        verdict("  time", more_time / time, MOST);
        verdict("  memory", more_memory / memory, MOST);
    }
    Ok(())
}
