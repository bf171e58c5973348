//! Running a compiler, and telling what went wrong.

use std::path::Path;
use std::process::{Command, Stdio};

use content::{Problem, Problems};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verbosity {
    /// Its messages go straight to standard error.
    Aloud,
    /// Its errors become problems.
    Quiet,
}

/// What `command` prints to standard output. `install` says how to get the program.
pub(super) fn run(
    command: &mut Command,
    voice: Verbosity,
    install: &str,
) -> Result<Vec<u8>, Problems> {
    let program = Path::new(command.get_program()).display().to_string();
    if voice == Verbosity::Aloud {
        command.stderr(Stdio::inherit());
    }
    let output = command.stdin(Stdio::null()).output();
    let output = output
        .map_err(|error| Problem::error(format!("can't run `{program}`: {error}")).help(install))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let folder = command.get_current_dir().unwrap_or(Path::new("."));
    let mut problems = Problems::default();
    // rustc's short form and clang's own: `file:line:column: error: ...`.
    for line in said
        .lines()
        .filter(|line| line.contains(": error") || line.contains(": fatal error"))
    {
        let line = line.replacen(" error:", "", 1);
        let is_own = line.starts_with("src");
        problems.push(Problem::error(if is_own {
            folder.join(line).display().to_string()
        } else {
            line
        }));
    }
    if problems.iter().len() == 0 {
        let from_error = said.find("error").map_or(&*said, |at| &said[at..]);
        let reason = match from_error.split_whitespace().collect::<Vec<_>>().join(" ") {
            reason if reason.is_empty() => "its errors are above".into(),
            reason => reason,
        };
        problems.push(Problem::error(format!(
            "`{}` doesn't build: {reason}",
            folder.display()
        )));
    }
    Err(problems)
}
