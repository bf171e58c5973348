//! What the word at a place in a script could be. It goes by the words just before it, and infers no types.

use std::collections::BTreeSet;

use super::api::{API, ApiEntry};

pub const KEYWORDS: [&str; 24] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "export", "false", "for",
    "function", "if", "in", "local", "nil", "not", "or", "repeat", "return", "then", "true",
    "type", "until", "while",
];

fn is_of_a_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// What the script calls the API.
fn api_name(script: &str) -> &str {
    let line = script
        .lines()
        .find(|line| line.contains("require") && line.contains("@nightfalls"));
    line.and_then(|line| {
        line.trim()
            .strip_prefix("local ")?
            .split(|c| !is_of_a_word(c))
            .next()
    })
    .unwrap_or("nf")
}

/// The entries that can follow `before`, a line up to the start of a word. `None` if that word is no one's member.
fn members(script: &str, before: &str) -> Option<Vec<&'static ApiEntry>> {
    let is_a_method = |entry: &ApiEntry| entry.signature.starts_with("(self");
    let all =
        |fits: &dyn Fn(&ApiEntry) -> bool| Some(API.iter().filter(|entry| fits(entry)).collect());
    if before.ends_with(':') {
        return all(&is_a_method);
    }
    let before = before
        .strip_suffix('.')
        .filter(|before| !before.ends_with('.'))?;
    let chain = &before[before
        .trim_end_matches(|c| is_of_a_word(c) || c == '.')
        .len()..];
    let (first, rest) = chain.split_at(chain.find('.').unwrap_or(chain.len()));
    match first {
        _ if first == api_name(script) => all(&|entry| entry.owner == format!("nf{rest}")),
        "task" => all(&|entry| entry.owner == "nf.task"),
        _ if before.trim_start().starts_with("function ") => all(&|entry| entry.owner == "Mod"),
        _ if first.starts_with(|c: char| c.is_ascii_digit()) => Some(Vec::new()),
        _ => all(&|entry| {
            !entry.owner.starts_with("nf") && entry.owner != "Mod" && !is_a_method(entry)
        }),
    }
}

/// The line up to the word that ends at `offset`, and that word. `None` in a comment or a string.
fn word_before(script: &str, offset: usize) -> Option<(&str, &str)> {
    let line = script[..offset].rsplit('\n').next()?;
    let is_prose = line.contains("--")
        || ['"', '\'', '`']
            .iter()
            .any(|quote| line.matches(*quote).count() % 2 == 1);
    (!is_prose).then(|| line.split_at(line.trim_end_matches(is_of_a_word).len()))
}

/// What the word that ends at `offset` could become, and how many bytes of it are typed.
pub fn complete(script: &str, offset: usize) -> (Vec<ApiEntry>, usize) {
    let Some((before, typed)) = word_before(script, offset) else {
        return (Vec::new(), 0);
    };
    let mut found = match members(script, before) {
        Some(members) => Vec::from_iter(members.into_iter().cloned()),
        None if typed.len() < 2 => Vec::new(),
        None => {
            let words =
                BTreeSet::from_iter(script.split(|c| !is_of_a_word(c)).chain(KEYWORDS).filter(
                    |word| word.starts_with(typed) && (*word != typed || KEYWORDS.contains(word)),
                ));
            words
                .into_iter()
                .map(|word| ApiEntry {
                    name: word.into(),
                    ..ApiEntry::default()
                })
                .collect()
        }
    };
    found.retain(|entry| entry.name.starts_with(typed));
    found.sort_by(|one, other| one.name.cmp(&other.name));
    found.dedup_by(|one, other| one.name == other.name);
    // A word that is whole needs nothing more.
    if found.iter().any(|entry| entry.name == typed) {
        found.clear();
    }
    (found, typed.len())
}

/// The entry for the word at `offset`, or else for the function whose arguments it is among.
pub fn explain(script: &str, offset: usize) -> Option<&'static ApiEntry> {
    let ending_at = |end: usize| {
        let (before, word) = word_before(script, end)?;
        members(script, before)?
            .into_iter()
            .find(|entry| entry.name == word)
    };
    let end = script.len() - script[offset..].trim_start_matches(is_of_a_word).len();
    let mut depth = 0;
    let line = script[..offset]
        .char_indices()
        .rev()
        .take_while(|(_, letter)| *letter != '\n');
    let mut open = line.filter(|(_, letter)| {
        depth += i32::from(*letter == ')') - i32::from(*letter == '(');
        *letter == '(' && depth < 0
    });
    ending_at(end).or_else(|| ending_at(open.next()?.0))
}
