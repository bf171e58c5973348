//! A text with its arguments kept apart, so that it can be translated before they are put in.
//!
//! It is packed into a plain string, and so goes wherever a text does, saves included. It is
//! `OPEN text NEXT plural`, then `NEXT name NEXT value` for each argument, and `CLOSE`. Those three
//! are among the characters that Unicode keeps for a program's own use. A value can hold more messages.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use crate::{limits, placeholders};

const OPEN: char = '\u{fdd0}';
const NEXT: char = '\u{fdd1}';
const CLOSE: char = '\u{fdd2}';
const MARKS: [char; 3] = [OPEN, NEXT, CLOSE];

/// How many messages can be inside one another.
const DEEPEST: usize = 8;

/// The argument that picks a plural's form.
pub const COUNT: &str = "count";

pub type Arguments<'a> = &'a [(&'a str, &'a dyn Display)];

/// `text`, in which `$name` stands for the argument of that name.
pub fn format(text: &str, arguments: Arguments) -> String {
    pack([text, ""], arguments)
}

/// `one` or `other`, or the form that the player's language has for `count`.
pub fn plural(one: &str, other: &str, count: u64, arguments: Arguments) -> String {
    pack(
        [one, other],
        &[&[(COUNT, &count as &dyn Display)], arguments].concat(),
    )
}

/// Whether an argument can be called this.
pub fn is_a_name(name: &str) -> bool {
    placeholders::split(&format!("${name}")).next() == Some(("", Some(name)))
}

/// Whether `text` has a `$name` in it.
pub fn has_arguments(text: &str) -> bool {
    placeholders::split(text).any(|(_, name)| name.is_some())
}

/// A text that is never translated, such as one that the player has typed.
pub fn verbatim(text: &str) -> String {
    pack(["", text], &[])
}

/// `text`, translated and then put in capitals. Put in capitals first, it could be taken for another text.
pub fn capitals(text: &str) -> String {
    pack(["", ""], &[("text", &text)])
}

/// `text` as it reads with no translation.
pub fn english(text: &str) -> String {
    render(text, &|_, _| None)
}

fn pack(texts: [&str; 2], arguments: Arguments) -> String {
    let [one, other] = texts.map(|text| text.replace(MARKS, ""));
    let mut packed = format!("{OPEN}{one}{NEXT}{other}");
    for (name, value) in arguments {
        _ = write!(packed, "{NEXT}{name}{NEXT}{value}");
    }
    packed + CLOSE.encode_utf8(&mut [0; 4])
}

/// Marks a text for translators. With arguments, each `name` or `name = value`, it gives a
/// [`message`](self) in which `$name` stands for that value.
#[macro_export]
macro_rules! text {
    ($text:literal $(,)?) => { $text };
    ($text:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::message::format($text, &[$((stringify!($name), &$crate::argument!($name $(= $value)?))),+])
    };
}

/// As [`text!`], with a form for one and a form for any other `$count`.
#[macro_export]
macro_rules! plural {
    ($one:literal, $other:literal, $count:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::message::plural(
            $one,
            $other,
            u64::try_from($count).unwrap_or_default(),
            &[$((stringify!($name), &$crate::argument!($name $(= $value)?))),*],
        )
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! argument {
    ($name:ident) => {
        $name
    };
    ($name:ident = $value:expr) => {
        $value
    };
}

/// Gives the translation of an English text, in its form for a count.
type Translate<'a> = &'a dyn Fn(&str, u64) -> Option<String>;

/// `text` translated, with any messages' arguments put in.
pub(crate) fn render(text: &str, translate: Translate) -> String {
    render_within(text, translate, DEEPEST)
}

fn render_within(text: &str, translate: Translate, depth: usize) -> String {
    if !text.contains(MARKS) {
        return translate(text, 1).unwrap_or_else(|| text.into());
    }
    let pieces = unpack(text).into_iter().map(|piece| match piece {
        Piece::Plain(text) => text.into(),
        Piece::Message(_) if depth == 0 => String::new(),
        Piece::Message(fields) => fill(&fields, translate, depth - 1),
    });
    pieces.collect()
}

fn fill(fields: &[&str], translate: Translate, depth: usize) -> String {
    let (one, other) = (fields[0], fields.get(1).copied().unwrap_or_default());
    match (one, fields.get(3)) {
        ("", Some(text)) => return render_within(text, translate, depth).to_uppercase(),
        ("", None) => return other.into(),
        _ => {}
    }
    let arguments = fields.get(2..).unwrap_or_default().chunks_exact(2);
    let values: BTreeMap<_, _> = (arguments.clone())
        .map(|pair| {
            (
                pair[0].to_lowercase(),
                render_within(pair[1], translate, depth),
            )
        })
        .collect();
    let count = arguments
        .into_iter()
        .find(|pair| pair[0].eq_ignore_ascii_case(COUNT) && !other.is_empty());
    let count = count.and_then(|pair| pair[1].parse().ok()).unwrap_or(1);
    let form =
        (translate(one, count)).unwrap_or_else(|| if count == 1 { one } else { other }.into());
    let mut filled = String::new();
    for (before, name) in placeholders::split(&form) {
        filled += before;
        match name.map(|name| (name, values.get(&name.to_lowercase()))) {
            Some((_, Some(value))) => filled += value,
            Some((name, None)) => filled.extend(["$", name]),
            None => {}
        }
        if filled.len() > limits::TRANSLATION_BYTES {
            filled.truncate(filled.floor_char_boundary(limits::TRANSLATION_BYTES));
            break;
        }
    }
    filled
}

enum Piece<'a> {
    Plain(&'a str),
    /// The text, its plural, and then each argument's name and value.
    Message(Vec<&'a str>),
}

/// Any string can be unpacked: a message that was cut short ends with the text, and a stray mark is dropped.
fn unpack(text: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut fields) = (Vec::new(), Vec::new());
    let (mut depth, mut start) = (0_usize, 0);
    for (offset, mark) in text.match_indices(MARKS) {
        let (before, mark) = (&text[start..offset], mark.chars().next().unwrap_or(CLOSE));
        match (depth, mark) {
            (0, _) => pieces.push(Piece::Plain(before)),
            (1, NEXT | CLOSE) => fields.push(before),
            _ => {}
        }
        if depth == 0 || depth == 1 && mark != OPEN {
            start = offset + mark.len_utf8();
        }
        if (depth, mark) == (1, CLOSE) {
            pieces.push(Piece::Message(std::mem::take(&mut fields)));
        }
        depth = match mark {
            OPEN => depth + 1,
            CLOSE => depth.saturating_sub(1),
            _ => depth,
        };
    }
    fields.push(&text[start..]);
    pieces.push(match depth {
        0 => Piece::Plain(&text[start..]),
        _ => Piece::Message(fields),
    });
    pieces
}
