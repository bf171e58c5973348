//! What the world shows and sounds for a moment, and what it points the bot to.

use content::{KindId, ModId, Moment};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::world::object::ObjectId;
use crate::world::tick::Tick;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Toast {
    pub tick: Tick,
    /// `None` for every player.
    pub player: Option<ObjectId>,
    pub text: String,
}

/// Something that happened and can be seen for a moment, even if its object is gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VisualCue {
    pub tick: Tick,
    pub moment: Moment,
    pub object: ObjectId,
    pub kind: KindId,
    pub at: Vec3,
}

/// A sound that was started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundEvent {
    pub tick: Tick,
    /// `mod:name`. It may be one that no mod has.
    pub sound: String,
    /// `None` for one that is heard alike everywhere.
    pub at: Option<Vec3>,
    /// From 0 to 1.
    pub volume: f32,
}

/// Somewhere that a mod wants the bot to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub owner: ModId,
    pub name: String,
    pub at: Vec2,
    /// `None` for any storey.
    #[serde(default)]
    pub height: Option<f32>,
    /// Metres.
    pub radius: f32,
    /// What to press there.
    pub action: Option<String>,
}
