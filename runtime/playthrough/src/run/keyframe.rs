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
        }]);
        if packed.len() <= MOST_BYTES {
            self.journal.note(Note::Keyframe(packed));
        }
    }

    /// The run as a keyframe of this tick has it, unless that is damaged. Mods that have been stopped stay so.
    pub(crate) fn at_keyframe(&self, mut packed: &[u8]) -> Option<Self> {
        let RunState { world, states } = unpack_one(&mut packed).ok()?;
        let world = world.unabridged(&self.setup.layout);
        if !world.is_valid() || world.tick != self.world().tick {
            return None;
        }
        let (mut resumed, _) =
            Self::resume(&self.setup, &Arc::new(RunState { world, states }), true);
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
