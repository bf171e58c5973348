//! What a run took in from outside after it began: the rooms that it travelled to, and what mods read
//! from their storage. With them it plays the same anywhere.

use std::sync::Arc;

use content::{ModId, Problems, limits};
use library::Library;
use sandbox::Sandbox;
use serde_bytes::ByteBuf;
use sim::Stores;

use super::Journal;
use super::entry::{Entry, Note};
use super::packing::{pack, unpack_one};
use crate::setup::Setup;
use crate::setup::origin::Origin;
use crate::setup::room_loader::RecordedRooms;

/// Past it, a name that leads nowhere isn't noted, and in a replay it leads nowhere again.
const MOST_NAMES: usize = 1_024;

#[derive(Clone, Default)]
pub(crate) struct Imports {
    pub rooms: RecordedRooms,
    pub read: Stores,
    /// The rest of the storage that the run began with. No file has it.
    pub unread: Stores,
}

impl Imports {
    /// Takes in those among a file's `entries`, and adds the size of its rooms to `bytes`. It says
    /// whether they are valid, and within the limit.
    pub(super) fn take_in(&mut self, entries: &[Entry], bytes: &mut u64) -> bool {
        for entry in entries {
            match entry {
                Entry::Note(Note::Read(owner, key, value)) => {
                    self.read.set(owner, key, Some(ByteBuf::clone(value)));
                }
                Entry::Note(Note::Room(name, Err(reason))) => {
                    self.rooms.insert(name.clone(), Err(reason.clone()));
                }
                Entry::Note(Note::Room(name, Ok(packed))) => {
                    let origin = unpack_one::<Origin>(&mut &packed[..]).ok();
                    let Some(origin) = origin.filter(Origin::is_valid) else {
                        return false;
                    };
                    *bytes += origin.room.len() as u64;
                    self.rooms.insert(name.clone(), Ok(origin.into()));
                }
                _ => {}
            }
            if *bytes > limits::RECORD_BYTES {
                return false;
            }
        }
        true
    }
}

impl Journal {
    /// Notes what came of asking for a room by this name, if that is news.
    pub(crate) fn note_room(&mut self, name: &str, found: Result<&Arc<Origin>, &String>) {
        let is_too_many = found.is_err() && self.imports.rooms.len() >= MOST_NAMES;
        if name == self.origin().room_id || self.imports.rooms.contains_key(name) || is_too_many {
            return;
        }
        let found = found.cloned().map_err(String::clone);
        let packed = found.clone().map(|origin| Arc::new(pack([origin]).into()));
        self.note(Note::Room(name.into(), packed));
        self.imports.rooms.insert(name.into(), found);
    }

    /// Notes the value that a key had as the journal began, unless it has been noted or overwritten.
    pub(crate) fn note_read(&mut self, owner: &ModId, key: &str) {
        if let Some(value) = self.imports.unread.set(owner, key, None) {
            self.imports.read.set(owner, key, Some(value.clone()));
            self.note(Note::Read(owner.clone(), key.into(), value.into()));
        }
    }

    fn origins(&self) -> impl Iterator<Item = &Origin> {
        let later = self
            .imports
            .rooms
            .values()
            .flatten()
            .map(|origin| &**origin);
        [self.origin()].into_iter().chain(later)
    }

    /// What the room with this id was played with; or if it never was, the first.
    pub(crate) fn origin_of(&self, id: &str) -> &Origin {
        let found = self.origins().find(|origin| origin.room_id == id);
        found.unwrap_or(self.origin())
    }

    /// As [`Origin::setup`] for its first room. The mods of the rooms that it travels to are looked for too.
    pub fn setup(
        &self,
        library: &Library,
        sandbox: &Sandbox,
        problems: &mut Problems,
    ) -> Option<Setup> {
        let mut later = self.origin().clone();
        later.mods.clear();
        for stamp in self.origins().flat_map(|origin| &origin.mods) {
            if self.origin().stamp(&stamp.id).is_none() && later.stamp(&stamp.id).is_none() {
                later.mods.push(stamp.clone());
            }
        }
        problems.unless_errors(|problems| {
            later.compare(library, problems);
            self.origin().setup(library, sandbox, problems)
        })
    }
}
