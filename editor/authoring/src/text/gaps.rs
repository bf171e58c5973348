//! What lies between the values of well-formed RON: space, comments and commas.

/// The length of the comment or the one blank character that `rest` starts with. A `//` comment
/// stops short of its newline.
fn filler(rest: &str) -> Option<usize> {
    if rest.starts_with("//") {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    if !rest.starts_with("/*") {
        // RON counts the two marks of writing direction as space.
        let is_blank = |c: &char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}');
        let blank = rest.chars().next().filter(is_blank);
        return blank.map(char::len_utf8);
    }
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match rest.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// Just past the comma that follows the value which ends at `at`, if one does.
pub(crate) fn after_comma(text: &str, mut at: usize) -> Option<usize> {
    while let Some(length) = filler(&text[at..]) {
        at += length;
    }
    text[at..].starts_with(',').then_some(at + 1)
}

/// Just past the newline, if only space and comments lie between `at` and it.
pub(crate) fn line_end(text: &str, mut at: usize) -> Option<usize> {
    while !text[at..].starts_with('\n') {
        at += filler(&text[at..])?;
    }
    Some(at + 1)
}

/// The indentation in front of `at`, if nothing else is in front of it on its line.
pub(crate) fn starts_line(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.ends_with('\n').then(|| &text[before.len()..at])
}
