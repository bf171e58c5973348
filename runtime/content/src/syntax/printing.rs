//! Writing a [`Tree`] out as RON, noting where each piece of the text came from.

use std::ops::Range;

use super::source::Source;
use super::tree::{Brackets, Shape, Tree};
use crate::diagnostics::fix::quoted;
use crate::diagnostics::problem::Problem;
use crate::diagnostics::text::{Origin, Text};
use crate::limits;

/// Bytes in a line, past which a value is spread over several.
const WIDTH: usize = 120;
const INDENT: &str = "    ";

impl Tree {
    /// This as a file that can be read. Its problems point to where each value is written.
    pub fn to_source(&self, path: &str) -> Result<Source, Problem> {
        // A file that was written densely can be too large with an indent on every line.
        let printed = [Some(0), None].into_iter().find_map(|depth| {
            let mut printer = Printer::up_to(limits::TEXT_BYTES as usize);
            printer.value(self, depth).map(|()| printer)
        });
        let printer = printed.ok_or_else(|| {
            let most = limits::TEXT_BYTES >> 20;
            let problem = Problem::error(format!("with its patches, this is over {most} MiB"));
            self.mark(problem.help("split it up"))
        })?;
        let mut text = Text::new(path.into(), printer.text);
        text.pieces = printer.pieces;
        Source::spliced(text)
    }

    /// On one line, and cut short after about `most` bytes.
    pub fn line(&self, most: usize) -> String {
        let mut printer = Printer::up_to(most);
        match printer.value(self, None) {
            Some(()) => printer.text,
            None => printer.text + "...",
        }
    }

    /// A struct's fields or a map's entries, each as its key is written, or else its items.
    /// Those that patches added come last and by name, so that the order of patches doesn't show.
    fn children(&self) -> Vec<(Option<(String, &Origin)>, &Self)> {
        match &self.shape {
            Shape::Atom(_) => Vec::new(),
            Shape::Items(_, items) => items.iter().map(|item| (None, item)).collect(),
            Shape::Fields(_, fields) => {
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|(name, field)| {
                    let is_identity = ["id", "name", "when"].contains(&name.as_str());
                    (field.key.namespace.is_some()).then_some((!is_identity, *name))
                });
                let key = |name: &String| match self.is_map() {
                    true => quoted(name),
                    false => name.clone(),
                };
                (fields.into_iter())
                    .map(|(name, field)| (Some((key(name), &field.key)), &field.value))
                    .collect()
            }
        }
    }

    /// What is left of `room` bytes when this is written on one line, if it fits.
    fn fit(&self, room: usize) -> Option<usize> {
        match &self.shape {
            Shape::Atom(written) => room.checked_sub(written.len()),
            Shape::Items(_, items) => (items.iter())
                .try_fold(room.checked_sub(2)?, |room, item| {
                    item.fit(room.checked_sub(2)?)
                }),
            Shape::Fields(_, fields) => (fields.iter())
                .try_fold(room.checked_sub(2)?, |room, (name, field)| {
                    field.value.fit(room.checked_sub(name.len() + 4)?)
                }),
        }
    }
}

struct Printer {
    text: String,
    pieces: Vec<(Range<usize>, Origin)>,
    most: usize,
}

impl Printer {
    fn up_to(most: usize) -> Self {
        Self {
            text: String::new(),
            pieces: Vec::new(),
            most,
        }
    }

    /// `None` once the text is full.
    fn write(&mut self, text: &str) -> Option<()> {
        let room = self.most.saturating_sub(self.text.len());
        self.text += &text[..text.floor_char_boundary(room)];
        (text.len() <= room).then_some(())
    }

    /// `depth` is that of its indent. With none, it goes on one line.
    fn value(&mut self, tree: &Tree, depth: Option<usize>) -> Option<()> {
        let (start, piece) = (self.text.len(), self.pieces.len());
        self.pieces.push((start..start, tree.origin.clone()));
        match &tree.shape {
            Shape::Atom(written) => self.write(written)?,
            Shape::Fields(brackets, _) | Shape::Items(brackets, _) => {
                let room = |depth: &usize| WIDTH.saturating_sub(depth * INDENT.len());
                let depth = depth.filter(|depth| tree.fit(room(depth)).is_none());
                self.bracketed(tree, brackets, depth)?;
            }
        }
        self.pieces[piece].0.end = self.text.len();
        Some(())
    }

    fn bracketed(&mut self, tree: &Tree, brackets: &Brackets, depth: Option<usize>) -> Option<()> {
        let children = tree.children();
        let is_padded = depth.is_none() && !children.is_empty();
        let (word, open, close) = match brackets {
            Brackets::Round(word) => (&**word, "(", ")"),
            Brackets::Square => ("", "[", "]"),
            Brackets::Curly if is_padded => ("", "{ ", " }"),
            Brackets::Curly => ("", "{", "}"),
        };
        self.write(word)?;
        self.write(open)?;
        for (index, (key, child)) in children.into_iter().enumerate() {
            match depth {
                Some(depth) => self.new_line(depth + 1)?,
                None if index > 0 => self.write(", ")?,
                None => {}
            }
            if let Some((key, origin)) = key {
                let start = self.text.len();
                self.pieces.push((start..start + key.len(), origin.clone()));
                self.write(&key)?;
                self.write(": ")?;
            }
            self.value(child, depth.map(|depth| depth + 1))?;
            if depth.is_some() {
                self.write(",")?;
            }
        }
        if let Some(depth) = depth {
            self.new_line(depth)?;
        }
        self.write(close)
    }

    fn new_line(&mut self, depth: usize) -> Option<()> {
        self.write("\n")?;
        self.write(&INDENT.repeat(depth))
    }
}
