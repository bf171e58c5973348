//! What a journal is made of. Files hold these by their names, and a pressing by its order.

use std::sync::Arc;

use content::ModId;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use sim::{Actions, Answer, Call, Fault, Gaze, Input, MOST_PLAYERS, SeatChange, Tick};

/// Unpacked, less its imports. Five seconds of four players take about 40 KiB.
pub(super) const PAGE_BYTES: u64 = 1 << 20;
/// With them.
pub(super) const FULL_PAGE_BYTES: u64 = 32 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Entry {
    /// So many ticks, with each seat's input the same throughout.
    Play(u32, Vec<StoredInput>),
    /// Only a whole file has it.
    End,
    Note(Note),
}

/// About the tick that was played last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Note {
    /// The world's digest. A tick's last is the one that counts.
    Mark(u32),
    Stopped {
        culprit: ModId,
        cause: String,
        /// The one that failed; `None` if it was saving or loading, or if the game refused its orders.
        call: Option<Call>,
    },
    /// Every mod was loaded afresh from its saved state, as when play is rewound to here.
    Restored,
    /// Players came and went as it began.
    Reseated(Vec<SeatChange>),
    /// The world and what each mod remembers, packed.
    Keyframe(#[serde(with = "serde_bytes")] Vec<u8>),
    /// A mod first asked for the room of this name: its origin, packed, or why it couldn't be had.
    Room(String, Result<Arc<ByteBuf>, String>),
    /// A mod first read this key of its storage, which had this value as the journal began.
    Read(ModId, String, Arc<ByteBuf>),
}

impl Note {
    /// Whether it is something that the run took in from outside, which can be far larger than a page's inputs.
    pub fn is_an_import(&self) -> bool {
        matches!(self, Self::Room(..) | Self::Read(..))
    }
    pub fn fault(&self, tick: Tick) -> Option<Fault> {
        let Self::Stopped { culprit, cause, .. } = self else {
            return None;
        };
        Some(Fault {
            culprit: culprit.clone(),
            tick,
            cause: cause.clone(),
        })
    }
}

/// An input: the gaze's yaw and pitch, the stick's two axes, the actions held and pressed, and
/// any answer to a menu.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct StoredInput(
    f32,
    f32,
    f32,
    f32,
    u64,
    u64,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Answer>,
);

/// Bit for bit, since 0 and -0 can lead to different runs.
impl PartialEq for StoredInput {
    fn eq(&self, other: &Self) -> bool {
        let bits = |&Self(yaw, pitch, x, y, held, pressed, answer): &Self| {
            ([yaw, pitch, x, y].map(f32::to_bits), held, pressed, answer)
        };
        bits(self) == bits(other)
    }
}

impl From<&Input> for StoredInput {
    fn from(
        Input {
            gaze,
            stick,
            held,
            pressed,
            answer,
        }: &Input,
    ) -> Self {
        Self(
            gaze.yaw, gaze.pitch, stick.x, stick.y, held.0, pressed.0, *answer,
        )
    }
}

impl From<&StoredInput> for Input {
    fn from(&StoredInput(yaw, pitch, x, y, held, pressed, answer): &StoredInput) -> Self {
        Self {
            gaze: Gaze { yaw, pitch },
            stick: Vec2::new(x, y),
            held: Actions(held),
            pressed: Actions(pressed),
            answer,
        }
    }
}

/// What could be read of one page.
#[derive(Default)]
pub(super) struct Entries {
    pub entries: Vec<Entry>,
    /// Whether they are all that it has.
    pub is_whole: bool,
    /// Those that they took, less the imports'.
    pub bytes: u64,
}

pub(super) fn read(mut plain: &[u8]) -> Entries {
    /// An import costs at least this much, so that a page can't be countless small ones.
    const LEAST_BYTES: u64 = 8;
    let (mut found, mut scratch) = (Entries::default(), [0; 256]);
    while !plain.is_empty() {
        let before = plain.len();
        let entry = match ciborium::de::from_reader_with_buffer(&mut plain, &mut scratch) {
            Ok(Entry::Play(_, seats)) if seats.len() > MOST_PLAYERS => return found,
            Ok(entry) => entry,
            Err(_) => return found,
        };
        found.bytes += match &entry {
            Entry::Note(note) if note.is_an_import() => LEAST_BYTES,
            _ => (before - plain.len()) as u64,
        };
        if found.bytes > PAGE_BYTES {
            return found;
        }
        found.entries.push(entry);
    }
    found.is_whole = true;
    found
}
