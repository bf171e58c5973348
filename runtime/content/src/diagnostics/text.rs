//! A file's text, as a problem quotes it.

use std::ops::Range;
use std::sync::Arc;

use crate::ids::ModId;

/// In place of a path, for text that is no file's.
pub(crate) const FRAGMENT: &str = "(text)";

#[derive(Debug)]
pub(crate) struct Text {
    pub path: String,
    pub text: String,
    line_starts: Vec<usize>,
    /// If it was put together from other texts: where each value and key came from, each before
    /// those inside it.
    pub pieces: Vec<(Range<usize>, Origin)>,
}

/// Where a value is written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub text: Arc<Text>,
    pub span: Range<usize>,
    /// The mod that a name with no `mod:` means here, if the value is from a patch.
    pub namespace: Option<ModId>,
}

impl Origin {
    /// `file:line`.
    pub fn place(&self) -> String {
        let (line, _) = self.text.line_at(self.span.start);
        format!("{}:{line}", self.text.path)
    }
}

impl Text {
    pub fn new(path: String, text: String) -> Self {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self {
            path,
            text,
            line_starts,
            pieces: Vec::new(),
        }
    }

    /// Where the innermost value that covers `span` came from, if this text was put together.
    pub fn origin_of(&self, span: &Range<usize>) -> Option<&Origin> {
        let begun = (self.pieces).partition_point(|(piece, _)| piece.start <= span.start);
        let mut outwards = self.pieces[..begun].iter().rev();
        let covering = outwards.find(|(piece, _)| piece.end >= span.end);
        covering.map(|(_, origin)| origin)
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
