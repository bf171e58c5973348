//! `sounds`, `settings`, `goals` and `diagnostics`.

use content::{Value, did_you_mean};
use sim::{Command, ModError};
use wasmtime::Result;

use super::place;
use crate::bindings::nightfalls::api::{diagnostics, goals, settings, sounds, types::Point};
use crate::host::Host;

/// How much of a log's line, or of a mod's last words, is kept.
const MOST_CHARACTERS: usize = 500;

fn cut(text: &str) -> String {
    text.chars().take(MOST_CHARACTERS).collect()
}

impl sounds::Host for Host {
    fn play(&mut self, name: String, at: Option<Point>, volume: f32) -> Result<()> {
        let (sound, at) = (self.id.qualify(&name), at.map(place));
        self.give(Command::Play { sound, at, volume })
    }
}

impl Host {
    fn setting<T>(&mut self, name: &str, what: &str, read: fn(&Value) -> Option<T>) -> Result<T> {
        let id = self.id.clone();
        let settings = self.world_for(name)?.catalogue.settings(&id);
        let value = settings
            .and_then(|settings| settings.values.get(name))
            .ok_or_else(|| {
                let help = did_you_mean(name, settings.iter().flat_map(|s| s.declared.keys()));
                ModError(format!(
                    "asked for the setting `{name}`, which isn't in its `settings.ron`; {help}"
                ))
            })?;
        Ok(read(value).ok_or_else(|| {
            ModError(format!(
                "read the setting `{name}` as {what}, which it isn't"
            ))
        })?)
    }
}

impl settings::Host for Host {
    fn number(&mut self, name: String) -> Result<f32> {
        self.setting(&name, "a number or a flag", Value::number)
    }

    fn text(&mut self, name: String) -> Result<String> {
        let text = self.setting(&name, "text", Value::text)?;
        Ok(self.hand_over(Some(text))?.unwrap_or_default())
    }
}

impl goals::Host for Host {
    fn set(&mut self, name: String, at: Point, radius: f32, action: Option<String>) -> Result<()> {
        let at = place(at);
        self.give(Command::SetGoal {
            name,
            at,
            radius,
            action,
        })
    }

    fn clear(&mut self, name: String) -> Result<()> {
        self.give(Command::ClearGoal(name))
    }
}

impl diagnostics::Host for Host {
    fn log(&mut self, line: String) -> Result<()> {
        self.charge(line.len() / 16)?;
        self.note(cut(&line))
    }

    fn abort(&mut self, cause: String) -> Result<()> {
        Err(ModError(cut(&cause)).into())
    }
}
