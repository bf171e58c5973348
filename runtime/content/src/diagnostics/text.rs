//! A file's text, as a problem quotes it.

use std::ops::Range;

/// In place of a path, for text that is no file's.
pub(crate) const FRAGMENT: &str = "(text)";

#[derive(Debug)]
pub(crate) struct Text {
    pub path: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn new(path: String, text: String) -> Self {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self {
            path,
            text,
            line_starts,
        }
    }

    /// The number, from 1, and the bytes of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let number = self.line_starts.partition_point(|&start| start <= offset);
        let end = self.line_starts.get(number).copied();
        (
            number,
            self.line_starts[number - 1]..end.unwrap_or(self.text.len()),
        )
    }
}
