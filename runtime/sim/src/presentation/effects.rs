//! What the world shows and sounds for a moment, and what it points the bot to.

use content::{Color, KindId, ModId, Moment, limits};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::mods::ModError;
use crate::mods::command::{in_the_world, within};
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

/// For how long the world remembers each of these.
pub(crate) const SECONDS_KEPT: f32 = 3.0;

/// Glowing shards that a mod has thrown from a place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParticleBurst {
    pub tick: Tick,
    pub at: Vec3,
    pub color: Color,
    pub count: u32,
    /// Of one shard, in metres.
    pub size: f32,
    /// Metres a second.
    pub speed: f32,
    pub seconds: f32,
}

impl ParticleBurst {
    pub(crate) fn check(&self) -> Result<(), ModError> {
        in_the_world(self.at)?;
        within("a burst's count", self.count as f32, 0.0, 200.0)?;
        within("a burst's size", self.size, 0.001, 10.0)?;
        within("a burst's speed", self.speed, 0.0, limits::SPEED)?;
        within("a burst's seconds", self.seconds, 0.0, SECONDS_KEPT)
    }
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
