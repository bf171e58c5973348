//! What is stored of combat: the world's part, each body's, and each projectile's.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Combat;
use super::input_buffer::BufferedPress;
use super::projectiles::Flight;
use super::state::{ActiveMove, CombatState};
use crate::mods::command::MOST_DAMAGE;
use crate::save::part::StoredPart;
use crate::save::part::is_plausible;
use crate::save::replication::{CellReader, CellWriter};
use crate::world::event::Hit;
use crate::world::object::ObjectId;
use crate::world::tick::Tick;

pub(crate) fn is_valid_damage(damage: f32) -> bool {
    (0.0..=MOST_DAMAGE).contains(&damage)
}

pub(crate) fn is_valid_hit(hit: &Hit) -> bool {
    is_valid_damage(hit.damage)
        && hit.force.knockback.is_none_or(|push| {
            push.from.is_finite() && push.speed.is_finite() && push.lift.is_finite()
        })
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredCombat {
    dealt: Vec<Hit>,
}

impl From<&Combat> for StoredCombat {
    fn from(state: &Combat) -> Self {
        Self {
            dealt: state.dealt.clone(),
        }
    }
}

impl From<&StoredCombat> for Combat {
    fn from(stored: &StoredCombat) -> Self {
        Self {
            dealt: stored.dealt.clone(),
            ..Self::default()
        }
    }
}

impl StoredPart for StoredCombat {
    fn is_valid(&self) -> bool {
        self.dealt.iter().all(is_valid_hit)
    }

    /// No hit lands in a guest's world.
    fn send(&self, _: &mut CellWriter) {}

    fn receive(_: &mut CellReader) -> Option<Self> {
        Some(Self { dealt: Vec::new() })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredCombatState {
    target: Option<ObjectId>,
    frozen: u32,
    wants_guard: bool,
    guard_height: f32,
    strain: (f32, Tick),
    rested: Tick,
    died: Option<Tick>,
}

impl From<&CombatState> for StoredCombatState {
    fn from(state: &CombatState) -> Self {
        Self {
            target: state.target,
            frozen: state.frozen,
            wants_guard: state.wants_guard,
            guard_height: state.guard_height,
            strain: state.strain,
            rested: state.rested,
            died: state.died,
        }
    }
}

impl From<&StoredCombatState> for CombatState {
    fn from(stored: &StoredCombatState) -> Self {
        Self {
            target: stored.target,
            frozen: stored.frozen,
            wants_guard: stored.wants_guard,
            guard_height: stored.guard_height,
            strain: stored.strain,
            rested: stored.rested,
            died: stored.died,
        }
    }
}

impl StoredCombatState {
    pub fn is_valid(&self) -> bool {
        self.frozen <= Tick::PER_SECOND
            && (0.0..=1.0).contains(&self.guard_height)
            && self.strain.0.is_finite()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredMove {
    name: String,
    done: u64,
    action: Option<String>,
    victim: Option<ObjectId>,
    struck: Vec<(usize, ObjectId)>,
    cut_short: Option<(String, f32)>,
    stood: (Vec3, f32),
}

impl From<&ActiveMove> for StoredMove {
    fn from(state: &ActiveMove) -> Self {
        Self {
            name: state.name.clone(),
            done: state.done,
            action: state.action.clone(),
            victim: state.victim,
            struck: state.struck.clone(),
            cut_short: state.cut_short.clone(),
            stood: state.stood,
        }
    }
}

impl From<&StoredMove> for ActiveMove {
    fn from(stored: &StoredMove) -> Self {
        Self {
            name: stored.name.clone(),
            done: stored.done,
            action: stored.action.clone(),
            victim: stored.victim,
            struck: stored.struck.clone(),
            cut_short: stored.cut_short.clone(),
            stood: stored.stood,
        }
    }
}

impl StoredMove {
    pub fn is_valid(&self) -> bool {
        self.done < u64::MAX / 2
            && is_plausible(self.stood.0)
            && self.stood.1.is_finite()
            && self
                .cut_short
                .iter()
                .all(|(_, progress)| progress.is_finite())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredFlight {
    velocity: Vec3,
    attacker: ObjectId,
    team: Option<String>,
    launched: Tick,
    is_shot: bool,
    damage: Option<f32>,
}

impl From<&Flight> for StoredFlight {
    fn from(state: &Flight) -> Self {
        Self {
            velocity: state.velocity,
            attacker: state.attacker,
            team: state.team.clone(),
            launched: state.launched,
            is_shot: state.is_shot,
            damage: state.damage,
        }
    }
}

impl From<&StoredFlight> for Flight {
    fn from(stored: &StoredFlight) -> Self {
        Self {
            velocity: stored.velocity,
            attacker: stored.attacker,
            team: stored.team.clone(),
            launched: stored.launched,
            is_shot: stored.is_shot,
            damage: stored.damage,
        }
    }
}

impl StoredFlight {
    pub fn is_valid(&self) -> bool {
        self.velocity.is_finite() && self.damage.is_none_or(is_valid_damage)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredPress {
    action: String,
    age: u32,
}

impl From<&BufferedPress> for StoredPress {
    fn from(state: &BufferedPress) -> Self {
        Self {
            action: state.action.clone(),
            age: state.age,
        }
    }
}

impl From<&StoredPress> for BufferedPress {
    fn from(stored: &StoredPress) -> Self {
        Self {
            action: stored.action.clone(),
            age: stored.age,
        }
    }
}
