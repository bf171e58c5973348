//! Players who come and go while a room is played.

use std::collections::BTreeSet;

use content::{Layout, Placement};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::angles::{heading, level};
use super::object::Object;
use super::tick::Tick;
use super::{Player, World};
use crate::collision::character::Fall;

/// In one world.
pub const MOST_PLAYERS: usize = 16;

/// Replays hold these by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatChange {
    /// A new player takes the next seat.
    Join,
    /// The player in this seat goes, unless they are the last, and those after them move up.
    Leave(usize),
}

pub(crate) fn start_of(layout: &Layout, seat: usize) -> &Placement {
    &layout.starts()[seat % layout.starts().len()]
}

impl World {
    pub(crate) fn reseat(&mut self, seat_change: SeatChange, layout: &Layout) {
        match (seat_change, self.players.len()) {
            (SeatChange::Join, seat @ ..MOST_PLAYERS) => self.seat_newcomer(seat, layout),
            (SeatChange::Leave(seat), seats @ 2..) if seat < seats => self.unseat(seat),
            _ => {}
        }
    }

    /// Beside the first player, unless play hasn't begun and the room has a start for them.
    fn seat_newcomer(&mut self, seat: usize, layout: &Layout) {
        let has_own_start = self.run_tick() == Tick(0) && seat < layout.starts().len();
        let first = self.body_of(0).filter(|_| !has_own_start);
        let place = first.map(|first| (self.room_beside(first), first.yaw));
        let index = self.spawn(start_of(layout, seat), None);
        if let Some((at, yaw)) = &place {
            self.put(index, *at, *yaw);
        }
        self.players.push(Player::of(&self.objects[index], seat));
    }

    /// Of the spots that `body` could step to without a fall and that no player is on, the one that
    /// is farthest from any foe; or else its own.
    pub(crate) fn room_beside(&self, body: &Object) -> Vec3 {
        const METRES: f32 = 1.3;
        const MOST_DROP: f32 = 0.5;
        let spots = [-90.0, 90.0, 180.0, -135.0, 135.0, -45.0, 45.0, 0.0].map(|turn| {
            let way = heading(body.yaw + turn) * METRES;
            let at = self
                .collision
                .solids
                .walk(body.walker()?, body.at, way, Fall::of(2.0 * MOST_DROP))
                .at;
            let is_taken = self
                .near(level(at), METRES / 2.0)
                .any(|other| self.is_player(other.id));
            (!is_taken && at.y > body.at.y - MOST_DROP).then_some(at)
        });
        let danger = |at: &Vec3| {
            let foes = self
                .near(level(*at), 2.0 * METRES)
                .filter(|other| body.opposes(other));
            foes.map(|foe| 2.0 * METRES - level(foe.at - *at).length())
                .fold(0.0, f32::max)
        };
        spots
            .into_iter()
            .flatten()
            .min_by(|a, b| danger(a).total_cmp(&danger(b)))
            .unwrap_or(body.at)
    }

    /// What they carried passes to the first player.
    fn unseat(&mut self, seat: usize) {
        let body = self.players.remove(seat).body;
        let carried = self
            .objects
            .iter_mut()
            .filter(|thing| thing.carrier() == Some(body));
        for mechanism in carried.filter_map(|thing| thing.mechanism.as_mut()) {
            mechanism.user = Some(self.players[0].body);
        }
        self.remove(&BTreeSet::from([body]));
    }
}
