//! What mods are told of, and what playtests count.

use std::sync::Arc;

use content::{KindId, ModId};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::object::ObjectId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Hit(Hit),
    /// The object stays until mods have been told. Then it goes, unless it is a player or a mod
    /// has revived it.
    Death {
        object: ObjectId,
        killer: Option<ObjectId>,
    },
    Entered(Crossing),
    Left(Crossing),
    Spawned(ObjectId),
    Removed(ObjectId),
    Message(Arc<Message>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub attacker: ObjectId,
    pub target: ObjectId,
    pub damage: f32,
    /// The move's name, the projectile's kind, or what a mod called it.
    pub cause: Arc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub trigger: ObjectId,
    pub body: ObjectId,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub sender: ModId,
    pub topic: String,
    pub body: Vec<u8>,
}

/// Health that a player has lost.
#[derive(Clone, Debug)]
pub struct Harm {
    pub at: Vec3,
    /// The kind of what did it, if that is known and still there.
    pub by: Option<KindId>,
    pub how: Hurt,
    pub dealt: f32,
    /// What the player had, and has when whole.
    pub health: crate::Gauge,
}

#[derive(Clone, Debug)]
pub enum Hurt {
    /// With its cause.
    Hit(Arc<str>),
    /// By this mod.
    Drain(ModId),
}
