//! How well the bot plays.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Novice,
    Fair,
    Expert,
}

pub(super) struct Habits {
    /// Seconds, on average, before it acts on a chance.
    pub reaction: f32,
    /// The share of its reach that it stands from a foe.
    pub standoff: f32,
    /// Whether it keeps out of foes' danger.
    pub wary: bool,
    pub runs: bool,
}

impl Skill {
    pub(super) fn habits(self) -> Habits {
        let (reaction, standoff, wary, runs) = match self {
            Self::Novice => (0.6, 0.55, false, false),
            Self::Fair => (0.25, 0.85, true, false),
            Self::Expert => (0.04, 0.92, true, true),
        };
        Habits {
            reaction,
            standoff,
            wary,
            runs,
        }
    }
}
