//! A window with the game's view in it, for the game or the editor to fill.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;
use content::Problem;

use crate::engine::{self, Graphics};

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
pub fn open(windows: WindowPlugin, instead: &str) -> Result<App, Problem> {
    has_display(instead)?;
    let mut graphics = Graphics::find()?;
    graphics.quality = graphics.usual_quality();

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
        .add_plugins((engine::plugin, crate::speaker::plugin));
    Ok(app)
}

/// Returns when the window closes.
pub fn run(mut app: App) -> Result<(), Problem> {
    match app.run() {
        AppExit::Error(code) if code.get() != INTERRUPTED => Err(Problem::error(
            "the window or the graphics adapter failed; see above",
        )),
        _ => Ok(()),
    }
}
