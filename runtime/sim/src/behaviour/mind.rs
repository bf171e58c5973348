//! What a body with a behaviour remembers from one tick to the next.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::attacks::Ranges;
use crate::save::part::is_plausible;
use crate::world::object::{Object, ObjectId};
use crate::world::tick::Tick;

/// Saves hold it as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mind {
    pub(super) hunt: Option<Hunt>,
    pub(super) sees_quarry: bool,
    /// Who has struck it since it last thought, or whom an ally has told it of.
    pub(super) provoker: Option<ObjectId>,
    /// The target that it gave its body. Any other is a mod's choice.
    pub(super) facing: Option<ObjectId>,
    /// The post that it strayed too far from. It notices no one until it is well on its way back.
    pub(super) returning_to: Option<Vec3>,
    /// Of its patrol. With none, it makes for where it began.
    pub(super) next_point: Option<ObjectId>,
    pub(super) waits_until: Tick,
    /// When it can make its next move.
    pub(super) rested: Tick,
    pub(super) flees_until: Option<Tick>,
    /// The corners that are left, last first, once it has found a way; and when it next looks for one.
    pub(super) path: Option<Vec<Vec2>>,
    pub(super) replans: Tick,
    #[serde(skip)]
    pub(super) ranges: Option<Arc<Ranges>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Hunt {
    pub quarry: ObjectId,
    pub last_known: Vec3,
    /// When it last sensed its quarry.
    pub noticed: Tick,
    /// Where it was roused.
    pub post: Vec3,
}

impl Mind {
    pub(super) fn forget_path(&mut self) {
        (self.path, self.replans) = (None, Tick(0));
    }

    /// Whether it has come as near to where it is going as it can.
    pub(super) fn has_run_out_of_path(&self) -> bool {
        self.path.as_ref().is_some_and(Vec::is_empty)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let of_hunt = self
            .hunt
            .iter()
            .flat_map(|hunt| [hunt.last_known, hunt.post]);
        let ticks = self.hunt.iter().map(|hunt| hunt.noticed);
        of_hunt.chain(self.returning_to).all(is_plausible)
            && self
                .path
                .iter()
                .flatten()
                .all(|corner| is_plausible(corner.extend(0.0)))
            && ticks
                .chain([self.replans])
                .all(|tick| tick.0 < u64::MAX / 2)
    }
}

impl Object {
    /// Has it hunt `enemy`, if it has a behaviour.
    pub(crate) fn provoke(&mut self, enemy: ObjectId) {
        if let Some(mind) = self.life.as_mut().and_then(|life| life.mind.as_mut()) {
            mind.provoker = Some(enemy);
        }
    }
}
