//! The steps that can be undone and redone. There is no limit to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Key;
use super::contents::Head;
use super::row::Row;

/// The pieces that a change replaced. Swapping them in undoes it, and leaves here the pieces
/// that redo it.
#[derive(Default)]
pub(crate) struct Swap {
    pub head: Option<Arc<Head>>,
    pub rows: BTreeMap<Key, Option<Arc<Row>>>,
}

impl Swap {
    /// Takes in a change that came after this one.
    pub fn absorb(&mut self, later: Self) {
        self.head = self.head.take().or(later.head);
        for (key, row) in later.rows {
            self.rows.entry(key).or_insert(row);
        }
    }
}

pub(crate) struct Step {
    pub name: String,
    pub swap: Swap,
    /// Stands for the room as this step leaves it.
    pub state: State,
}

/// Stands for one state in a document's history: after an undo, it is again what it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State(pub(crate) u64);

#[derive(Default)]
pub struct History {
    pub(crate) steps: Vec<Step>,
    pub(crate) done: usize,
    /// The step that is still being made, as by a drag.
    pub(crate) open: Option<Step>,
}

impl History {
    /// How many steps there are, done or undone.
    pub fn count(&self) -> usize {
        self.steps.len()
    }

    /// How many of them are done.
    pub fn done(&self) -> usize {
        self.done
    }

    pub fn name(&self, step: usize) -> Option<&str> {
        self.steps.get(step).map(|step| step.name.as_str())
    }

    pub fn state(&self) -> State {
        let last = self.open.as_ref().or(self.steps[..self.done].last());
        last.map_or(State::default(), |step| step.state)
    }
}
