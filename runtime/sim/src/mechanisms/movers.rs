//! What a switch or a mover remembers, and movers and carried things going where they should be.

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::Serialize;

use super::switches::SwitchFields;
use crate::collision::solids::PlacedSolid;
use crate::world::World;
use crate::world::angles::level;
use crate::world::object::{Object, ObjectId};
use crate::world::spatial_grid::QueryBudget;
use crate::world::tick::Tick;

#[derive(Clone, Debug, Default, Serialize)]
pub struct MechanismState {
    /// Where its mover travels from, which way it faces there, and how far it has gone.
    pub(crate) rest: (Vec3, f32),
    pub(crate) travel: f32,
    /// Who last worked its switch.
    pub user: Option<ObjectId>,
    /// Whether they have used it since the last tick.
    pub(crate) is_asked: bool,
    pub(crate) was_worked: bool,
    pub(crate) was_on: bool,
    /// When it goes off by itself.
    pub(crate) until: Option<Tick>,
    #[serde(skip)]
    pub(crate) fields: Option<Arc<SwitchFields>>,
}

impl Object {
    /// A mover begins where it is to go.
    pub(crate) fn fit_works(&mut self) {
        if self.kind.switch.is_none() && self.kind.mover.is_none() {
            self.mechanism = None;
        } else if self.mechanism.is_none() {
            let travel = self
                .kind
                .mover
                .as_ref()
                .map_or(0.0, |mover| mover.to.of(&self.props).0);
            self.mechanism = Some(Box::new(MechanismState {
                rest: (self.at, self.yaw),
                travel,
                ..MechanismState::default()
            }));
            (self.at, self.yaw) = self.travelled();
        }
    }

    /// Has its mover, if it has one, travel from here from now on.
    pub(crate) fn rest_at(&mut self, at: Vec3, yaw: f32) {
        (self.at, self.yaw) = (at, yaw);
        if let Some(mechanism) = &mut self.mechanism {
            mechanism.rest = (at, yaw);
        }
        (self.at, self.yaw) = self.travelled();
    }

    /// Where its mover has brought it, and its yaw.
    fn travelled(&self) -> (Vec3, f32) {
        let moving = self.kind.mover.as_ref().zip(self.mechanism.as_ref());
        moving.map_or((self.at, self.yaw), |(mover, mechanism)| {
            mover.carry(mechanism.rest, mechanism.travel, &self.props)
        })
    }

    pub fn is_on(&self) -> bool {
        self.kind
            .switch
            .as_ref()
            .is_some_and(|switch| switch.is_on(&self.props))
    }

    pub fn carrier(&self) -> Option<ObjectId> {
        self.mechanism
            .as_ref()?
            .user
            .filter(|_| self.kind.carried.is_some() && self.is_on())
    }
}

/// One tick for the movers among the objects at `works`, and for those who stand on them.
pub(crate) fn travel(world: &mut World, mechanism: &[usize], budget: &mut QueryBudget) {
    for &index in mechanism {
        let object = &mut world.objects[index];
        let Some((mover, mechanism)) = object.kind.mover.as_ref().zip(object.mechanism.as_mut())
        else {
            continue;
        };
        let (to, step) = (
            mover.to.of(&object.props).0,
            Tick::SECONDS / mover.seconds.of(&object.props).0,
        );
        mechanism.travel = to.clamp(mechanism.travel - step, mechanism.travel + step);
        let (at, yaw) = object.travelled();
        if (at, yaw) == (object.at, object.yaw) {
            continue;
        }
        let object = &world.objects[index];
        let (before, turn) = (
            PlacedSolid::from(object),
            Quat::from_rotation_y(yaw.to_radians()),
        );
        let radius = if object.kind.solids.is_empty() {
            0.0
        } else {
            level(before.size()).length() / 2.0
        };
        let riders = budget
            .near(world, level(object.at), radius)
            .filter(|rider| stands_on(rider, &before));
        let riders: Vec<_> = riders
            .filter_map(|rider| Some((world.index_of(rider.id)?, at + turn * before.own(rider.at))))
            .collect();
        for (rider, to) in riders {
            world.relocate(rider, to);
        }
        let object = &mut world.objects[index];
        (object.at, object.yaw) = (at, yaw);
        world.collision.is_stale |= object.kind.is_physical();
    }
}

/// Whether its foot is on the top of the box.
fn stands_on(rider: &Object, mover: &PlacedSolid) -> bool {
    const SLACK: f32 = 0.05;
    let (own, size) = (mover.own(rider.at), mover.size());
    !mover.kind.solids.is_empty()
        && level(own).abs().cmple(level(size) / 2.0).all()
        && (own.y - size.y).abs() <= SLACK
}

/// Takes the carried things among the objects at `works` along with their carriers.
pub(crate) fn carry(world: &mut World, mechanism: &[usize]) {
    for &index in mechanism {
        let object = &world.objects[index];
        if let Some((hang, carrier)) = object
            .kind
            .carried
            .zip(object.carrier().and_then(|id| world.object(id)))
        {
            let held = (
                carrier.at + Quat::from_rotation_y(carrier.yaw.to_radians()) * hang.0,
                carrier.yaw,
                carrier.placed,
            );
            let object = &mut world.objects[index];
            (object.at, object.yaw, object.placed) = held;
        }
    }
}
