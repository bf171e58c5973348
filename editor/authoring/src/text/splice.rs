//! Setting, adding and removing one value of some RON text.

use std::ops::Range;

use content::{Problem, Source, ValueRef, quoted};

use super::gaps::{after_comma, line_end, starts_line};

/// The order in which the fields of rooms and objects are added.
const ORDER: [&str; 18] = [
    "format", "id", "name", "kind", "prefab", "mods", "sky", "fog", "moon", "ambient", "ground",
    "prefabs", "objects", "at", "yaw", "tilt", "size", "props",
];

/// One step of the way from a value to another inside it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step<'a> {
    Field(&'a str),
    Key(&'a str),
    Item(usize),
}

impl Step<'_> {
    pub(crate) fn from(self, spot: ValueRef) -> Option<ValueRef> {
        match self {
            Self::Field(name) | Self::Key(name) => spot.get(name),
            Self::Item(index) => spot.items().nth(index),
        }
    }

    /// `value` as it is written inside the brackets that this step leads into.
    fn entry(self, value: &str) -> String {
        match self {
            Self::Field(name) => format!("{name}: {value}"),
            Self::Key(name) => format!("{}: {value}", quoted(name)),
            Self::Item(_) => value.into(),
        }
    }

    fn enclose(self, value: &str) -> String {
        let entry = self.entry(value);
        match self {
            Self::Field(_) => format!("({entry})"),
            Self::Key(_) => format!("{{ {entry} }}"),
            Self::Item(_) => format!("[{entry}]"),
        }
    }

    fn leads_into(self, spot: ValueRef) -> bool {
        let is_named = spot.names().next().is_some() || spot.items().len() == 0;
        match self {
            Self::Field(_) => spot.written().ends_with(')') && is_named,
            Self::Key(_) => spot.written().ends_with('}'),
            Self::Item(_) => spot.written().ends_with([']', ')']),
        }
    }
}

fn replaced(text: &str, span: Range<usize>, with: &str) -> String {
    [&text[..span.start], with, &text[span.end..]].concat()
}

/// `text` with `value` at `path`. Whatever of the path is missing is added.
pub(crate) fn set(text: &str, path: &[Step], value: &str) -> Result<String, Problem> {
    let source = Source::fragment(text)?;
    let mut spot = source.top();
    for (depth, step) in path.iter().enumerate() {
        let Some(inner) = step.from(spot) else {
            let deeper = path[depth + 1..].iter().rev();
            let value = deeper.fold(value.to_string(), |value, step| step.enclose(&value));
            return Ok(if step.leads_into(spot) {
                insert(text, spot, predecessor(spot, *step), &step.entry(&value))
            } else {
                replaced(text, spot.span(), &step.enclose(&value))
            });
        };
        spot = inner;
    }
    Ok(replaced(text, spot.span(), value))
}

fn predecessor<'a>(within: ValueRef<'a>, step: Step) -> Option<ValueRef<'a>> {
    let earlier = match step {
        Step::Field(name) => ORDER.iter().position(|known| *known == name),
        _ => None,
    };
    let earlier = ORDER[..earlier.unwrap_or(0)].iter();
    let written = earlier.rev().find_map(|name| within.get(name));
    written.or_else(|| within.items().last())
}

/// `entry` gets a line of its own if the one that it goes `after` has.
fn insert(text: &str, within: ValueRef, after: Option<ValueRef>, entry: &str) -> String {
    let Some(after) = after.map(ValueRef::extent) else {
        let close = within.span().end - 1;
        // Brackets that are on lines of their own get a line between them.
        if let Some(indent) = starts_line(text, close) {
            let (line, newline) = (
                close - indent.len(),
                if text.contains("\r\n") { "\r\n" } else { "\n" },
            );
            return replaced(text, line..line, &format!("{indent}    {entry},{newline}"));
        }
        let is_bare_map = within.written() == "{}";
        let padding = if is_bare_map { " " } else { "" };
        return replaced(text, close..close, &[padding, entry, padding].concat());
    };
    let comma = after_comma(text, after.end);
    let end = line_end(text, comma.unwrap_or(after.end));
    let Some((indent, end)) = starts_line(text, after.start).zip(end) else {
        return replaced(text, after.end..after.end, &format!(", {entry}"));
    };
    let newline = if text[..end].ends_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let rest = &text[after.end..end];
    let lines = match comma {
        Some(_) => format!("{rest}{indent}{entry},{newline}"),
        None => format!(",{rest}{indent}{entry}{newline}"),
    };
    replaced(text, after.end..end, &lines)
}

/// `text` without what is at `path`, nor any brackets on the way that this leaves empty.
pub(crate) fn remove(text: &str, path: &[Step]) -> Result<String, Problem> {
    remove_by(text, path, remove_with_brackets)
}

/// As `remove`, but the brackets stay.
pub(crate) fn remove_only(text: &str, path: &[Step]) -> Result<String, Problem> {
    remove_by(text, path, remove_last)
}

fn remove_by(
    text: &str,
    path: &[Step],
    remove: fn(&str, Vec<ValueRef>) -> String,
) -> Result<String, Problem> {
    let source = Source::fragment(text)?;
    let mut way = vec![source.top()];
    for step in path {
        match way.last().and_then(|spot| step.from(*spot)) {
            Some(spot) => way.push(spot),
            None => return Ok(text.into()),
        }
    }
    Ok(remove(text, way))
}

/// As `remove`, for the field, key or item whose text starts at `offset`.
pub(crate) fn remove_at(text: &str, offset: usize) -> Result<String, Problem> {
    let source = Source::fragment(text)?;
    let mut way = vec![source.top()];
    let holding = |spot: &ValueRef<'_>| spot.extent().contains(&offset);
    while let Some(inner) = way.last().and_then(|spot| spot.items().find(holding)) {
        way.push(inner);
        if inner.extent().start == offset {
            break;
        }
    }
    Ok(remove_with_brackets(text, way))
}

fn remove_with_brackets(text: &str, mut way: Vec<ValueRef>) -> String {
    // Brackets that hold a comment stay, and so do a list's, which is something even when empty.
    let holds_only = |outer: ValueRef, inner: ValueRef| {
        let rest = [
            outer.span().start..inner.extent().start,
            inner.extent().end..outer.span().end,
        ];
        outer.items().len() == 1 && !rest.into_iter().any(|gap| text[gap].contains(['/', '[']))
    };
    while let [_, .., outer, inner] = way[..]
        && holds_only(outer, inner)
    {
        way.pop();
    }
    remove_last(text, way)
}

fn remove_last(text: &str, way: Vec<ValueRef>) -> String {
    let [.., outer, inner] = way[..] else {
        return text.into();
    };
    let extent = inner.extent();
    let comma = after_comma(text, extent.end);
    // Comments in front of its comma stay.
    let kept = comma.map_or("", |comma| &text[extent.end..comma - 1]);
    let end = comma.unwrap_or(extent.end);
    let alone = starts_line(text, extent.start).zip(line_end(text, end));
    if let Some((indent, line)) = alone
        && kept.trim().is_empty()
        && text[end..line].trim().is_empty()
    {
        return replaced(text, extent.start - indent.len()..line, "");
    }
    if comma.is_some() {
        let spaces = text[end..].len() - text[end..].trim_start_matches(' ').len();
        return replaced(text, extent.start..end + spaces, kept);
    }
    let before = outer.items().map(|item| item.extent().end);
    let previous = before.take_while(|end| *end <= extent.start).last();
    let bare_comma = previous.filter(|&end| text[end..extent.start].trim() == ",");
    replaced(text, bare_comma.unwrap_or(extent.start)..extent.end, "")
}
