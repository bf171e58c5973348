//! `tables/tactics.ron`: which move a foe makes, from how far, and what follows it.

use std::sync::LazyLock;

use mod_api::{random, tables};

pub struct Tactic {
    id: String,
    kind: String,
    pub action: String,
    /// Empty for any.
    phase: String,
    metres: (f32, f32),
    weight: f32,
    then: String,
    chance: f32,
}

/// Read once, since it is asked in most ticks of a fight. An edited table reloads the mod.
static ALL: LazyLock<Vec<Tactic>> = LazyLock::new(|| {
    let tactics = tables::rows("tactics").into_iter().map(|row| Tactic {
        kind: row.text("kind"),
        action: row.text("move"),
        phase: row.text("phase"),
        metres: (row.number("nearest"), row.number("farthest")),
        weight: row.number("weight"),
        then: row.text("then"),
        chance: row.number("chance"),
        id: row.id,
    });
    tactics.collect()
});

pub fn named(id: &str) -> Option<&'static Tactic> {
    ALL.iter().find(|tactic| tactic.id == id)
}

/// One of those that suit and whose move `can_start`, by their weights.
pub fn choose(
    kind: &str,
    phase: &str,
    metres: f32,
    can_start: impl Fn(&str) -> bool,
) -> Option<&'static Tactic> {
    let suits = |tactic: &&Tactic| {
        tactic.kind == kind
            && tactic.weight > 0.0
            && (tactic.phase.is_empty() || tactic.phase == phase)
            && (tactic.metres.0..=tactic.metres.1).contains(&metres)
            && can_start(&tactic.action)
    };
    let suitable: Vec<_> = ALL.iter().filter(suits).collect();
    let mut lot = random::number(0.0..suitable.iter().map(|tactic| tactic.weight).sum());
    suitable.into_iter().find(|tactic| {
        lot -= tactic.weight;
        lot <= 0.0
    })
}

impl Tactic {
    /// The id of the one that follows at once, this time.
    pub fn sequel(&self) -> Option<String> {
        (!self.then.is_empty() && random::chance(self.chance)).then(|| self.then.clone())
    }
}
