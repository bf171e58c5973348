//! Adding lines to a list or a map, and taking items out of a list, any number at a time.

use std::collections::BTreeSet;

use content::{Source, ValueRef};

use super::gaps::{after_comma, line_end, starts_line};

/// `source`'s text with `lines`, each with its comma, at the end of the brackets at `within`.
/// `depth` is how many brackets deep they are.
pub(crate) fn push_lines(
    source: &Source,
    within: ValueRef,
    lines: &[String],
    depth: usize,
    newline: &str,
) -> String {
    let text = source.text();
    let last = within.items().last().map(ValueRef::extent);
    let (usual, outer) = ("    ".repeat(depth), "    ".repeat(depth - 1));
    let indent = last.as_ref().and_then(|last| starts_line(text, last.start));
    let lines: String = lines
        .iter()
        .flat_map(|line| [indent.unwrap_or(&usual), line, newline])
        .collect();

    let end = last.as_ref().map_or(within.span().end - 1, |last| last.end);
    let comma = after_comma(text, end).filter(|_| last.is_some());
    let added = if last.is_some() && comma.is_none() {
        ","
    } else {
        ""
    };
    let after = comma.unwrap_or(end);
    match line_end(text, after) {
        Some(line) => [&text[..end], added, &text[end..line], &lines, &text[line..]].concat(),
        None => [
            &text[..end],
            added,
            &text[end..after],
            newline,
            &lines,
            &outer,
            &text[after..],
        ]
        .concat(),
    }
}

/// `source`'s text without these `items`. One that has a line to itself takes the line along.
pub(crate) fn remove_items<'a>(
    source: &'a Source,
    items: impl Iterator<Item = ValueRef<'a>>,
) -> String {
    let text = source.text();
    let spans = items.map(|item| {
        let extent = item.extent();
        let end = after_comma(text, extent.end).unwrap_or(extent.end);
        match starts_line(text, extent.start).zip(line_end(text, end)) {
            Some((indent, line)) => (extent.start - indent.len(), line),
            None => (extent.start, end),
        }
    });
    let (mut kept, mut from) = (String::new(), 0);
    for (start, end) in spans.collect::<BTreeSet<_>>() {
        kept += &text[from..start.max(from)];
        from = end;
    }
    kept + &text[from..]
}
