//! `environment`: the room's sky, fog, light and sound.

use content::Value;
use sim::{Command, EnvironmentChange};
use wasmtime::Result;

use crate::bindings::nightfalls::api::environment;
use crate::host::Host;

impl Host {
    fn change_environment(
        &mut self,
        field: String,
        value: Value,
        seconds: Option<f32>,
    ) -> Result<()> {
        let id = self.id.clone();
        let world = self.world_for(&field)?;
        let change = EnvironmentChange::new(field, (value, seconds.unwrap_or(0.0)), &id, world)?;
        self.give(Command::SetEnvironment(change))
    }
}

impl environment::Host for Host {
    fn set_number(&mut self, field: String, value: f32, seconds: Option<f32>) -> Result<()> {
        self.change_environment(field, Value::Number(value), seconds)
    }

    fn set_text(&mut self, field: String, value: String, seconds: Option<f32>) -> Result<()> {
        self.world_for(&value)?;
        self.change_environment(field, Value::Text(value), seconds)
    }

    fn reset(&mut self, seconds: Option<f32>) -> Result<()> {
        self.give(Command::ResetEnvironment(seconds.unwrap_or(0.0)))
    }
}
