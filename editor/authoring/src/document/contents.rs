//! A room file, taken apart so that one object can change without touching the rest.

use std::sync::Arc;

use content::{Problem, Problems, Room, Source};
use imbl::OrdMap;

use super::Key;
use super::row::Row;
use crate::text::{Encoding, line_end, starts_line};

/// All of the file but its objects.
#[derive(Debug)]
pub(crate) struct Head {
    /// Read from the file's text with `objects: []`.
    pub room: Room,
    pub style: Style,
    pub commas: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Style {
    pub encoding: Encoding,
    pub newline: &'static str,
    /// The indent of an object's line.
    pub indent: String,
    /// What lies between the list's brackets and its first and last rows.
    opening: String,
    closing: String,
}

impl Head {
    pub fn read(text: &str, style: Style) -> Result<Self, Problem> {
        let mut problems = Problems::default();
        let room = Room::read(Source::fragment(text)?, &mut problems);
        let room = room.ok_or_else(|| problems.first())?;
        if room.source.top().field("objects").written() != "[]" {
            return Err(Problem::error("the room would have two lists of objects"));
        }
        let commas = [text, &style.opening, &style.closing]
            .map(|text| text.matches(',').count())
            .iter()
            .sum();
        Ok(Self {
            room,
            style,
            commas,
        })
    }

    pub fn text(&self) -> &str {
        self.room.source.text()
    }

    /// Where in its text the rows go.
    pub fn gap(&self) -> usize {
        self.room.source.top().field("objects").span().start + 1
    }
}

/// A copy, such as the checks and recovery take after every edit, shares all with the original.
#[derive(Clone)]
pub struct Contents {
    pub(crate) head: Arc<Head>,
    pub(crate) rows: OrdMap<Key, Arc<Row>>,
}

/// A room's whole text, and where its pieces went.
pub(crate) struct Joined {
    pub text: String,
    /// Where each object starts, in order.
    pub starts: Vec<(usize, Key)>,
    /// Where the second half of the head starts.
    pub resumes: usize,
}

impl Contents {
    /// Keys count up from `first`. `None` unless it is a room whose list of objects can be found;
    /// any lesser problem is kept in the text, for the checks to find.
    pub(crate) fn read(
        path: &str,
        bytes: &[u8],
        first: Key,
        problems: &mut Problems,
    ) -> Option<Self> {
        let room = Room::read(Source::parse(path.into(), bytes, problems)?, problems)?;
        let (text, list) = (room.source.text(), room.source.top().field("objects"));
        if !list.written().starts_with('[') {
            return None;
        }
        let inside = list.span().start + 1..list.span().end - 1;
        let opened = line_end(text, inside.start).unwrap_or(inside.start);
        let mut entries = room.objects.iter().peekable();
        let (mut rows, mut from) = (OrdMap::new(), opened);
        for (index, spot) in list.items().enumerate() {
            let entry = entries.next_if(|(read, _)| *read == index);
            let (row, end) = Row::cut(text, from, spot, entry.map(|(_, entry)| entry.clone()));
            rows.insert(Key(first.0 + index as u64), Arc::new(row));
            from = end;
        }
        let mut indents = list
            .items()
            .filter_map(|spot| starts_line(text, spot.extent().start));
        let style = Style {
            encoding: Encoding::of(bytes),
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
            indent: indents.next().unwrap_or("        ").into(),
            opening: text[inside.start..opened].into(),
            closing: text[from..inside.end].into(),
        };
        let head = Head::read(
            &[&text[..inside.start], &text[inside.end..]].concat(),
            style,
        );
        let head = Arc::new(problems.note(head)?);
        Some(Self { head, rows })
    }

    pub(crate) fn join(&self) -> Joined {
        let (style, (before, after)) =
            (&self.head.style, self.head.text().split_at(self.head.gap()));
        let mut text = [before, &style.opening].concat();
        let mut starts = Vec::with_capacity(self.rows.len());
        let last = self.rows.iter().rfind(|(_, row)| row.is_object());
        for (&key, row) in &self.rows {
            if row.starts_line && !text.ends_with('\n') && !row.lead.contains('\n') {
                text += style.newline;
            }
            text += &row.lead;
            if row.is_object() {
                starts.push((text.len(), key));
                text += &row.text;
                if !row.has_comma && last.is_some_and(|(last, _)| *last != key) {
                    text.push(',');
                }
                text += &row.trail;
            }
        }
        text += &style.closing;
        let resumes = text.len();
        text += after;
        Joined {
            text,
            starts,
            resumes,
        }
    }

    pub fn text(&self) -> String {
        self.join().text
    }

    /// The file's bytes, as they are saved.
    pub fn bytes(&self) -> Vec<u8> {
        self.encode(&self.text())
    }

    /// The same, once they have been seen to open again. No edit should make a room that doesn't,
    /// and none that does is let near a file.
    pub(crate) fn proven_bytes(&self) -> Result<Vec<u8>, Problem> {
        let (bytes, mut problems) = (self.bytes(), Problems::default());
        let objects =
            |contents: &Self| contents.rows.values().filter(|row| row.is_object()).count();
        match Self::read("(the room)", &bytes, Key(0), &mut problems) {
            Some(read) if objects(&read) == objects(self) => Ok(bytes),
            _ => {
                let message = format!("the room wouldn't open again: {}", problems.first().message);
                Err(Problem::error(message).help("the file is unchanged; undo the last change"))
            }
        }
    }

    /// `text`, stored the way that this file is.
    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        self.head.style.encoding.bytes(text)
    }
}
