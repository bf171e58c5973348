//! A window with the game's view in it, for the game or the editor to fill.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Barrier};

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use content::Problem;

use crate::engine;
use crate::graphics::Graphics;
use crate::hud::words::{Legend, WantedLanguage};
use crate::settings::Preferences;

/// The code with which Bevy ends on Ctrl-C.
const INTERRUPTED: u8 = 130;

fn no_window(reason: &str, instead: &str) -> Problem {
    Problem::error(format!("can't open a window: {reason}")).help(instead)
}

/// `instead` is the help for when there is none.
pub fn has_display(instead: &str) -> Result<(), Problem> {
    let displays = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].map(std::env::var_os);
    if cfg!(target_os = "linux") && displays.iter().flatten().all(|name| name.is_empty()) {
        return Err(no_window("there is no display", instead));
    }
    Ok(())
}

/// The caller adds a `Showing` and a camera. `instead` is the help for when there is no display.
pub fn open(
    windows: WindowPlugin,
    preferences: Preferences,
    instead: &str,
) -> Result<App, Problem> {
    has_display(instead)?;
    let mut graphics = Graphics::find()?;
    let settings = preferences.settings();
    graphics.quality = settings.quality.unwrap_or(graphics.usual_quality());
    graphics.brightness = settings.brightness;

    // Bevy can report a display that doesn't answer, or a missing X11 library, only by panicking.
    let (mut app, plugins) = (App::new(), engine::bevy_plugins().set(windows));
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    opened.map_err(|panic| match panic.downcast_ref::<String>() {
        Some(said) if !said.contains("event loop") => no_window(said, instead),
        _ => no_window("the display doesn't answer", instead),
    })?;

    app.insert_resource(graphics)
        .insert_resource(preferences.cache.clone())
        .insert_resource(preferences)
        .add_systems(Update, (track_input_device, track_language))
        .add_plugins((
            engine::plugin,
            super::clearing::plugin,
            crate::speaker::plugin,
        ));
    Ok(app)
}

/// Returns when the window closes.
pub fn run(mut app: App) -> Result<(), Problem> {
    let exit = app.run();
    finish_shaders();
    match exit {
        AppExit::Error(code) if code.get() != INTERRUPTED => Err(Problem::error(
            "the window or the graphics adapter failed; see above",
        )),
        _ => Ok(()),
    }
}

/// Waits for any shader that is still being compiled. Its thread would otherwise use the driver, and
/// then unload it, while the process ends, which crashes.
fn finish_shaders() {
    let pool = AsyncComputeTaskPool::get();
    let all_idle = Arc::new(Barrier::new(pool.thread_num() + 1));
    for idle in vec![all_idle.clone(); pool.thread_num()] {
        pool.spawn(async move { idle.wait() }).detach();
    }
    all_idle.wait();
}

/// Prompts name the keys of whichever device the player is using.
fn track_input_device(
    pads: Query<&Gamepad>,
    keys: Res<ButtonInput<KeyCode>>,
    preferences: Res<Preferences>,
    mut legend: ResMut<Legend>,
) {
    let is_used = pads
        .iter()
        .any(|pad| pad.get_pressed().next().is_some() || pad.left_stick().length() > 0.5);
    let is_on_a_pad = is_used || legend.is_on_a_pad && keys.get_pressed().next().is_none();
    let bindings = &preferences.settings().keys;
    if (&legend.bindings, legend.is_on_a_pad) != (bindings, is_on_a_pad) {
        *legend = Legend {
            bindings: bindings.clone(),
            is_on_a_pad,
        };
    }
}

fn track_language(preferences: Res<Preferences>, mut wanted: ResMut<WantedLanguage>) {
    wanted.set_if_neq(WantedLanguage(preferences.language().cloned()));
}
