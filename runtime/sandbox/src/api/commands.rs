//! `commands`: making, moving and changing objects.

use content::Value;
use glam::Vec2;
use sim::{Deed, Hit, Impact, Launch, ObjectId, Order};
use wasmtime::Result;

use super::{place, vector};
use crate::bindings::nightfalls::api::{commands, types::Point};
use crate::host::Host;

impl Host {
    pub(super) fn order(&mut self, object: u32, deed: Deed) -> Result<()> {
        self.give(Order::To(ObjectId(object), deed))
    }
}

impl commands::Host for Host {
    fn spawn(&mut self, kind: String, at: Point, yaw: f32) -> Result<u32> {
        let kind = self.kind_named(&kind)?;
        self.make(Order::Spawn(kind, place(at), yaw))
    }

    fn launch(&mut self, kind: String, at: Point, direction: Point, attacker: u32) -> Result<u32> {
        let kind = self.kind_named(&kind)?;
        self.make(Order::Launch(Launch {
            kind,
            at: place(at),
            direction: vector(direction),
            attacker: ObjectId(attacker),
        }))
    }

    fn remove(&mut self, object: u32) -> Result<()> {
        self.order(object, Deed::Remove)
    }

    fn place(&mut self, object: u32, at: Point, yaw: f32) -> Result<()> {
        self.order(object, Deed::Place(place(at), yaw))
    }

    fn steer(&mut self, objects: Vec<u32>, velocities: Vec<f32>) -> Result<()> {
        let (bodies, numbers) = (objects.len(), velocities.len());
        self.charge(bodies + numbers)?;
        sim::ensure(numbers == 2 * bodies, || {
            format!("gave {numbers} numbers to steer {bodies} objects, which need two each")
        })?;
        let pairs = objects.into_iter().zip(velocities.as_chunks().0);
        self.give(Order::Steer(
            pairs
                .map(|(id, &way)| (ObjectId(id), Vec2::from_array(way)))
                .collect(),
        ))
    }

    fn face(&mut self, object: u32, yaw: f32) -> Result<()> {
        self.order(object, Deed::Face(yaw))
    }

    fn target(&mut self, object: u32, target: Option<u32>) -> Result<()> {
        self.order(object, Deed::Target(target.map(ObjectId)))
    }

    fn guard(&mut self, object: u32, up: bool) -> Result<()> {
        self.order(object, Deed::Guard(up))
    }

    fn perform(&mut self, object: u32, name: String) -> Result<()> {
        self.order(object, Deed::Perform(name))
    }

    fn strike(
        &mut self,
        target: u32,
        damage: f32,
        attacker: u32,
        cause: String,
        damage_type: Option<String>,
    ) -> Result<()> {
        self.give(Order::Strike(Hit {
            attacker: ObjectId(attacker),
            target: ObjectId(target),
            damage,
            cause: cause.into(),
            force: Impact::typed(damage_type.unwrap_or_default()),
        }))
    }

    fn drain(&mut self, target: u32, amount: f32, source: Option<u32>) -> Result<()> {
        self.order(target, Deed::Drain(amount, source.map(ObjectId)))
    }

    fn heal(&mut self, target: u32, amount: f32) -> Result<()> {
        self.order(target, Deed::Heal(amount))
    }

    fn add_effort(&mut self, target: u32, amount: f32) -> Result<()> {
        self.order(target, Deed::AddEffort(amount))
    }

    fn revive(&mut self, object: u32) -> Result<()> {
        self.order(object, Deed::Revive)
    }

    fn set_number(&mut self, object: u32, property: String, value: f32) -> Result<()> {
        self.order(object, Deed::Set(property, Value::Number(value)))
    }

    fn set_text(&mut self, object: u32, property: String, value: String) -> Result<()> {
        self.order(object, Deed::Set(property, Value::Text(value)))
    }
}
