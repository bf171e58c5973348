//! The game in a window, played with keyboard and mouse.

mod controls;
mod curtain;
mod menu;
mod pause;
mod session;
mod settings;
mod slider;
mod widgets;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::light::{DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::prelude::*;
use content::Problem;
use playthrough::{Playthrough, Setup};

use crate::engine::{self, Graphics};
use crate::scene::camera;

/// Whoever started the game, told of how it goes.
pub trait Onlooker {
    /// After each picture in which the game moved on, or was paused or resumed.
    fn state(&mut self, playthrough: &mut Playthrough, paused: bool);
    /// Something went wrong that doesn't end the game.
    fn problem(&mut self, problem: Problem);
}

/// Returns when the player quits. Their settings are kept in the file `settings`.
pub fn play(
    setup: Setup,
    settings: Option<PathBuf>,
    mut onlooker: Box<dyn Onlooker>,
) -> Result<(), Problem> {
    let displays = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].map(std::env::var_os);
    if cfg!(target_os = "linux") && displays.iter().flatten().all(|name| name.is_empty()) {
        return Err(no_window("there is no display"));
    }
    let graphics = Graphics::find()?;

    let mut app = App::new();
    open_display(&mut app)?;
    app.insert_resource(graphics);
    app.insert_resource(settings::Preferences::load(settings, onlooker.as_mut()));
    session::begin(app.world_mut(), setup, onlooker);
    app.add_plugins((
        engine::plugin,
        pause::plugin,
        controls::plugin,
        curtain::plugin,
    ))
    .add_plugins((
        session::plugin,
        menu::plugin,
        slider::plugin,
        widgets::plugin,
    ));

    let mut eye = app.world_mut().spawn(camera::eye(graphics));
    if graphics.in_software {
        // Depth first, because shading what is then covered is most of what software does.
        eye.insert((DepthPrepass, Msaa::Off, ShadowFilteringMethod::Hardware2x2));
        app.insert_resource(DirectionalLightShadowMap { size: 1024 });
    }
    match app.run() {
        AppExit::Error(code) if code.get() != INTERRUPTED => Err(Problem::error(
            "the window or the graphics adapter failed; see above",
        )),
        _ => Ok(()),
    }
}

/// The code with which Bevy ends on Ctrl-C.
const INTERRUPTED: u8 = 130;

fn no_window(reason: &str) -> Problem {
    Problem::error(format!("can't open a window: {reason}"))
        .help("with no display, `nightfalls run` plays a room and `nightfalls shot` draws it")
}

/// Bevy can report a display that doesn't answer, or a missing X11 library, only by panicking.
fn open_display(app: &mut App) -> Result<(), Problem> {
    let plugins = engine::bevy_plugins().set(WindowPlugin {
        primary_window: Some(Window {
            title: "NIGHT FALLS".into(),
            name: Some("nightfalls".into()),
            ..default()
        }),
        ..default()
    });
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    opened.map_err(|panic| match panic.downcast_ref::<String>() {
        Some(said) if !said.contains("event loop") => no_window(said),
        _ => no_window("the display doesn't answer"),
    })
}
