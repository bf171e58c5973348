//! Whether the game is running, and so who has the mouse.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, WindowFocused};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Play {
    /// Shaders are being compiled; nothing can be seen yet, so nothing happens.
    #[default]
    Waiting,
    Running,
    Paused,
    /// Paused, with the Mods or Rooms screen open.
    Browsing,
    /// Paused, with the list of saves open.
    Loading,
    /// Paused, with the volumes open.
    Mixing,
    /// Paused, with the picture's settings open.
    Tuning,
    /// Paused, with the list of keys open; and waiting for a new one.
    Keys,
    Binding,
    /// Paused, with the page for co-op open.
    Gathering,
}

pub fn plugin(app: &mut App) {
    app.init_state::<Play>()
        .add_systems(Update, watch)
        .add_systems(OnEnter(Play::Running), take_mouse)
        .add_systems(OnExit(Play::Running), free_mouse);
}

fn watch(
    mut commands: Commands,
    arriving: Option<Res<super::saving::Arriving>>,
    (play, mut next): (Res<State<Play>>, ResMut<NextState<Play>>),
    keys: Res<ButtonInput<KeyCode>>,
    shaders: Res<crate::engine::Shaders>,
    mut focus: MessageReader<WindowFocused>,
    mut away: Local<bool>,
) {
    let change = focus.read().last().map(|change| change.focused);
    *away = change.map_or(*away, |focused| !focused);
    let escape = keys.just_pressed(KeyCode::Escape);
    match play.get() {
        Play::Waiting if shaders.are_ready() && arriving.is_some() => next.set(Play::Loading),
        Play::Loading if escape => commands.run_system_cached(super::saving::close),
        Play::Waiting if shaders.are_ready() => {
            next.set(if *away { Play::Paused } else { Play::Running })
        }
        Play::Running if escape || change == Some(false) => next.set(Play::Paused),
        Play::Mixing | Play::Tuning | Play::Keys | Play::Gathering if escape => {
            next.set(Play::Paused)
        }
        Play::Binding if escape => next.set(Play::Keys),
        Play::Paused if escape => next.set(Play::Running),
        _ => {}
    }
}

fn take_mouse(mut cursor: Single<&mut CursorOptions>) {
    cursor.grab_mode = CursorGrabMode::Locked;
    cursor.visible = false;
}

fn free_mouse(mut cursor: Single<&mut CursorOptions>) {
    cursor.grab_mode = CursorGrabMode::None;
    cursor.visible = true;
}
