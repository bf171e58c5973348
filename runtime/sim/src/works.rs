//! What a switch or a mover remembers, and movers and carried things going where they should be.

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::compass::level;
use crate::neighbours::Allowance;
use crate::object::{Object, ObjectId};
use crate::solids::Standing;
use crate::switches::Dials;
use crate::tick::Tick;
use crate::world::World;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Works {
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
    pub(crate) dials: Option<Arc<Dials>>,
}

impl Object {
    /// A mover begins where it is to go.
    pub(crate) fn fit_works(&mut self) {
        if self.kind.switch.is_none() && self.kind.mover.is_none() {
            self.works = None;
        } else if self.works.is_none() {
            let travel = self
                .kind
                .mover
                .as_ref()
                .map_or(0.0, |mover| mover.to.of(&self.props).0);
            self.works = Some(Box::new(Works {
                rest: (self.at, self.yaw),
                travel,
                ..Works::default()
            }));
            (self.at, self.yaw) = self.travelled();
        }
    }

    /// Has its mover, if it has one, travel from here from now on.
    pub(crate) fn rest_at(&mut self, at: Vec3, yaw: f32) {
        (self.at, self.yaw) = (at, yaw);
        self.works
            .iter_mut()
            .for_each(|works| works.rest = (at, yaw));
        (self.at, self.yaw) = self.travelled();
    }

    /// Where its mover has brought it, and its yaw.
    fn travelled(&self) -> (Vec3, f32) {
        let moving = self.kind.mover.as_ref().zip(self.works.as_ref());
        moving.map_or((self.at, self.yaw), |(mover, works)| {
            mover.carry(works.rest, works.travel, &self.props)
        })
    }

    pub fn is_on(&self) -> bool {
        self.kind
            .switch
            .as_ref()
            .is_some_and(|switch| switch.is_on(&self.props))
    }

    pub fn carrier(&self) -> Option<ObjectId> {
        self.works
            .as_ref()?
            .user
            .filter(|_| self.kind.carried.is_some() && self.is_on())
    }
}

/// One tick for the movers among the objects at `works`, and for those who stand on them.
pub(crate) fn travel(world: &mut World, works: &[usize], allowance: &mut Allowance) {
    for &index in works {
        let object = &mut world.objects[index];
        let Some((mover, works)) = object.kind.mover.as_ref().zip(object.works.as_mut()) else {
            continue;
        };
        let (to, step) = (
            mover.to.of(&object.props).0,
            Tick::SECONDS / mover.seconds.of(&object.props).0,
        );
        works.travel = to.clamp(works.travel - step, works.travel + step);
        let (at, yaw) = object.travelled();
        if (at, yaw) == (object.at, object.yaw) {
            continue;
        }
        let object = &world.objects[index];
        let (before, turn) = (
            Standing::from(object),
            Quat::from_rotation_y(yaw.to_radians()),
        );
        let radius = if object.kind.solids.is_empty() {
            0.0
        } else {
            level(before.size()).length() / 2.0
        };
        let riders = allowance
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
        world.are_solids_stale |= object.kind.is_physical();
    }
}

/// Whether its foot is on the top of the box.
fn stands_on(rider: &Object, mover: &Standing) -> bool {
    const SLACK: f32 = 0.05;
    let (own, size) = (mover.own(rider.at), mover.size());
    !mover.kind.solids.is_empty()
        && level(own).abs().cmple(level(size) / 2.0).all()
        && (own.y - size.y).abs() <= SLACK
}

/// Takes the carried things among the objects at `works` along with their carriers.
pub(crate) fn carry(world: &mut World, works: &[usize]) {
    for &index in works {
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
