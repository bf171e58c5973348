//! The RON libraries' errors, reworded for people, each with the likely fix.

use std::ops::Range;

use ron::Error;
use ron2::error::ErrorKind;

use super::outline::{Node, SpannedProblem};
use crate::diagnostics::problem::{Problem, did_you_mean};
use crate::diagnostics::text::Text;
use crate::value_error::ValueError;

/// The byte offset of a line and column, as `ron` counts them.
pub(crate) fn offset(text: &str, at: ron::error::Position) -> usize {
    let lines = text.split_inclusive('\n').take(at.line.saturating_sub(1));
    let line: usize = lines.map(str::len).sum();
    let column = text[line..].char_indices().nth(at.col.saturating_sub(1));
    column.map_or(text.len(), |(offset, _)| line + offset)
}

/// The text is not RON.
pub(crate) fn explain_syntax(
    error: &ron2::Error,
    span: Range<usize>,
    text: &str,
) -> SpannedProblem {
    let end = text.trim_end().len();
    let span = text.floor_char_boundary(span.start.min(end))..text.ceil_char_boundary(span.end);
    let found = text[span.start..end].chars().next();
    let (message, help) = match (error.kind(), found) {
        (ErrorKind::ExceededRecursionLimit, _) => (
            "the brackets here are nested too deeply".into(),
            "look for opening brackets that are never closed",
        ),
        (_, None) => (
            "the file ends too early".into(),
            "close every `(`, `[` and `{` that was opened",
        ),
        (_, Some(quote @ ('“' | '”' | '„' | '‘' | '’' | '\''))) => (
            format!("`{quote}` can't quote text"),
            "put text in straight double quotes: \"like this\"",
        ),
        (_, Some(c)) if !c.is_ascii() => (
            format!("unexpected character `{c}` (U+{:04X})", u32::from(c)),
            "retype it as plain ASCII; word processors swap spaces and dashes for look-alikes",
        ),
        (_, Some('#')) => (
            "unexpected `#`".into(),
            "start a comment with `//`, and put a colour in quotes: \"#c2185b\"",
        ),
        (_, Some('=')) => ("unexpected `=`".into(), "write `name: value`"),
        (ErrorKind::TrailingCharacters, _) => (
            "there is more text after the end of the file's value".into(),
            "remove it, or look above for a bracket that closes too early",
        ),
        (kind, _) => (
            kind.to_string(),
            "look just before this for a missing comma, quote or bracket",
        ),
    };
    (Problem::error(message).help(help), span)
}

/// The text is RON, but not of the expected form. `top` is the value that was being read.
pub(crate) fn explain_value(
    error: &Error,
    span: Range<usize>,
    top: &Node,
    text: &Text,
) -> SpannedProblem {
    let passed = &text.text[span.clone()];
    let start = span.end - passed.trim_start().len();
    let node = top.around(&(start..span.end));
    // When something is lacking, reading stops in front of the bracket that closes too soon.
    let enclosing = || top.around(&(span.end..span.end + 1)).span.clone();
    let expected = |what: &str, help: &str| Problem::error(format!("expected {what}")).help(help);
    let problem = match error {
        Error::NoSuchStructField {
            expected, found, ..
        } => {
            let problem = Problem::error(format!("unknown field `{found}`"));
            let key = node.key.clone().unwrap_or(span);
            let holder = top.around(&(key.start.saturating_sub(1)..node.span.end));
            let is_given = |field: &str| holder.names.contains_key(field);
            return (problem.meaning_word(found, *expected, is_given), key);
        }
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => Problem::error(format!("unknown word `{found}`")).help(did_you_mean(found, *expected)),
        Error::MissingStructField { field, .. } => {
            let problem = Problem::error(format!("the field `{field}` is missing"))
                .help(format!("add `{field}: ...` inside these brackets"));
            return (problem, enclosing());
        }
        Error::DuplicateStructField { field, .. } => {
            let problem = Problem::error(format!("`{field}` is given twice")).help("remove one");
            return (problem, node.key.clone().unwrap_or(span));
        }
        Error::Message(text) => {
            ValueError::behind(text).map_or_else(|| Problem::error(text), Problem::from)
        }
        Error::ExpectedDifferentLength {
            expected: what,
            found,
        } => {
            let help = format!("there are {found} here; decimals take a point, not a comma");
            return (expected(what, &help), enclosing());
        }
        Error::InvalidValueForType { expected: what, .. } => expected(what, "replace this value"),
        Error::ExpectedString => expected("text", "put it in double quotes: \"like this\""),
        Error::ExpectedFloat => expected("a number", "write it with no quotes or unit: `1.5`"),
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } | Error::IntegerOutOfBounds => {
            expected("a whole number", "write it with digits alone: `1`")
        }
        Error::ExpectedBoolean => expected("`true` or `false`", "write it with no quotes"),
        Error::ExpectedArray => expected("a list", "write `[first, second]`"),
        Error::ExpectedMap => expected("a map", "write `{ \"name\": value }`"),
        Error::ExpectedIdentifier => expected("a name", "write it with no quotes"),
        Error::ExpectedStructLike
        | Error::ExpectedNamedStructLike(_)
        | Error::ExpectedDifferentStructName { .. } => {
            expected("round brackets", "write `(name: value)`, or `Word(value)`")
        }
        Error::ExpectedStructLikeEnd | Error::ExpectedComma => Problem::error(
            "these brackets hold too many values",
        )
        .help("the manual gives each form, such as `WalkTo(x, z)`; decimals take a point: `1.5`"),
        other => Problem::error(other.to_string()).help("replace this value"),
    };
    (problem, node.span.clone())
}
