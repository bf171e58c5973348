//! One frame drawn to a PNG file, with no window.

use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, mpsc};

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::camera::{RenderTarget, Viewport};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use content::{Catalogue, Problem, check_writable, write_file};
use sim::Frame;

use crate::engine::{self, Graphics, Shaders};
use crate::scene::camera;
use crate::showing::Showing;

/// Pictures to draw while waiting for anything, before giving up.
const PATIENCE: u32 = 100;

pub fn shot(
    catalogue: Arc<Catalogue>,
    frame: Frame,
    size: (u32, u32),
    out: &Path,
) -> Result<(), Problem> {
    let unwritable = |error: &dyn std::fmt::Display| {
        Problem::error(format!("can't write `{}`: {error}", out.display()))
    };
    let graphics = Graphics::find()?;
    let largest = graphics.largest_side;
    if size.0.max(size.1) > largest {
        let message = format!("this graphics adapter draws at most {largest} pixels a side");
        return Err(Problem::error(message).help("give a smaller `--size`"));
    }
    // Before the slow part, so that a wrong path is refused at once.
    check_writable(out).map_err(|error| unwritable(&error))?;
    let picture = draw(Showing::still(catalogue, frame), graphics, size)
        .ok_or_else(|| Problem::error("the graphics adapter never finished the picture"))?;
    let mut png = Cursor::new(Vec::new());
    (picture.write_to(&mut png, image::ImageFormat::Png)).map_err(|error| unwritable(&error))?;
    write_file(out, png.get_ref()).map_err(|error| unwritable(&error))
}

fn draw(
    showing: Showing,
    graphics: Graphics,
    (width, height): (u32, u32),
) -> Option<image::RgbImage> {
    let mut app = App::new();
    let plugins = engine::bevy_plugins()
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    app.insert_resource(showing)
        .insert_resource(graphics)
        .add_plugins((plugins, engine::plugin));
    app.finish();
    app.cleanup();

    let world = app.world_mut();
    let canvas = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    let canvas = world.resource_mut::<Assets<Image>>().add(canvas);
    let eye = world
        .spawn((camera::eye(graphics), RenderTarget::from(canvas.clone())))
        .id();
    // Shaders are the same at any size, so they are waited for in a corner that is quick to draw.
    world.get_mut::<Camera>(eye)?.viewport = Some(Viewport {
        physical_size: UVec2::new(width, height) / 8,
        ..default()
    });
    let ready = |app: &App| app.world().resource::<Shaders>().are_ready().then_some(());
    draw_until(&mut app, ready)?;
    app.world_mut().get_mut::<Camera>(eye)?.viewport = None;
    app.update();
    draw_until(&mut app, ready)?;

    let (send, captured) = mpsc::channel();
    (app.world_mut().spawn(Screenshot::image(canvas)))
        .observe(move |capture: On<ScreenshotCaptured>| _ = send.send(capture.image.clone()));
    app.update();
    app.world_mut().get_mut::<Camera>(eye)?.is_active = false;
    let image = draw_until(&mut app, |_| captured.try_recv().ok())?;
    Some(image.try_into_dynamic().ok()?.to_rgb8())
}

fn draw_until<T>(app: &mut App, done: impl Fn(&App) -> Option<T>) -> Option<T> {
    for _ in 0..PATIENCE {
        if let Some(result) = done(app) {
            return Some(result);
        }
        app.update();
        let device = app.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).ok()?;
    }
    None
}
