//! One frame drawn to a PNG file, with no window.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use crate::hud::words::WantedLanguage;
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::camera::{RenderTarget, Viewport};
use bevy::post_process::effect_stack::Vignette;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use content::{Catalogue, Language, Problem, Problems, check_writable, write_file};
use sim::Frame;

use crate::assets::Materials;
use crate::engine;
use crate::engine::Shaders;
use crate::graphics::CacheFolder;
use crate::graphics::Graphics;
use crate::scene::camera;
use crate::showing::Showing;

/// Pictures to draw while waiting for anything, before giving up.
const PATIENCE: u32 = 100;

pub fn shot(
    catalogue: Arc<Catalogue>,
    (frame, language): (Frame, Language),
    size: (u32, u32),
    out: &Path,
    cache: Option<PathBuf>,
    problems: &mut Problems,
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
    let picture = draw(
        (Showing::still(catalogue, frame), language),
        (graphics, CacheFolder(cache)),
        size,
        problems,
    )
    .ok_or_else(|| Problem::error("the graphics adapter never finished the picture"))??;
    let mut png = Cursor::new(Vec::new());
    (picture.write_to(&mut png, image::ImageFormat::Png)).map_err(|error| unwritable(&error))?;
    write_file(out, png.get_ref()).map_err(|error| unwritable(&error))
}

fn draw(
    (showing, language): (Showing, Language),
    (graphics, cache): (Graphics, CacheFolder),
    (width, height): (u32, u32),
    problems: &mut Problems,
) -> Option<Result<image::RgbImage, Problem>> {
    let (mut app, eye, canvas) = set_up(showing, graphics, cache, (width, height));
    let world = app.world_mut();
    world.insert_resource(WantedLanguage(Some(language)));
    // Shaders are the same at any size, so they are waited for in a corner that is quick to draw.
    // With no HUD, no vignette and a clear sky, whatever is opaque there is a part of the room.
    let mut camera = world.get_mut::<Camera>(eye)?;
    camera.viewport = Some(Viewport {
        physical_size: UVec2::new(width, height) / 8,
        ..default()
    });
    camera.clear_color = Color::NONE.into();
    let overlays = world
        .entity_mut(eye)
        .take::<(IsDefaultUiCamera, Vignette)>()?;
    let corner = capture(&mut app, eye, &canvas)?
        .crop_imm(0, 0, width / 8, height / 8)
        .into_rgba8();
    for complaint in app.world_mut().resource_mut::<Materials>().take_problems() {
        problems.push(complaint);
    }
    if corner.pixels().all(|pixel| pixel[3] == 0) {
        return Some(Err(Problem::error(
            "the picture covered no pixels: there is only sky in it",
        )
        .help(
            "turn the camera towards something, or give the player's kind a look",
        )));
    }
    let mut camera = app.world_mut().get_mut::<Camera>(eye)?;
    (camera.viewport, camera.clear_color, camera.is_active) =
        (None, ClearColorConfig::Default, true);
    app.world_mut().entity_mut(eye).insert(overlays);
    Some(Ok(capture(&mut app, eye, &canvas)?.into_rgb8()))
}

/// With no window: the engine, its camera, and the picture that this draws on.
pub(crate) fn set_up(
    showing: Showing,
    graphics: Graphics,
    cache: CacheFolder,
    (width, height): (u32, u32),
) -> (App, Entity, Handle<Image>) {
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
        .disable::<bevy::gilrs::GilrsPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    app.insert_resource(showing)
        .insert_resource(graphics)
        .insert_resource(cache)
        .add_plugins((plugins, engine::plugin));
    app.finish();
    app.cleanup();

    let world = app.world_mut();
    let canvas = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    let canvas = world.resource_mut::<Assets<Image>>().add(canvas);
    let eye = world
        .spawn((camera::eye(graphics), RenderTarget::from(canvas.clone())))
        .id();
    (app, eye, canvas)
}

/// Once every shader is ready.
fn capture(app: &mut App, eye: Entity, canvas: &Handle<Image>) -> Option<image::DynamicImage> {
    wait_for_shaders(app)?;
    let (send, captured) = mpsc::channel();
    app.world_mut()
        .spawn(Screenshot::image(canvas.clone()))
        .observe(move |capture: On<ScreenshotCaptured>| _ = send.send(capture.image.clone()));
    app.update();
    app.world_mut().get_mut::<Camera>(eye)?.is_active = false;
    draw_until(app, |_| captured.try_recv().ok())?
        .try_into_dynamic()
        .ok()
}

pub(crate) fn wait_for_shaders(app: &mut App) -> Option<()> {
    app.update();
    draw_until(app, |app| {
        app.world().resource::<Shaders>().are_ready().then_some(())
    })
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
