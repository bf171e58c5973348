//! The same rule as native Rust, behind the same trait.

#[path = "chasers/src/rule.rs"]
mod rule;

use std::sync::Arc;

use content::ModId;
use glam::Vec3;
use sim::{Call, Command, CommandBuffer, Mod, ModError, World, level};

pub struct Native(pub ModId);

impl Mod for Native {
    fn id(&self) -> &ModId {
        &self.0
    }

    fn call(&mut self, call: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError> {
        let mut orders = CommandBuffer::by(self.0.clone());
        if let (Call::Tick, Some(prey)) = (call, world.body_of(0)) {
            let chasers = world.with_kind(|kind| kind.tags.contains(rule::TAG));
            let velocities =
                chasers.map(|chaser| (chaser.id, level(rule::velocity(chaser.at, prey.at))));
            orders.give(Command::Steer(velocities.collect()), world)?;
        }
        Ok(orders)
    }

    fn save(&mut self) -> Result<Vec<u8>, ModError> {
        Ok(Vec::new())
    }

    fn load(&mut self, _: &[u8], _: Option<&str>) -> Result<(), ModError> {
        Ok(())
    }
}
