//! A room being edited: its text, in pieces, and every change to it. An edit costs what it
//! touches, however large the room is.

mod contents;
mod draft;
mod history;
mod lookup;
mod row;
mod tally;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::{Problem, Problems, Room};

pub use contents::Contents;
pub use draft::Draft;
pub(crate) use draft::gone;
pub use history::{History, State};

use crate::available_mods::AvailableMods;
use history::{Step, Swap};
use row::Row;
use tally::Tally;

/// One item of the room's list, for as long as the document is open. Keys are in the list's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

/// What can be selected and edited: an item of the list, or one part of a copy of a prefab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    pub key: Key,
    /// Its place in the prefab's list.
    pub part: Option<usize>,
}

impl From<Key> for Target {
    fn from(key: Key) -> Self {
        Self { key, part: None }
    }
}

/// What has changed since someone last asked.
#[derive(Default)]
pub(crate) struct Touched {
    pub head: bool,
    pub rows: BTreeSet<Key>,
}

pub struct Document {
    contents: Contents,
    history: History,
    tally: Tally,
    /// Prefabs' parts that a draft has changed. They go into the head together when it ends,
    /// because the head is read anew each time that it changes.
    amended: BTreeMap<String, BTreeMap<usize, Row>>,
    touched: Touched,
    next_key: Key,
    /// Rises with every change, undoing included.
    revision: u64,
    /// Rises when objects come, go, or change their ids or kinds.
    roster: u64,
}

impl Document {
    /// `path` is only for messages. Problems that leave the room fit to edit aren't reported.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let contents = Contents::read(path, bytes, Key(0), &mut problems).ok_or(problems)?;
        let mut tally = Tally::default();
        for (key, row) in contents.rows.iter() {
            tally.add(*key, row);
        }
        Ok(Self {
            tally,
            amended: BTreeMap::new(),
            touched: Touched {
                head: true,
                rows: contents.rows.keys().copied().collect(),
            },
            next_key: Key(contents.rows.len() as u64),
            contents,
            history: History::default(),
            revision: 0,
            roster: 0,
        })
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    /// Its name, mods, atmosphere and prefabs. Its `objects` are empty.
    pub fn room(&self) -> &Room {
        &self.contents.head.room
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn roster(&self) -> u64 {
        self.roster
    }

    /// Makes a change, all of it or none. Changes with one `name` are one step until
    /// [`Document::commit`].
    pub(crate) fn edit<T>(
        &mut self,
        name: &str,
        available_mods: &AvailableMods,
        change: impl FnOnce(&mut Draft) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if self
            .history
            .open
            .as_ref()
            .is_some_and(|open| open.name != name)
        {
            self.commit();
        }
        let mut draft = Draft::new(self, available_mods);
        let result = change(&mut draft).and_then(|made| draft.conclude().map(|()| made));
        let mut swap = draft.finish();
        if result.is_err() {
            self.swap(&mut swap);
        } else if swap.head.is_some() || !swap.rows.is_empty() {
            let state = State(self.revision);
            let open = self.history.open.get_or_insert_with(|| Step {
                name: name.into(),
                swap: Swap::default(),
                state,
            });
            open.swap.absorb(swap);
            open.state = state;
        }
        result
    }

    /// Ends the step that is being made. One that changed nothing in the end is no step.
    pub fn commit(&mut self) {
        let Some(step) = self.history.open.take() else {
            return;
        };
        let now = &self.contents;
        let same_head = (step.swap.head.as_ref())
            .is_none_or(|old| old.text() == now.head.text() && old.style == now.head.style);
        let mut rows = step.swap.rows.iter();
        if !same_head || rows.any(|(key, old)| old.as_ref() != now.rows.get(key)) {
            self.history.steps.truncate(self.history.done);
            self.history.steps.push(step);
            self.history.done += 1;
        }
    }

    /// Takes back the step that is being made.
    pub(crate) fn cancel(&mut self) {
        if let Some(mut step) = self.history.open.take() {
            self.swap(&mut step.swap);
        }
    }

    /// Undoes or redoes until `done` steps are done, or as near as there are.
    pub(crate) fn go_to(&mut self, done: usize) {
        self.commit();
        let mut steps = std::mem::take(&mut self.history.steps);
        let (from, to) = (self.history.done, done.min(steps.len()));
        for step in (to..from).rev().chain(from..to) {
            self.swap(&mut steps[step].swap);
        }
        (self.history.steps, self.history.done) = (steps, to);
    }

    pub(crate) fn touched_rows(&self) -> impl Iterator<Item = Key> {
        self.touched.rows.iter().copied()
    }

    pub(crate) fn take_touched(&mut self) -> Touched {
        std::mem::take(&mut self.touched)
    }

    fn swap(&mut self, swap: &mut Swap) {
        if let Some(head) = &mut swap.head {
            self.swap_head(head);
        }
        for (key, row) in &mut swap.rows {
            *row = self.put(*key, row.take());
        }
    }

    fn swap_head(&mut self, head: &mut Arc<contents::Head>) {
        std::mem::swap(&mut self.contents.head, head);
        self.touched.head = true;
        self.revision += 1;
        let [was, is] = [&head.room, self.room()].map(|room| {
            let parts = room
                .prefabs
                .iter()
                .flat_map(|(name, parts)| parts.iter().map(move |part| (name, part)));
            parts
                .map(|(name, (index, part))| (name, index, &part.id, &part.kind))
                .collect::<Vec<_>>()
        });
        self.roster += u64::from(was != is);
    }

    /// Returns the row that was there.
    fn put(&mut self, key: Key, row: Option<Arc<Row>>) -> Option<Arc<Row>> {
        let old = match &row {
            Some(row) => self.contents.rows.insert(key, row.clone()),
            None => self.contents.rows.remove(&key),
        };
        let [was, is] = [&old, &row].map(|row| row.as_ref().filter(|row| row.is_object()));
        let [listed, to_list] = [was, is]
            .map(|row| row.map(|row| (&row.id, row.entry.as_ref().map(|e| (&e.kind, &e.prefab)))));
        self.roster += u64::from(listed != to_list);
        if let Some(row) = &old {
            self.tally.remove(key, row);
        }
        if let Some(row) = &row {
            self.tally.add(key, row);
        }
        self.touched.rows.insert(key);
        self.revision += 1;
        old
    }
}
