//! All that it takes to have a run again: what it began with, and each tick's inputs.

mod cursor;
mod entry;
mod file;
mod imports;
pub(crate) mod packing;
pub(crate) mod run_state;

use std::sync::Arc;

use imbl::Vector;
use serde::{Deserialize, Serialize};
use sim::{Fault, Input, Tick};

pub(crate) use cursor::Cursor;
pub(crate) use entry::Note;
use entry::{Entry, StoredInput};
pub use file::Truncation;

use crate::journal::run_state::Resumed;
use crate::setup::origin::Origin;
use imports::Imports;
use packing::pack;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct JournalStart {
    /// The version of the rules that it was played under.
    #[serde(default = "first_rules")]
    pub rules: u32,
    pub origin: Arc<Origin>,
    pub seed: u64,
    pub players: usize,
    pub resumed: Option<Resumed>,
}

/// Those of every replay in format 1.
fn first_rules() -> u32 {
    1
}

/// A few seconds of entries, packed as the file holds them.
#[derive(Clone)]
struct Page {
    bytes: Arc<[u8]>,
    /// Its last tick.
    ends: Tick,
}

/// A clone shares its pages, so every snapshot can have one.
#[derive(Clone)]
pub struct Journal {
    pub(crate) opening: Arc<JournalStart>,
    pages: Vector<Page>,
    /// The entries that are on no page yet.
    open: Vec<Entry>,
    pub(crate) imports: Imports,
    ends: Tick,
}

impl Journal {
    pub(crate) fn new(opening: JournalStart) -> Self {
        let mut journal = Self {
            opening: opening.into(),
            pages: Vector::new(),
            open: Vec::new(),
            imports: Imports::default(),
            ends: Tick(0),
        };
        journal.ends = journal.begins();
        journal
    }

    pub fn origin(&self) -> &Origin {
        &self.opening.origin
    }

    /// The version of the rules that it was played under, if they aren't today's.
    pub fn other_rules(&self) -> Option<u32> {
        Some(self.opening.rules).filter(|rules| *rules != sim::RULES)
    }

    pub fn begins(&self) -> Tick {
        (self.opening.resumed.as_ref()).map_or(Tick(0), |resumed| resumed.progress.world.run_tick())
    }

    pub fn ends(&self) -> Tick {
        self.ends
    }

    /// In order.
    pub fn faults(&self) -> Vec<Fault> {
        let (mut cursor, mut faults) = (Cursor::at(self, self.begins()), Vec::new());
        loop {
            faults.extend(
                cursor
                    .notes()
                    .iter()
                    .filter_map(|note| note.fault(cursor.tick())),
            );
            if cursor.advance().is_none() {
                return faults;
            }
        }
    }

    /// Whether it is one player's run from the start, whom no one joins.
    pub fn is_solo(&self) -> bool {
        let mut cursor = Cursor::at(self, self.begins());
        self.opening.resumed.is_none()
            && self.opening.players == 1
            && std::iter::from_fn(|| cursor.advance().map(|()| cursor.seat_changes().is_empty()))
                .all(|is_alone| is_alone)
    }

    /// Whether it began as `earlier` did and has all of its pages.
    pub(crate) fn follows(&self, earlier: &Self) -> bool {
        let last = earlier.pages.len().checked_sub(1);
        Arc::ptr_eq(&self.opening, &earlier.opening)
            && self.ends >= earlier.ends
            && last.is_none_or(|last| {
                self.pages
                    .get(last)
                    .is_some_and(|page| Arc::ptr_eq(&page.bytes, &earlier.pages[last].bytes))
            })
    }

    /// One more tick.
    pub(crate) fn play(&mut self, inputs: &[Input]) {
        let pressings = inputs.iter().map(StoredInput::from);
        self.ends.0 += 1;
        match self.open.last_mut() {
            Some(Entry::Play(ticks, same)) if pressings.clone().eq(same.iter().copied()) => {
                *ticks += 1
            }
            _ => self.open.push(Entry::Play(1, pressings.collect())),
        }
    }

    /// About the latest tick.
    pub(crate) fn note(&mut self, note: Note) {
        let entry = Entry::Note(note);
        if self.open.last() != Some(&entry) {
            self.open.push(entry);
        }
    }

    /// Unless no tick has passed since the last.
    pub(crate) fn turn_page(&mut self) {
        if self
            .open
            .iter()
            .any(|entry| matches!(entry, Entry::Play(..)))
        {
            self.pages.push_back(Page {
                bytes: pack(self.open.drain(..)).into(),
                ends: self.ends,
            });
        }
    }
}
