//! Whether the game is running, and so who has the mouse.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, WindowFocused};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum WindowState {
    /// Shaders are being compiled; nothing can be seen yet, so nothing happens.
    #[default]
    Waiting,
    Running,
    /// With the pause menu open, or the title screen.
    Paused,
    /// Paused, with the settings open.
    Settings,
    /// Paused, with the Mods or Rooms screen open.
    Browsing,
    /// Paused, with the list of saves open.
    Saves,
    /// Paused, with the volumes open.
    Volumes,
    /// Paused, with the picture's settings open.
    Video,
    /// Paused, with the list of keys open; and waiting for a new one.
    Keys,
    Binding,
    /// Paused, with the page for co-op open.
    Lobby,
}

pub fn plugin(app: &mut App) {
    app.init_state::<WindowState>()
        .add_systems(Update, watch)
        .add_systems(OnEnter(WindowState::Running), take_mouse)
        .add_systems(OnExit(WindowState::Running), free_mouse);
}

fn watch(
    mut commands: Commands,
    arriving: Option<Res<Arriving>>,
    (play, mut next): (Res<State<WindowState>>, ResMut<NextState<WindowState>>),
    keys: Res<ButtonInput<KeyCode>>,
    shaders: Res<crate::engine::Shaders>,
    mut focus: MessageReader<WindowFocused>,
    (mut away, game): (Local<bool>, Option<NonSend<crate::game::Game>>),
) {
    let change = focus.read().last().map(|change| change.focused);
    *away = change.map_or(*away, |focused| !focused);
    let escape = keys.just_pressed(KeyCode::Escape);
    let is_at_title = game.is_some_and(|game| game.is_at_title());
    match play.get() {
        WindowState::Paused if is_at_title => {}
        WindowState::Running if is_at_title => next.set(WindowState::Paused),
        WindowState::Waiting if shaders.are_ready() && arriving.is_some() => {
            next.set(WindowState::Saves)
        }
        WindowState::Saves if escape => commands.run_system_cached(close_saves),
        WindowState::Waiting if shaders.are_ready() => next.set(if *away || is_at_title {
            WindowState::Paused
        } else {
            WindowState::Running
        }),
        WindowState::Running if escape || change == Some(false) => next.set(WindowState::Paused),
        WindowState::Volumes | WindowState::Video | WindowState::Keys if escape => {
            next.set(WindowState::Settings)
        }
        WindowState::Settings | WindowState::Lobby if escape => next.set(WindowState::Paused),
        WindowState::Binding if escape => next.set(WindowState::Keys),
        WindowState::Paused if escape => next.set(WindowState::Running),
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

/// While it is there, the list of saves is what the room opens with.
#[derive(Resource)]
pub struct Arriving;

/// Leaves the list of saves: to the new game, or back to the pause menu.
pub fn close_saves(arriving: Option<Res<Arriving>>, mut next: ResMut<NextState<WindowState>>) {
    next.set(if arriving.is_some() {
        WindowState::Running
    } else {
        WindowState::Paused
    });
}
