//! The moments that a replay holds whole, so that it still shows what happened when the rules have changed.

use std::sync::Arc;

use sim::Tick;

use super::Playthrough;
use crate::journal::Note;
use crate::journal::packing::{pack, unpack_one};
use crate::journal::run_state::RunState;

/// Ticks between keyframes. Each falls on a checkpoint, for which mods have just saved their states.
pub(super) const INTERVAL: u64 = 30 * Tick::PER_SECOND as u64;
/// Packed. A larger one wouldn't fit on a page, and is left out.
const MOST_BYTES: usize = 768 << 10;

impl Playthrough {
    pub(super) fn note_keyframe(&mut self) {
        let layout = &self.setup.layout;
        let packed = pack([RunState {
            world: self.world().stored(layout, &self.left_out).abridged(layout),
            states: (self.states.iter())
                .map(|(id, state)| (id.clone(), state.portable().into()))
                .collect(),
            room: layout.id.clone(),
            rooms_left: Arc::default(),
        }]);
        if packed.len() <= MOST_BYTES {
            self.journal.note(Note::Keyframe(packed));
        }
    }

    /// The run as a keyframe of this tick has it, unless that is damaged. Mods that have been stopped stay so.
    /// The rooms that it has left, and mods' storage, stay as they are.
    pub(crate) fn at_keyframe(&self, mut packed: &[u8]) -> Option<Self> {
        let RunState {
            world,
            states,
            room,
            ..
        } = unpack_one(&mut packed).ok()?;
        let setup = if room.is_empty() {
            self.setup.clone()
        } else {
            self.home.room_named(&room).ok()?
        };
        let world = world.unabridged(&setup.layout);
        if !world.is_valid() || world.run_tick() != self.world().run_tick() {
            return None;
        }
        let progress = Arc::new(RunState {
            world,
            states,
            room,
            rooms_left: self.rooms_left.clone(),
        });
        let storage = Some(self.world().mods.storage.values.clone());
        let (mut resumed, _) = Self::resume((&self.home, &setup), &progress, true, storage);
        for fault in &self.world().mods.faults {
            if !resumed.world().has_stopped(&fault.culprit) {
                resumed
                    .sim
                    .stop(&fault.culprit, sim::ModError(fault.cause.clone()));
            }
        }
        resumed.note_faults();
        Some(resumed)
    }
}
