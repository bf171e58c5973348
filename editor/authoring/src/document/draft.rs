//! A change in the making: the few ways in which a document's text can change. The edits that
//! people know by name are built on these, in `edits`.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Entry, Problem, Problems, Source, limits, stem};

use super::contents::{Contents, Head};
use super::history::Swap;
use super::row::Row;
use super::{Document, Key, Target};
use crate::stock::Stock;

pub struct Draft<'a> {
    document: &'a mut Document,
    pub(crate) stock: &'a Stock,
    replaced: Swap,
    /// For each stem, the number up to which ids are known to be taken.
    numbered: BTreeMap<String, u32>,
}

impl std::ops::Deref for Draft<'_> {
    type Target = Document;

    fn deref(&self) -> &Document {
        self.document
    }
}

pub(crate) fn gone() -> Problem {
    Problem::error("that object is gone, or can't be read")
}

impl<'a> Draft<'a> {
    pub(super) fn new(document: &'a mut Document, stock: &'a Stock) -> Self {
        Self {
            document,
            stock,
            replaced: Swap::default(),
            numbered: BTreeMap::new(),
        }
    }

    pub(super) fn finish(self) -> Swap {
        self.replaced
    }

    fn put(&mut self, key: Key, row: Option<Arc<Row>>) {
        let old = self.document.put(key, row);
        self.replaced.rows.entry(key).or_insert(old);
    }

    fn put_head(&mut self, mut head: Arc<Head>) {
        self.document.swap_head(&mut head);
        self.replaced.head.get_or_insert(head);
    }

    pub(crate) fn read(&self, target: Target) -> Result<&Entry, Problem> {
        self.entry(target).ok_or_else(gone)
    }

    /// Changes the text of all but the room's objects.
    pub(crate) fn amend_head(
        &mut self,
        change: impl FnOnce(&str) -> Result<String, Problem>,
    ) -> Result<(), Problem> {
        let old = &self.contents.head;
        let text = change(old.text())?;
        if text != old.text() {
            self.put_head(Arc::new(Head::read(&text, old.style.clone())?));
        }
        Ok(())
    }

    /// Changes an object's text. One that could be read must stay so.
    pub(crate) fn amend(
        &mut self,
        target: Target,
        change: impl FnOnce(&str) -> Result<String, Problem>,
    ) -> Result<(), Problem> {
        let old = self.text(target).ok_or_else(gone)?;
        let text = change(old)?;
        if text == old {
            return Ok(());
        }
        let row = self.row(target.key).ok_or_else(gone)?;
        let (row, unreadable) = row.holding(&text)?;
        if let Some(problem) = unreadable.filter(|_| self.entry(target).is_some()) {
            return Err(problem);
        }
        match self.part_spot(target).map(|spot| spot.span()) {
            Some(span) => self.amend_head(|head| {
                Ok([&head[..span.start], &row.text, &head[span.end..]].concat())
            }),
            None => {
                self.put(target.key, Some(Arc::new(row)));
                Ok(())
            }
        }
    }

    /// Adds an object at the end of the list, with a `remark` after it on its line.
    pub(crate) fn append(&mut self, text: &str, remark: &str) -> Result<Key, Problem> {
        if self.count() >= limits::OBJECTS {
            let message = format!("a room can hold {} objects", limits::OBJECTS);
            return Err(Problem::error(message).help("split it into several rooms"));
        }
        Entry::read(Source::fragment(text)?.top())?;
        let style = &self.contents.head.style;
        let line = Row {
            lead: style.indent.clone(),
            trail: format!(",{remark}{}", style.newline),
            has_comma: true,
            starts_line: true,
            ..Row::default()
        };
        let key = self.next_key;
        let (row, _) = line.holding(&self.with_newlines(text))?;
        self.document.next_key.0 += 1;
        self.put(key, Some(Arc::new(row)));
        Ok(key)
    }

    /// `text` with the line endings that the file has.
    pub(crate) fn with_newlines(&self, text: &str) -> String {
        let lines: Vec<_> = text.lines().collect();
        lines.join(self.contents.head.style.newline)
    }

    pub(crate) fn take_out(&mut self, key: Key) {
        if let Some(row) = self.row(key) {
            self.put(key, row.remains().map(Arc::new));
        }
    }

    /// Replaces the whole room. `path` is only for messages.
    pub fn replace_all(&mut self, path: &str, bytes: &[u8]) -> Result<(), Problem> {
        let mut problems = Problems::default();
        let new = Contents::read(path, bytes, self.next_key, &mut problems);
        let new = new.ok_or_else(|| problems.first())?;
        for key in self.contents.rows.keys().copied().collect::<Vec<_>>() {
            self.put(key, None);
        }
        self.document.next_key.0 += new.rows.len() as u64;
        self.put_head(new.head);
        new.rows
            .into_iter()
            .for_each(|(key, row)| self.put(key, Some(row)));
        Ok(())
    }

    /// `wanted` if no object has that id, or else its stem with a number.
    pub(crate) fn unused_id(&mut self, wanted: &str) -> String {
        let is_free = |id: &str| self.document.named(id).is_empty();
        if is_free(wanted) {
            return wanted.into();
        }
        let stem = stem(wanted);
        let taken = self.numbered.entry(stem.into()).or_insert(1);
        // Leaping and then halving finds a free number after a taken one in a few tries.
        let mut leap = 1;
        while !is_free(&format!("{stem}-{}", *taken + leap)) {
            (*taken, leap) = (*taken + leap, leap * 2);
        }
        while leap > 1 {
            leap /= 2;
            if !is_free(&format!("{stem}-{}", *taken + leap)) {
                *taken += leap;
            }
        }
        *taken += 1;
        format!("{stem}-{taken}")
    }
}
