//! What mods are told of.

use std::sync::Arc;

use content::ModId;
use serde::Serialize;

use crate::object::ObjectId;

#[derive(Clone, Debug, PartialEq, Serialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hit {
    pub attacker: ObjectId,
    pub target: ObjectId,
    pub damage: f32,
    /// The move's name, the projectile's kind, or what a mod called it.
    pub cause: Arc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Crossing {
    pub trigger: ObjectId,
    pub body: ObjectId,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Message {
    pub sender: ModId,
    pub topic: String,
    pub body: Vec<u8>,
}
