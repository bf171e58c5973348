//! Questions at the terminal.

use std::io::{IsTerminal, Write};

/// Whether the user answers yes. An empty line is `by_default`, and no terminal or no answer is no.
pub fn agrees(question: &str, by_default: bool) -> bool {
    if !std::io::stdin().is_terminal() {
        return false;
    }
    let choices = if by_default { "[Y/n]" } else { "[y/N]" };
    _ = write!(std::io::stderr(), "{question} {choices} ");
    let mut answer = String::new();
    let length = std::io::stdin().read_line(&mut answer).unwrap_or(0);
    match &*answer.trim().to_lowercase() {
        "" => by_default && length > 0,
        word => ["y", "yes"].contains(&word),
    }
}
