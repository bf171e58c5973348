//! A change in the making: the few ways in which a document's text can change. The edits that
//! people know by name are built on these, in `edits`.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Entry, Problem, Problems, Room, stem};

use super::contents::{Contents, Head};
use super::history::Swap;
use super::row::Row;
use super::{Document, Key, Target};
use crate::available_mods::AvailableMods;

pub struct Draft<'a> {
    document: &'a mut Document,
    pub(crate) available_mods: &'a AvailableMods,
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
    pub(super) fn new(document: &'a mut Document, available_mods: &'a AvailableMods) -> Self {
        Self {
            document,
            available_mods,
            replaced: Swap::default(),
            numbered: BTreeMap::new(),
        }
    }

    /// The last of a change that has gone well.
    pub(super) fn conclude(&mut self) -> Result<(), Problem> {
        self.write_parts()?;
        self.tally.check(&self.contents.head)
    }

    pub(super) fn finish(self) -> Swap {
        self.document.amended.clear();
        self.replaced
    }

    fn write_parts(&mut self) -> Result<(), Problem> {
        let amended = std::mem::take(&mut self.document.amended);
        let mut changes = Vec::new();
        for (prefab, parts) in &amended {
            let list = self.room().prefab_spot(prefab);
            changes.extend(
                parts
                    .iter()
                    .map(|(index, row)| (list.item(*index).span(), &row.text)),
            );
        }
        if changes.is_empty() {
            return Ok(());
        }
        changes.sort_by_key(|(span, _)| span.start);
        let (old, mut text, mut from) = (self.contents.head.text(), String::new(), 0);
        for (span, part) in changes {
            text.extend([&old[from..span.start], part]);
            from = span.end;
        }
        self.set_head(&(text + &old[from..]))
    }

    fn set_head(&mut self, text: &str) -> Result<(), Problem> {
        let old = &self.contents.head;
        if text != old.text() {
            self.put_head(Arc::new(Head::read(text, old.style.clone())?));
        }
        Ok(())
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
        self.amend_room(|room| change(room.source.text()))
    }

    /// As `amend_head`, for a change that needs to know where things are in that text.
    pub(crate) fn amend_room(
        &mut self,
        change: impl FnOnce(&Room) -> Result<String, Problem>,
    ) -> Result<(), Problem> {
        self.write_parts()?;
        self.set_head(&change(self.room())?)
    }

    /// Changes an object's text. One that could be read must stay so.
    pub(crate) fn amend(
        &mut self,
        target: Target,
        change: impl FnOnce(&str) -> Result<String, Problem>,
    ) -> Result<(), Problem> {
        let row = self.row(target.key).ok_or_else(gone)?;
        if let Some(index) = target.part {
            let prefab = row.prefab().ok_or_else(gone)?.to_string();
            return self.amend_part(&prefab, index, change);
        }
        let text = change(&row.text)?;
        if text != row.text {
            self.put(
                target.key,
                Some(Arc::new(row.holding(&text, row.entry.is_some())?)),
            );
        }
        Ok(())
    }

    pub(crate) fn amend_part(
        &mut self,
        prefab: &str,
        index: usize,
        change: impl FnOnce(&str) -> Result<String, Problem>,
    ) -> Result<(), Problem> {
        let (old, entry) = self.part(prefab, index).ok_or_else(gone)?;
        let text = change(old)?;
        if text != old {
            let row = Row::default().holding(&text, entry.is_some())?;
            if row.prefab().is_some() {
                return Err(Problem::error("a prefab can't hold a copy of another"));
            }
            self.document
                .amended
                .entry(prefab.into())
                .or_default()
                .insert(index, row);
        }
        Ok(())
    }

    /// Adds an object at the end of the list.
    pub(crate) fn append(&mut self, text: &str) -> Result<Key, Problem> {
        self.tally.check(&self.contents.head)?;
        let style = &self.contents.head.style;
        let line = Row {
            lead: style.indent.clone(),
            trail: format!(",{}", style.newline),
            has_comma: true,
            starts_line: true,
            ..Row::default()
        };
        let key = self.next_key;
        let row = line.holding(&self.with_newlines(text), true)?;
        self.document.next_key.0 += 1;
        self.put(key, Some(Arc::new(row)));
        Ok(key)
    }

    /// `text` with the line endings that the file has.
    pub(crate) fn with_newlines(&self, text: &str) -> String {
        let lines: Vec<_> = text.lines().collect();
        lines.join(self.newline())
    }

    pub(crate) fn newline(&self) -> &'static str {
        self.contents.head.style.newline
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
        for (key, row) in new.rows {
            self.put(key, Some(row));
        }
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
