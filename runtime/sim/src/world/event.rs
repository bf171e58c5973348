//! What mods are told of, and what playtests count.

use std::sync::Arc;

use content::{Force, KindId, ModId, Props};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::object::ObjectId;
use super::tick::Tick;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Hit(Hit),
    /// The object stays until mods have been told. Then it goes, unless it is a player, it `remains`
    /// or a mod has revived it.
    Death {
        object: ObjectId,
        killer: Option<ObjectId>,
    },
    Entered(Crossing),
    Left(Crossing),
    Spawned(ObjectId),
    Removed(ObjectId),
    Message(Arc<Message>),
    Clash(Clash),
    Switched(SwitchChange),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub attacker: ObjectId,
    pub target: ObjectId,
    pub damage: f32,
    /// The move's name, the projectile's kind, or what a mod called it.
    pub cause: Arc<str>,
    pub force: Impact,
}

/// All that there is to a hit besides its damage. The default is one that only invulnerability stops.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Impact {
    /// Empty for none.
    pub damage_type: String,
    pub(crate) poise: f32,
    /// Ticks of hit-stop.
    pub(crate) stop: u32,
    /// Where it comes from, if a guard can meet it.
    pub(crate) blockable_from: Option<Vec3>,
    pub(crate) is_parryable: bool,
    /// Whether its attacker feels it too.
    pub(crate) is_melee: bool,
    pub(crate) is_critical: bool,
    pub(crate) is_blocked: bool,
    #[serde(default)]
    pub(crate) knockback: Option<Knockback>,
}

/// Metres a second: away from a place, and upwards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Knockback {
    pub from: Vec3,
    pub speed: f32,
    pub lift: f32,
}

impl Impact {
    pub fn typed(damage_type: String) -> Self {
        Self {
            damage_type,
            ..Self::default()
        }
    }

    /// The impact of a blow from `from`, by an object with these properties.
    pub(crate) fn of(force: &Force, props: &Props, from: Vec3, is_melee: bool) -> Self {
        let (speed, lift) = (force.knockback.of(props).0, force.lift.of(props).0);
        Self {
            knockback: (speed != 0.0 || lift != 0.0).then_some(Knockback { from, speed, lift }),
            poise: force.poise.of(props).0 * force.times.0,
            stop: Tick::covering(force.stop.0) as u32,
            blockable_from: force.blockable.then_some(from),
            is_parryable: force.parryable && is_melee,
            is_melee,
            ..Self::typed(force.damage_type.of(props))
        }
    }
}

/// Something other than plain harm that came of a blow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clash {
    pub attacker: ObjectId,
    pub defender: ObjectId,
    pub how: ClashOutcome,
}

/// What became of the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClashOutcome {
    Dodged,
    Blocked,
    Parried,
    GuardBroken,
    Staggered,
    Riposted,
    Backstabbed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub trigger: ObjectId,
    pub body: ObjectId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SwitchChange {
    pub object: ObjectId,
    /// Who last worked it.
    pub user: Option<ObjectId>,
    pub is_on: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub sender: ModId,
    pub topic: String,
    pub body: Vec<u8>,
}

/// Health that a player has lost.
#[derive(Clone, Debug)]
pub struct HealthLoss {
    pub at: Vec3,
    /// The kind of what did it, if that is known and still there.
    pub by: Option<KindId>,
    pub how: LossCause,
    pub dealt: f32,
    /// What the player had, and has when whole.
    pub health: crate::Gauge,
}

#[derive(Clone, Debug)]
pub enum LossCause {
    /// With its cause.
    Hit(Arc<str>),
    /// By this mod.
    Drain(ModId),
}
