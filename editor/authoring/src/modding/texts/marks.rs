//! Finding the texts that source code marks: with `text!` and `plural!` in Rust, and in C with
//! gettext's `_`, `N_` and `ngettext`.

use std::path::{Path, PathBuf};

use content::{Problem, limits};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarkedText {
    pub text: String,
    pub plural: Option<String>,
    /// From the top of its mod, with `/` between folders.
    pub path: String,
    pub line: usize,
}

/// Each mark, and how many texts follow it.
const MARKS: [(&str, usize); 5] = [
    ("text!", 1),
    ("plural!", 2),
    ("_", 1),
    ("N_", 1),
    ("ngettext", 2),
];

/// Those in `files`, which are within `root`. Files in other languages are passed over.
pub fn marked_in(root: &Path, files: &[PathBuf]) -> Result<Vec<MarkedText>, Problem> {
    let mut all = Vec::new();
    for file in files {
        if file
            .extension()
            .is_some_and(|ending| ["rs", "c", "h"].iter().any(|known| ending == *known))
        {
            let bytes = content::read_file(file, limits::TEXT_BYTES)?;
            let source = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
            all.extend(find_marks(&source, &library::path_within(root, file)));
        }
    }
    Ok(all)
}

#[derive(PartialEq)]
pub(super) enum Token<'a> {
    /// A name with any `!` after it, or one character.
    Word(&'a str),
    Text(String),
}

fn find_marks(source: &str, path: &str) -> Vec<MarkedText> {
    let (tokens, mut found) = (tokens(source), Vec::new());
    for (place, (token, line)) in tokens.iter().enumerate() {
        let Some((_, count)) = MARKS.iter().find(|(mark, _)| *token == Token::Word(mark)) else {
            continue;
        };
        let mut pairs = tokens[place + 1..].chunks(2).zip(["(", ","]).take(*count);
        let mut next = || match pairs.next()? {
            ([(Token::Word(lead), _), (Token::Text(text), _)], wanted) if *lead == wanted => {
                Some(text.clone())
            }
            _ => None,
        };
        if let Some(text) = next() {
            let (plural, path) = (next(), path.into());
            found.push(MarkedText {
                text,
                plural,
                path,
                line: *line,
            });
        }
    }
    found
}

/// Each with its line, and with no comments. Strings that stand side by side are one, as in C.
fn tokens(mut rest: &str) -> Vec<(Token<'_>, usize)> {
    let (mut tokens, mut line) = (Vec::new(), 1);
    while let Some(first) = rest.chars().next() {
        let (piece, after) = rest.split_at(token_length(rest, first));
        if piece.ends_with(['"', '#']) && piece.len() > 1 && !piece.starts_with('/') {
            // RON's strings are Rust's, but for a `\` at the end of a line.
            let lines: Vec<_> = piece.split("\\\n").map(str::trim_start).collect();
            let text = content::Source::fragment(&lines.concat())
                .and_then(|source| source.top().read::<String>());
            match (tokens.last_mut(), text) {
                (Some((Token::Text(earlier), _)), Ok(text)) => *earlier += &text,
                (_, Ok(text)) => tokens.push((Token::Text(text), line)),
                (_, Err(_)) => tokens.push((Token::Word(piece), line)),
            }
        } else if !first.is_whitespace() && !piece.starts_with("//") && !piece.starts_with("/*") {
            tokens.push((Token::Word(piece), line));
        }
        (line, rest) = (line + piece.matches('\n').count(), after);
    }
    tokens
}

/// In bytes, of the comment, string, character or name that `text` begins with.
fn token_length(text: &str, first: char) -> usize {
    let through = |from: usize, end: &str| {
        text[from..]
            .find(end)
            .map_or(text.len(), |at| from + at + end.len())
    };
    let hashes = text[first.len_utf8()..]
        .bytes()
        .take_while(|byte| *byte == b'#')
        .count();
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_';
    match first {
        '/' if text.starts_with("//") => through(0, "\n"),
        '/' if text.starts_with("/*") => through(2, "*/"),
        'r' if text[1 + hashes..].starts_with('"') => {
            through(hashes + 2, &format!("\"{}", "#".repeat(hashes)))
        }
        '\'' if let Some(quote) = ["'\"'", "'\\\"'"]
            .iter()
            .find(|quote| text.starts_with(**quote)) =>
        {
            quote.len()
        }
        '"' => {
            let mut is_escaped = false;
            let end = text[1..].find(|c| {
                let is_the_end = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                is_the_end
            });
            end.map_or(text.len(), |end| end + 2)
        }
        _ if is_in_a_name(first) => {
            let end = text.find(|c| !is_in_a_name(c)).unwrap_or(text.len());
            end + usize::from(text[end..].starts_with('!'))
        }
        _ => first.len_utf8(),
    }
}
