//! `commands`: making, moving and changing objects.

use content::Value;
use glam::Vec2;
use sim::{Command, Hit, Impact, Launch, ObjectCommand, ObjectId, Spawn};
use wasmtime::Result;

use super::{place, vector};
use crate::bindings::nightfalls::api::{commands, types::Point};
use crate::host::Host;

impl Host {
    pub(super) fn order(&mut self, object: u32, deed: ObjectCommand) -> Result<()> {
        self.give(Command::To(ObjectId(object), deed))
    }
}

impl commands::Host for Host {
    fn spawn(&mut self, kind: String, at: Point, yaw: f32) -> Result<u32> {
        let kind = self.kind_named(&kind)?;
        self.make(Command::Spawn(Spawn::plain(kind, place(at), yaw)))
    }

    fn spawn_with(
        &mut self,
        kind: String,
        at: Point,
        yaw: f32,
        how: commands::Spawning,
    ) -> Result<u32> {
        /// Each is looked up and checked.
        const WORK_PER_PROPERTY: usize = 10;
        let kind = self.kind_named(&kind)?;
        self.charge((how.numbers.len() + how.texts.len()) * WORK_PER_PROPERTY)?;
        let numbers = how
            .numbers
            .into_iter()
            .map(|(name, number)| (name, Value::Number(number)));
        let texts = how
            .texts
            .into_iter()
            .map(|(name, text)| (name, Value::Text(text)));
        self.make(Command::Spawn(Spawn {
            size: how.size.map(vector),
            tilt: how.tilt.unwrap_or_default().into(),
            props: numbers.chain(texts).collect(),
            ..Spawn::plain(kind, place(at), yaw)
        }))
    }

    fn push(&mut self, object: u32, velocity: Point) -> Result<()> {
        self.order(object, ObjectCommand::Push(vector(velocity)))
    }

    fn launch(&mut self, attacker: u32, kind: String, at: Point, direction: Point) -> Result<u32> {
        let kind = self.kind_named(&kind)?;
        self.make(Command::Launch(Launch {
            kind,
            at: place(at),
            direction: vector(direction),
            attacker: ObjectId(attacker),
        }))
    }

    fn remove(&mut self, object: u32) -> Result<()> {
        self.order(object, ObjectCommand::Remove)
    }

    fn place(&mut self, object: u32, at: Point, yaw: f32) -> Result<()> {
        self.order(object, ObjectCommand::Place(place(at), yaw))
    }

    fn steer(&mut self, objects: Vec<u32>, velocities: Vec<f32>) -> Result<()> {
        let (bodies, numbers) = (objects.len(), velocities.len());
        self.charge(bodies + numbers)?;
        sim::ensure(numbers == 2 * bodies, || {
            format!("gave {numbers} numbers to steer {bodies} objects, which need two each")
        })?;
        let pairs = objects.into_iter().zip(velocities.as_chunks().0);
        self.give(Command::Steer(
            pairs
                .map(|(id, &way)| (ObjectId(id), Vec2::from_array(way)))
                .collect(),
        ))
    }

    fn face(&mut self, object: u32, yaw: f32) -> Result<()> {
        self.order(object, ObjectCommand::Face(yaw))
    }

    fn set_target(&mut self, object: u32, target: Option<u32>) -> Result<()> {
        self.order(object, ObjectCommand::Target(target.map(ObjectId)))
    }

    fn set_guard(&mut self, object: u32, up: bool) -> Result<()> {
        self.order(object, ObjectCommand::Guard(up))
    }

    fn perform(&mut self, object: u32, name: String) -> Result<()> {
        let world = self.world(0)?;
        let search = world.object(ObjectId(object)).and_then(|body| {
            let critical = body
                .kind
                .body
                .as_ref()?
                .moves
                .get(&name)?
                .critical
                .as_ref()?;
            Some(
                world
                    .near_at_a_cost(sim::level(body.at), critical.reach.0)
                    .1,
            )
        });
        // A critical looks for its victim.
        search.map_or(Ok(()), |cost| self.charge(cost))?;
        self.order(object, ObjectCommand::Perform(name))
    }

    fn work(&mut self, object: u32, thing: u32) -> Result<()> {
        self.order(thing, ObjectCommand::Use(ObjectId(object)))
    }

    fn strike(&mut self, blow: commands::Hit) -> Result<()> {
        self.give(Command::Strike(Hit {
            attacker: ObjectId(blow.attacker),
            target: ObjectId(blow.target),
            damage: blow.damage,
            cause: blow.cause.into(),
            force: Impact::typed(blow.damage_type.unwrap_or_default()),
        }))
    }

    fn drain(&mut self, object: u32, amount: f32, source: Option<u32>) -> Result<()> {
        self.order(object, ObjectCommand::Drain(amount, source.map(ObjectId)))
    }

    fn heal(&mut self, object: u32, amount: f32) -> Result<()> {
        self.order(object, ObjectCommand::Heal(amount))
    }

    fn add_effort(&mut self, object: u32, amount: f32) -> Result<()> {
        self.order(object, ObjectCommand::AddEffort(amount))
    }

    fn revive(&mut self, object: u32) -> Result<()> {
        self.order(object, ObjectCommand::Revive)
    }

    fn set_number(&mut self, object: u32, property: String, value: f32) -> Result<()> {
        self.order(object, ObjectCommand::Set(property, Value::Number(value)))
    }

    fn set_text(&mut self, object: u32, property: String, value: String) -> Result<()> {
        self.order(object, ObjectCommand::Set(property, Value::Text(value)))
    }
}
