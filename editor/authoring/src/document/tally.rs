//! What is known of a document's rows as a whole, kept up to date as each one changes.

use std::collections::{BTreeMap, BTreeSet};

use content::{Problem, limits};

use super::Key;
use super::contents::Head;
use super::row::Row;

#[derive(Default)]
pub(super) struct Tally {
    pub ids: BTreeSet<(String, Key)>,
    /// By the prefab's name, whether or not there is one of that name.
    pub copies: BTreeMap<String, BTreeSet<Key>>,
    commas: usize,
}

impl Tally {
    pub fn add(&mut self, key: Key, row: &Row) {
        self.commas += row.commas();
        if row.is_object() {
            self.ids.insert((row.id.clone(), key));
        }
        if let Some(name) = row.prefab() {
            self.copies.entry(name.into()).or_default().insert(key);
        }
    }

    pub fn remove(&mut self, key: Key, row: &Row) {
        self.commas -= row.commas();
        self.ids.remove(&(row.id.clone(), key));
        if let Some(copies) = row.prefab().and_then(|name| self.copies.get_mut(name)) {
            copies.remove(&key);
        }
    }

    /// Refuses a room that is too large to be opened again.
    pub fn check(&self, head: &Head) -> Result<(), Problem> {
        let mut objects = self.ids.len();
        for (name, parts) in &head.room.prefabs {
            let copies = self.copies.get(name).map_or(0, BTreeSet::len);
            objects = objects + copies * parts.len() - copies;
        }
        let excess = if objects > limits::OBJECTS {
            format!(
                "{} objects, counting each part of each copy",
                limits::OBJECTS
            )
        } else if self.commas + head.commas > limits::COMMAS {
            format!("{} values", limits::COMMAS)
        } else {
            return Ok(());
        };
        let problem = Problem::error(format!("the room would have more than {excess}"));
        Err(problem.help("split it into several rooms"))
    }
}
