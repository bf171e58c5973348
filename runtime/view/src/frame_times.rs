//! How long pictures take to draw, with no window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use content::{Catalogue, Problem};
use sim::Frame;

use crate::engine::Shaders;
use crate::graphics::{CacheFolder, Graphics};
use crate::shot::{draw_until, set_up};
use crate::showing::Showing;

/// For each of `frames` but the first: from its being handed over until the adapter has finished its picture.
/// The processor's work and the adapter's are in turn here, where in a window they overlap.
pub fn frame_times(
    catalogue: Arc<Catalogue>,
    mut frames: impl Iterator<Item = Frame>,
    size: (u32, u32),
) -> Result<Vec<Duration>, Problem> {
    let unfinished = || Problem::error("the graphics adapter never finished the picture");
    let Some(first) = frames.next() else {
        return Ok(Vec::new());
    };
    let (mut app, ..) = set_up(
        Showing::still(catalogue, first),
        Graphics::find()?,
        CacheFolder(None),
        size,
    );
    app.update();
    draw_until(&mut app, |app| {
        app.world().resource::<Shaders>().are_ready().then_some(())
    })
    .ok_or_else(unfinished)?;
    let times = frames.map(|frame| {
        let began = Instant::now();
        let showing = &mut *app.world_mut().resource_mut::<Showing>();
        showing.before = std::mem::replace(&mut showing.now, frame);
        app.update();
        let device = app.world().resource::<RenderDevice>();
        device
            .poll(PollType::wait_indefinitely())
            .map_err(|_| unfinished())?;
        Ok(began.elapsed())
    });
    times.collect()
}
