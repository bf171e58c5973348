//! Results go to standard output, and problems to standard error.

use std::io::{self, Write};

use std::borrow::Borrow;
use std::path::Path;

use content::{Problem, Problems, printable};
use playthrough::LogLine;

/// More would only bury the first, which are the ones to mend.
const MOST_SHOWN: usize = 200;

/// Prints them, and forgets them.
pub fn problems(problems: &mut Problems) {
    let problems = std::mem::take(problems);
    let mut terminal = io::stderr().lock();
    // With standard error gone, there is nowhere left to complain.
    for problem in problems.iter().take(MOST_SHOWN) {
        _ = writeln!(terminal, "{problem}\n");
    }
    if let more @ 1.. = problems.iter().len().saturating_sub(MOST_SHOWN) {
        _ = writeln!(terminal, "... and {more} more");
    }
}

/// A reader that has seen enough, as `head` does, is no failure.
pub fn result(text: &str) -> Result<(), Problem> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::error(format!("can't print the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// A word on how things are going, on standard error.
pub fn aside(text: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

pub fn json(value: &impl serde::Serialize) -> Result<(), Problem> {
    result(&to_json(value)?)
}

pub fn to_json(value: &impl serde::Serialize) -> Result<String, Problem> {
    let text = serde_json::to_string(value);
    let text = text.map_err(|error| Problem::error(format!("can't write JSON: {error}")))?;
    // JSON escapes only the first block of control characters, and terminals obey the second too.
    let escaped = text.chars().map(|c| {
        if c.is_control() {
            format!("\\u{:04x}", c as u32)
        } else {
            c.into()
        }
    });
    Ok(if text.contains(char::is_control) {
        escaped.collect()
    } else {
        text
    })
}

/// A line of `--json` from a window.
#[cfg(feature = "view")]
pub fn state(report: playthrough::Report, paused: bool) -> Result<(), Problem> {
    #[derive(serde::Serialize)]
    struct State {
        #[serde(flatten)]
        report: playthrough::Report,
        paused: bool,
    }
    json(&State { report, paused })
}

pub fn fault(fault: &sim::Fault) -> Problem {
    Problem::warning(format!("at tick {}, {fault}", fault.tick.0))
}

/// Mods' logs go to standard error.
pub fn log(lines: impl IntoIterator<Item = impl Borrow<LogLine>>) {
    let mut terminal = io::stderr().lock();
    for line in lines {
        _ = writeln!(terminal, "{}", line.borrow());
    }
}

pub fn path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// As it would be typed in a shell.
pub fn argument(typed: &Path) -> String {
    let text = path(typed);
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:".contains(c) || c == std::path::MAIN_SEPARATOR;
    if text.chars().all(is_plain) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
