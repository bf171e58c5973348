//! How well the bot plays.

use content::Skill;

pub(super) struct Habits {
    /// Seconds, on average, before it acts on a chance.
    pub reaction: f32,
    /// The share of its reach that it stands from a foe.
    pub standoff: f32,
    /// Whether it keeps out of foes' danger.
    pub wary: bool,
    pub runs: bool,
}

impl Habits {
    pub fn of(skill: Skill) -> Self {
        let (reaction, standoff, wary, runs) = match skill {
            Skill::Novice => (0.6, 0.55, false, false),
            Skill::Fair => (0.25, 0.85, true, false),
            Skill::Expert => (0.04, 0.92, true, true),
        };
        Self {
            reaction,
            standoff,
            wary,
            runs,
        }
    }
}
