//! Reading a journal a tick at a time, from any tick.

use std::collections::VecDeque;

use sim::{Actions, Input, SeatChange, Tick};

use super::entry::{self, Entry, FULL_PAGE_BYTES, StoredInput};
use super::packing::unpack;
use super::{Journal, Note};
use crate::setup::origin::Origin;

pub(crate) struct Cursor {
    journal: Journal,
    /// The next to be opened. The entries that are on no page count as the last.
    page: usize,
    entries: VecDeque<Entry>,
    tick: Tick,
    /// As they were recorded, and as they are played.
    recorded: Vec<StoredInput>,
    inputs: Vec<Input>,
    /// How many more ticks have those inputs.
    repeats: u32,
    notes: Vec<Note>,
    /// What each recorded action's bit is now, if they differ.
    bits: Option<Vec<Option<usize>>>,
    /// The id of the room that those are for.
    room: Option<String>,
}

impl Cursor {
    /// `tick` has been played.
    pub fn at(journal: &Journal, tick: Tick) -> Self {
        let (Ok(page) | Err(page)) = journal.pages.binary_search_by_key(&tick, |page| page.ends);
        // A page that ends on this very tick has only notes to give, which its snapshot has heard.
        let page = page
            + usize::from(
                journal
                    .pages
                    .get(page)
                    .is_some_and(|page| page.ends == tick),
            );
        let mut cursor = Self {
            tick: page
                .checked_sub(1)
                .map_or(journal.begins(), |before| journal.pages[before].ends),
            journal: journal.clone(),
            page,
            entries: VecDeque::new(),
            inputs: Vec::new(),
            repeats: 0,
            notes: Vec::new(),
            bits: None,
            room: None,
            recorded: Vec::new(),
        };
        cursor.gather_notes();
        while cursor.tick < tick && cursor.advance().is_some() {}
        cursor
    }

    /// Its inputs are now for a room with these mods, among which an action can have another bit.
    pub fn play_in(&mut self, now: &Origin) {
        if self.room.as_ref() == Some(&now.room_id) {
            return;
        }
        self.room = Some(now.room_id.clone());
        let then = &self.journal.origin_of(&now.room_id).actions;
        let bits = then
            .iter()
            .map(|id| now.actions.iter().position(|known| known == id));
        self.bits = (*then != now.actions).then(|| bits.collect());
        self.translate();
    }

    fn translate(&mut self) {
        self.inputs.clear();
        self.inputs.extend(self.recorded.iter().map(Input::from));
        let Some(bits) = &self.bits else { return };
        for actions in self
            .inputs
            .iter_mut()
            .flat_map(|input| [&mut input.held, &mut input.pressed])
        {
            let old = std::mem::replace(actions, Actions(0));
            let down = bits
                .iter()
                .enumerate()
                .filter(|(bit, _)| old.contains(*bit));
            for bit in down.filter_map(|(_, bit)| *bit) {
                actions.insert(bit);
            }
        }
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The inputs of that tick.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Who came and went as that tick began.
    pub fn seat_changes(&self) -> &[SeatChange] {
        let noted = self.notes.iter().find_map(|note| match note {
            Note::Reseated(seat_changes) => Some(seat_changes.as_slice()),
            _ => None,
        });
        noted.unwrap_or_default()
    }

    /// The notes about the current tick.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// To the next tick, if there is one.
    pub fn advance(&mut self) -> Option<()> {
        while self.repeats == 0 {
            if let Entry::Play(ticks, pressings) = self.entries()?.pop_front()? {
                (self.repeats, self.recorded) = (ticks, pressings);
                self.translate();
            }
        }
        self.repeats -= 1;
        self.tick.0 += 1;
        self.notes.clear();
        if self.repeats == 0 {
            self.gather_notes();
        }
        Some(())
    }

    fn gather_notes(&mut self) {
        let is_note = |entry: &mut Entry| matches!(entry, Entry::Note(_));
        while let Some(Entry::Note(note)) = self
            .entries()
            .and_then(|entries| entries.pop_front_if(is_note))
        {
            self.notes.push(note);
        }
    }

    /// Some that are still to be read, if there are any.
    fn entries(&mut self) -> Option<&mut VecDeque<Entry>> {
        while self.entries.is_empty() && self.page <= self.journal.pages.len() {
            self.entries = match self.journal.pages.get(self.page) {
                Some(page) => entry::read(&unpack(&mut &*page.bytes, FULL_PAGE_BYTES).0)
                    .entries
                    .into(),
                None => self.journal.open.clone().into(),
            };
            self.page += 1;
        }
        Some(&mut self.entries).filter(|entries| !entries.is_empty())
    }
}
