//! What is stored of a body's momentum.

use content::limits;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::momentum::Momentum;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredMomentum {
    push: Vec2,
    takeoff: Option<Vec2>,
    is_launched: bool,
    air_leaps: u32,
    air_pose: f32,
}

impl From<&Momentum> for StoredMomentum {
    fn from(state: &Momentum) -> Self {
        Self {
            push: state.push,
            takeoff: state.takeoff,
            is_launched: state.is_launched,
            air_leaps: state.air_leaps,
            air_pose: state.air_pose,
        }
    }
}

impl From<&StoredMomentum> for Momentum {
    fn from(stored: &StoredMomentum) -> Self {
        Self {
            push: stored.push,
            takeoff: stored.takeoff,
            is_launched: stored.is_launched,
            air_leaps: stored.air_leaps,
            air_pose: stored.air_pose,
        }
    }
}

impl StoredMomentum {
    pub fn is_valid(&self) -> bool {
        self.push.abs().cmple(Vec2::splat(limits::SPEED)).all()
            && self.takeoff.is_none_or(Vec2::is_finite)
            && (0.0..=1.0).contains(&self.air_pose)
    }
}
