//! The API's `world` and `events`: what a mod can ask.

use content::Value;
use glam::Vec2;
use sim::{Event, Object, ObjectId, Stop};
use wasmtime::Result;

use crate::bindings::nightfalls::api::{events, world};
use crate::host::Host;

impl Host {
    /// `N` numbers for each of `ids`, and `gone` for each number that there isn't.
    fn flat<const N: usize>(
        &mut self,
        ids: &[u32],
        gone: f32,
        read: impl Fn(&Object) -> Option<[f32; N]>,
    ) -> Result<Vec<f32>> {
        let world = self.world(ids.len())?;
        let numbers = |&id| {
            world
                .object(ObjectId(id))
                .and_then(&read)
                .unwrap_or([gone; N])
        };
        Ok(ids.iter().flat_map(numbers).collect())
    }

    fn events<T>(&mut self, pick: impl Fn(Event) -> Option<T>) -> Result<Vec<T>> {
        let count = self.world(0)?.events.len();
        Ok(self
            .world(count)?
            .events
            .iter()
            .copied()
            .filter_map(pick)
            .collect())
    }
}

impl world::Host for Host {
    fn ticks(&mut self) -> Result<u64> {
        Ok(self.world(0)?.tick.0)
    }

    fn seed(&mut self) -> Result<u64> {
        Ok(self.world(0)?.seed)
    }

    fn room_name(&mut self) -> Result<String> {
        let name = self.world(0)?.room.clone();
        self.charge(name.len())?;
        Ok(name)
    }

    fn owns_players(&mut self) -> Result<bool> {
        let id = self.id.clone();
        Ok(self.world(0)?.owner == id)
    }

    fn players(&mut self) -> Result<Vec<u32>> {
        Ok(self.world(0)?.players.iter().map(|p| p.body.0).collect())
    }

    fn tagged(&mut self, tag: String) -> Result<Vec<u32>> {
        let count = self.world(tag.len())?.objects.len();
        let objects = self.world(count)?.objects.iter();
        Ok(objects
            .filter(|o| o.kind.tags.contains(&tag))
            .map(|o| o.id.0)
            .collect())
    }

    fn near(&mut self, tag: String, x: f32, z: f32, radius: f32) -> Result<Vec<u32>> {
        if !(x.is_finite() && z.is_finite() && radius >= 0.0) {
            return Err(Stop(format!("asked what is within {radius} m of ({x}, {z})")).into());
        }
        let mut looked_at = 0;
        let bodies = self.world(tag.len())?.near(Vec2::new(x, z), radius);
        let tagged = bodies
            .inspect(|_| looked_at += 1)
            .filter(|o| o.kind.tags.contains(&tag));
        let ids = tagged.map(|object| object.id.0).collect();
        self.charge(looked_at)?;
        Ok(ids)
    }

    fn has_tag(&mut self, object: u32, tag: String) -> Result<bool> {
        let object = self.world(tag.len())?.object(ObjectId(object));
        Ok(object.is_some_and(|object| object.kind.tags.contains(&tag)))
    }

    fn positions(&mut self, objects: Vec<u32>) -> Result<Vec<f32>> {
        self.flat(&objects, f32::NAN, |object| Some(object.at.to_array()))
    }

    fn vitals(&mut self, objects: Vec<u32>) -> Result<Vec<f32>> {
        self.flat(&objects, 0.0, |object| {
            let life = object.life.as_ref()?;
            Some([
                life.health.now,
                life.health.most,
                life.effort.now,
                life.effort.most,
            ])
        })
    }

    fn numbers(&mut self, objects: Vec<u32>, property: String) -> Result<Vec<f32>> {
        self.charge(property.len())?;
        self.flat(&objects, f32::NAN, |object| {
            match object.props.get(&property)? {
                Value::Number(number) => Some([*number]),
                _ => None,
            }
        })
    }
}

impl events::Host for Host {
    fn hits(&mut self) -> Result<Vec<events::Hit>> {
        self.events(|event| match event {
            Event::Hit {
                attacker,
                target,
                damage,
            } => Some(events::Hit {
                attacker: attacker.0,
                target: target.0,
                damage,
            }),
            Event::Death { .. } => None,
        })
    }

    fn deaths(&mut self) -> Result<Vec<events::Death>> {
        self.events(|event| match event {
            Event::Death { object, killer } => Some(events::Death {
                object: object.0,
                killer: killer.map(|killer| killer.0),
            }),
            Event::Hit { .. } => None,
        })
    }
}
