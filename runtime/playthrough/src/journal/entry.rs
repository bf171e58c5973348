//! What a journal is made of. Files hold these by their names, and a pressing by its order.

use content::ModId;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use sim::{Actions, Answer, Call, Fault, Gaze, Input, MOST_PLAYERS, SeatChange, Tick};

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
}

impl Note {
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

/// The entries at the front of `plain`, and whether they are all of it.
pub(super) fn read(mut plain: &[u8]) -> (Vec<Entry>, bool) {
    let (mut entries, mut scratch) = (Vec::new(), [0; 256]);
    while !plain.is_empty() {
        match ciborium::de::from_reader_with_buffer(&mut plain, &mut scratch) {
            Ok(Entry::Play(_, seats)) if seats.len() > MOST_PLAYERS => return (entries, false),
            Ok(entry) => entries.push(entry),
            Err(_) => return (entries, false),
        }
    }
    (entries, true)
}
