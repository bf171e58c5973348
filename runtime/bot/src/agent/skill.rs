//! How well the bot plays.

use content::Skill;

pub(super) struct SkillProfile {
    /// Seconds, on average, before it acts on a chance.
    pub reaction: f32,
    /// The share of its reach that it stands from a foe.
    pub standoff: f32,
    /// Whether it keeps out of foes' danger.
    pub wary: bool,
    pub runs: bool,
    pub temper: DuelProfile,
}

/// How it fights foes whose blows can be seen coming.
#[derive(Clone, Copy)]
pub(super) struct DuelProfile {
    /// The share of blows that it sees in time.
    pub notices: f32,
    /// The most seconds by which it mistimes its answer, either way.
    pub slop: f32,
    /// The shares of those that it sees that it means to parry, and to block. It evades the rest.
    pub parries: f32,
    pub blocks: f32,
    /// The share of its chances to attack that it takes even though a blow is coming.
    pub greed: f32,
    /// How many evasions' effort it keeps in hand.
    pub reserve: f32,
    /// The share of its health below which it heals.
    pub heals_at: f32,
}

impl SkillProfile {
    pub fn of(skill: Skill) -> Self {
        let (reaction, standoff, wary, runs) = match skill {
            Skill::Novice => (0.6, 0.55, false, false),
            Skill::Fair => (0.25, 0.85, true, false),
            Skill::Expert => (0.04, 0.92, true, true),
        };
        let temper = match skill {
            Skill::Novice => DuelProfile {
                notices: 0.6,
                slop: 0.3,
                parries: 0.0,
                blocks: 0.5,
                greed: 0.5,
                reserve: 0.0,
                heals_at: 0.3,
            },
            Skill::Fair => DuelProfile {
                notices: 0.88,
                slop: 0.2,
                parries: 0.05,
                blocks: 0.15,
                greed: 0.12,
                reserve: 1.0,
                heals_at: 0.45,
            },
            Skill::Expert => DuelProfile {
                notices: 0.97,
                slop: 0.09,
                parries: 0.3,
                blocks: 0.0,
                greed: 0.02,
                reserve: 1.0,
                heals_at: 0.55,
            },
        };
        Self {
            reaction,
            standoff,
            wary,
            runs,
            temper,
        }
    }
}
