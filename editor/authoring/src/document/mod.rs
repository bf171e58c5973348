//! A room being edited: its text, in pieces, and every change to it. An edit costs what it
//! touches, however large the room is.

mod contents;
mod draft;
mod history;
mod row;

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{Entry, Problem, Problems, Room, Spot};
use glam::Vec3;

pub use contents::Contents;
pub use draft::Draft;
pub(crate) use draft::gone;
pub use history::{History, State};

use crate::stock::Stock;
use history::{Step, Swap};
use row::Row;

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
    ids: BTreeSet<(String, Key)>,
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
        let objects = contents.rows.iter();
        Ok(Self {
            ids: objects.map(|(key, row)| (row.id.clone(), *key)).collect(),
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

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let objects = self.contents.rows.iter().filter(|(_, row)| row.is_object());
        objects.map(|(key, _)| *key)
    }

    pub fn count(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn row(&self, key: Key) -> Option<&Row> {
        let row = self.contents.rows.get(&key)?;
        row.is_object().then_some(row)
    }

    /// The prefab's name and parts, if `key` is a copy of one that exists.
    pub fn prefab(&self, key: Key) -> Option<(&str, &[(usize, Entry)])> {
        let name = self.row(key)?.entry.as_ref()?.prefab.as_ref()?;
        Some((name, self.room().prefabs.get(name)?))
    }

    /// The parts of `key`, if it is a copy of a prefab.
    pub fn parts(&self, key: Key) -> impl Iterator<Item = Target> {
        let parts = self.prefab(key).into_iter().flat_map(|(_, parts)| parts);
        parts.map(move |(index, _)| Target {
            key,
            part: Some(*index),
        })
    }

    /// As written: a part's place is within its prefab. `None` if it is gone or can't be read.
    pub fn entry(&self, target: Target) -> Option<&Entry> {
        let Some(part) = target.part else {
            return self.row(target.key)?.entry.as_ref();
        };
        let (_, parts) = self.prefab(target.key)?;
        let found = parts.binary_search_by_key(&part, |(index, _)| *index);
        Some(&parts[found.ok()?].1)
    }

    fn part_spot(&self, target: Target) -> Option<Spot<'_>> {
        let (name, _) = self.prefab(target.key)?;
        self.room().prefab_spot(name).items().nth(target.part?)
    }

    /// Its RON. `None` if it is gone.
    pub fn text(&self, target: Target) -> Option<&str> {
        match target.part {
            None => Some(&self.row(target.key)?.text),
            Some(_) => Some(self.part_spot(target)?.written()),
        }
    }

    /// What the room calls it.
    pub fn name(&self, target: Target) -> String {
        match (self.entry(target.key.into()), self.entry(target)) {
            (Some(copy), Some(part)) if target.part.is_some() => copy.name_of(&part.id),
            _ => self
                .row(target.key)
                .map(|row| row.id.clone())
                .unwrap_or_default(),
        }
    }

    /// Its place and yaw in the room.
    pub fn pose(&self, target: Target) -> Option<(Vec3, f32)> {
        let entry = self.entry(target)?;
        Some(match target.part {
            Some(_) => (self.entry(target.key.into())?).to_room(entry.at.0, entry.yaw.0),
            None => (entry.at.0, entry.yaw.0),
        })
    }

    fn with_id(&self, id: &str) -> impl Iterator<Item = Key> + use<'_> {
        let all = (id.to_string(), Key(0))..=(id.to_string(), Key(u64::MAX));
        self.ids.range(all).map(|(_, key)| *key)
    }

    /// Everything that the room calls `name`: one thing, in a sound room.
    pub fn named(&self, name: &str) -> Vec<Target> {
        let mut found: Vec<Target> = self.with_id(name).map(Target::from).collect();
        for (slash, _) in name.match_indices('/') {
            let parts = self.with_id(&name[..slash]).flat_map(|key| self.parts(key));
            found.extend(parts.filter(|part| self.name(*part) == name));
        }
        found
    }

    /// Makes a change, all of it or none. Changes with one `name` are one step until
    /// [`Document::commit`].
    pub(crate) fn edit<T>(
        &mut self,
        name: &str,
        stock: &Stock,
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
        let mut draft = Draft::new(self, stock);
        let result = change(&mut draft);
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
        self.roster += u64::from(head.room.prefabs != self.room().prefabs);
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
        if listed != to_list {
            was.inspect(|row| _ = self.ids.remove(&(row.id.clone(), key)));
            is.inspect(|row| _ = self.ids.insert((row.id.clone(), key)));
            self.roster += 1;
        }
        self.touched.rows.insert(key);
        self.revision += 1;
        old
    }
}
