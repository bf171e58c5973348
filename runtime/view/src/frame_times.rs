//! How long pictures take to draw, with no window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use content::{Catalogue, Problem};
use sim::Frame;

use crate::graphics::{CacheFolder, Graphics};
use crate::shot::{set_up, wait_for_shaders};
use crate::showing::Showing;

/// The time to draw each frame, until the adapter has finished. The first frame only compiles the shaders, and isn't timed.
/// The CPU and the GPU take turns here, whereas in a window their work overlaps.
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
    wait_for_shaders(&mut app).ok_or_else(unfinished)?;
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
