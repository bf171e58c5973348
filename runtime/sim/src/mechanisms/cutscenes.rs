//! Staged shots. A player who watches one does nothing else and takes no hit, and can skip it.

use std::collections::VecDeque;

use content::Staging;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::story::cut;
use crate::world::angles::heading;
use crate::world::input::{Answer, Input};
use crate::world::object::{Object, ObjectId};
use crate::world::tick::Tick;
use crate::world::{Player, World};

/// That wait for one player. Past it, more are passed over.
const MOST_SHOTS: usize = 16;

/// The cameras that a player is to look through in turn, and the ticks spent at the first.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct ShotQueue(pub(super) VecDeque<ObjectId>, pub(super) u32);

/// One moment of a shot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub camera: ObjectId,
    pub eye: Vec3,
    /// Degrees.
    pub yaw: f32,
    pub dip: f32,
    pub field_of_view: f32,
    pub caption: String,
}

impl World {
    pub(crate) fn stage(&mut self, camera: ObjectId) {
        let queues = self.players.iter_mut().map(|player| &mut player.watching.0);
        for queue in queues.filter(|queue| queue.len() < MOST_SHOTS) {
            queue.push_back(camera);
        }
    }

    fn staging_of(&self, player: &Player) -> Option<(&Object, &Staging)> {
        let camera = self.object(*player.watching.0.front()?)?;
        Some((camera, camera.kind.shot.as_ref()?))
    }

    pub fn is_watching(&self, player: &Player) -> bool {
        self.staging_of(player).is_some()
    }

    /// Whether neither a shot nor a menu holds them.
    pub fn is_free(&self, player: &Player) -> bool {
        !self.is_watching(player) && self.menu_of(player).is_none()
    }

    pub fn shot_of(&self, player: &Player) -> Option<Shot> {
        let (camera @ Object { props, .. }, shot) = self.staging_of(player)?;
        let progress =
            (player.watching.1 as f32 * Tick::SECONDS / shot.seconds.of(props).0).min(1.0);
        let (dip, ahead) = (shot.dip.of(props).0, heading(camera.yaw));
        let (down, along) = libm::sincosf(dip.to_radians());
        Some(Shot {
            camera: camera.id,
            eye: camera.at
                + Vec3::new(ahead.x * along, -down, ahead.y * along)
                    * shot.glide.of(props).0
                    * progress,
            yaw: camera.yaw + shot.pan.of(props).0 * progress,
            dip,
            field_of_view: shot.field_of_view.of(props).0,
            caption: cut(&shot.caption.of(props)),
        })
    }

    /// One tick of any shot that `seat` watches. Gives what is left of `input`.
    pub(crate) fn watch(&mut self, seat: usize, input: Input) -> Input {
        let camera = self.staging_of(&self.players[seat]);
        let length = camera.map(|(camera, shot)| Tick::covering(shot.seconds.of(&camera.props).0));
        let ShotQueue(queue, ticks) = &mut self.players[seat].watching;
        *ticks = ticks.saturating_add(1);
        if length.is_none_or(|length| u64::from(*ticks) >= length)
            || input.answer == Some(Answer::Dismiss)
        {
            (_, *ticks) = (queue.pop_front(), 0);
        }
        length.map_or(input, |_| Input::idle(input.gaze))
    }
}
