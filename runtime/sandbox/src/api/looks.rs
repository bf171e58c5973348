//! `looks`: changing how objects are drawn.

use content::Color;
use sim::{
    AppearanceChange, Attachment, Command, ModError, ObjectCommand, ObjectId, ParticleBurst,
};
use wasmtime::Result;

use super::{place, vector};
use crate::bindings::nightfalls::api::{looks, types::Point};
use crate::host::Host;

fn color(text: &str) -> Result<Color, ModError> {
    sim::short(text)?;
    text.parse()
        .map_err(|error| ModError(format!("gave a wrong colour: {error}")))
}

impl Host {
    fn restyle(&mut self, object: u32, change: AppearanceChange) -> Result<()> {
        self.charge_for_look(object)?;
        self.order(object, ObjectCommand::Restyle(change.into()))
    }

    /// Finding a name takes a pass over a look's parts.
    pub(super) fn charge_for_look(&mut self, object: u32) -> Result<()> {
        /// For an object that this call has spawned, whose kind isn't at hand.
        const USUAL_PARTS: usize = 40;
        let object = self.world(0)?.object(ObjectId(object));
        let parts = object.map_or(USUAL_PARTS, |object| object.kind.look.all_parts().len());
        self.charge(parts)
    }

    fn request_clip(
        &mut self,
        object: u32,
        clip: String,
        seconds: Option<f32>,
        loops: bool,
    ) -> Result<()> {
        self.restyle(
            object,
            AppearanceChange::Play {
                clip,
                seconds,
                loops,
            },
        )
    }
}

impl looks::Host for Host {
    fn attach(
        &mut self,
        object: u32,
        holder: u32,
        socket: String,
        offset: Option<Point>,
        turn: Option<Point>,
    ) -> Result<()> {
        self.charge_for_look(holder)?;
        let attachment = Attachment {
            holder: ObjectId(holder),
            socket,
            offset: offset.map(vector).unwrap_or_default(),
            turn: turn.map(vector).unwrap_or_default(),
        };
        self.restyle(object, AppearanceChange::Attach(Some(attachment)))
    }

    fn detach(&mut self, object: u32) -> Result<()> {
        self.restyle(object, AppearanceChange::Attach(None))
    }

    fn show_part(&mut self, object: u32, part: String, shown: Option<bool>) -> Result<()> {
        self.restyle(object, AppearanceChange::Show(part, shown))
    }

    fn tint_part(&mut self, object: u32, part: String, tint: Option<String>) -> Result<()> {
        let tint = tint.as_deref().map(color).transpose()?;
        self.restyle(object, AppearanceChange::Tint(part, tint))
    }

    fn play_clip(&mut self, object: u32, clip: String, seconds: Option<f32>) -> Result<()> {
        self.request_clip(object, clip, seconds, false)
    }

    fn loop_clip(&mut self, object: u32, clip: String, seconds: Option<f32>) -> Result<()> {
        self.request_clip(object, clip, seconds, true)
    }

    fn stop_clip(&mut self, object: u32) -> Result<()> {
        self.restyle(object, AppearanceChange::StopClip)
    }

    fn emit(&mut self, at: Point, burst: looks::Burst) -> Result<()> {
        let burst = ParticleBurst {
            tick: self.world(burst.color.len())?.tick,
            at: place(at),
            color: color(&burst.color)?,
            count: burst.count.unwrap_or(16),
            size: burst.size.unwrap_or(0.05),
            speed: burst.speed.unwrap_or(3.0),
            seconds: burst.seconds.unwrap_or(0.6),
        };
        self.give(Command::Burst(burst))
    }
}
