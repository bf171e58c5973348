//! What a switch or a mover remembers, and movers and carried things going where they should be.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::Serialize;

use super::pushing;
use super::spawners::Brood;
use super::switches::{Count, DelayLine, SwitchFields};
use crate::world::World;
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
    /// Whether its mover travels backwards, away from the one who set it going.
    pub(crate) is_reversed: bool,
    pub(crate) count: Count,
    pub(crate) delayed: DelayLine,
    pub(crate) brood: Option<Brood>,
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
            (self.at, self.yaw) = self.pose_at(self.travel());
        }
    }

    /// Has its mover, if it has one, travel from here from now on.
    pub(crate) fn rest_at(&mut self, at: Vec3, yaw: f32) {
        (self.at, self.yaw) = (at, yaw);
        if let Some(mechanism) = &mut self.mechanism {
            mechanism.rest = (at, yaw);
        }
        (self.at, self.yaw) = self.pose_at(self.travel());
    }

    /// How far its mover has gone.
    pub fn travel(&self) -> f32 {
        self.mechanism
            .as_ref()
            .map_or(0.0, |mechanism| mechanism.travel)
    }

    /// How far its mover is to go.
    pub fn destination(&self) -> f32 {
        let travel = (self.kind.mover.as_ref()).map_or(0.0, |mover| mover.to.of(&self.props).0);
        let is_reversed = self
            .mechanism
            .as_ref()
            .is_some_and(|mechanism| mechanism.is_reversed);
        if is_reversed { -travel } else { travel }
    }

    /// Has a mover that goes `away`, and that hasn't set off, go the way that takes it farther from a place.
    pub(super) fn choose_way_from(&mut self, user: Vec3) {
        if self.kind.mover.as_ref().is_some_and(|mover| mover.away) && self.travel() == 0.0 {
            let [forwards, backwards] =
                [0.1, -0.1].map(|travel| self.pose_at(travel).0.distance(user));
            if let Some(mechanism) = &mut self.mechanism {
                mechanism.is_reversed = backwards > forwards;
            }
        }
    }

    /// Where it would be, and its yaw, if its mover had gone as far as `travel`.
    pub fn pose_at(&self, travel: f32) -> (Vec3, f32) {
        let moving = self.kind.mover.as_ref().zip(self.mechanism.as_ref());
        moving.map_or((self.at, self.yaw), |(mover, mechanism)| {
            mover.carry(mechanism.rest, (self.tilt, self.scale), travel, &self.props)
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

/// A mover at one point of its way.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub travel: f32,
    pub at: Vec3,
    pub yaw: f32,
}

impl Stage {
    pub fn of(object: &Object) -> Self {
        Self {
            travel: object.travel(),
            at: object.at,
            yaw: object.yaw,
        }
    }

    pub fn apply(self, object: &mut Object) {
        (object.at, object.yaw) = (self.at, self.yaw);
        if let Some(mechanism) = &mut object.mechanism {
            mechanism.travel = self.travel;
        }
    }
}

/// One tick for the movers among the objects at `mechanisms`, and for the bodies that they meet.
pub(crate) fn travel(world: &mut World, mechanisms: &[usize]) {
    let (budget, carried) = (&mut QueryBudget::default(), &mut BTreeSet::new());
    for &index in mechanisms {
        let object = &mut world.objects[index];
        let Some(mover) = &object.kind.mover else {
            continue;
        };
        let step = Tick::SECONDS / mover.seconds.of(&object.props).0;
        let travel = object
            .destination()
            .clamp(object.travel() - step, object.travel() + step);
        let (id, (at, yaw)) = (object.id, object.pose_at(travel));
        let stage = Stage { travel, at, yaw };
        if (at, yaw) == (object.at, object.yaw) || !object.kind.is_physical() {
            stage.apply(object);
        } else {
            pushing::advance(world, index, stage, carried, budget);
            world.update_navigation(id);
        }
    }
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
