//! The number by which a replay tells that a run is going as it did.

use serde::Serialize;

use crate::world::{Outcome, World};

impl World {
    /// Of what play has made of the world. Replays store it, so what it covers can never change,
    /// whatever the world comes to hold.
    pub fn digest(&self) -> u32 {
        let objects = self.objects.iter().map(|object| {
            let gauges = (object.life.as_ref()).map(|life| [life.health.now, life.effort.now]);
            (object.id.0, object.at.to_array(), object.yaw, gauges)
        });
        let outcome = match self.outcome {
            Outcome::Playing => 0u8,
            Outcome::Won => 1,
            Outcome::Lost => 2,
        };
        let stopped = self.mods.faults.iter().map(|fault| fault.culprit.as_ref());
        digest_of(&(
            (self.tick.0, outcome, &self.mods.values),
            stopped.collect::<Vec<_>>(),
            objects.collect::<Vec<_>>(),
        ))
    }
}

fn digest_of(value: &impl Serialize) -> u32 {
    let bytes = postcard::to_stdvec(value).expect("plain values can be written");
    let [a, b, c, d, ..] = *blake3::hash(&bytes).as_bytes();
    u32::from_le_bytes([a, b, c, d])
}
