//! A gamepad's buttons, and their standing in for the keys that work menus.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use content::Pad;

use crate::showing::Showing;
use crate::window_state::WindowState;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, work_menus);
}

pub fn button(pad: Pad) -> GamepadButton {
    use GamepadButton::*;
    match pad {
        Pad::A => South,
        Pad::B => East,
        Pad::X => West,
        Pad::Y => North,
        Pad::LB => LeftTrigger,
        Pad::RB => RightTrigger,
        Pad::LT => LeftTrigger2,
        Pad::RT => RightTrigger2,
        Pad::LS => LeftThumb,
        Pad::RS => RightThumb,
        Pad::Up => DPadUp,
        Pad::Down => DPadDown,
        Pad::Left => DPadLeft,
        Pad::Right => DPadRight,
        Pad::Back => Select,
    }
}

fn work_menus(
    pads: Query<&Gamepad>,
    (play, showing): (Res<State<WindowState>>, Res<Showing>),
    window: Single<Entity, With<PrimaryWindow>>,
    mut keys: MessageWriter<KeyboardInput>,
) {
    use GamepadButton::*;
    let is_running = *play.get() == WindowState::Running;
    let is_in_a_menu = *play.get() != WindowState::Binding
        && (!is_running || showing.now.menu.is_some() || showing.now.shot.is_some());
    for button in pads.iter().flat_map(Gamepad::get_just_pressed) {
        let (key_code, logical_key) = match button {
            Start => (KeyCode::Escape, Key::Escape),
            _ if !is_in_a_menu => continue,
            East if is_running => (KeyCode::Backspace, Key::Backspace),
            East => (KeyCode::Escape, Key::Escape),
            South => (KeyCode::Enter, Key::Enter),
            DPadUp => (KeyCode::ArrowUp, Key::ArrowUp),
            DPadDown => (KeyCode::ArrowDown, Key::ArrowDown),
            DPadLeft => (KeyCode::ArrowLeft, Key::ArrowLeft),
            DPadRight => (KeyCode::ArrowRight, Key::ArrowRight),
            _ => continue,
        };
        keys.write_batch([ButtonState::Pressed, ButtonState::Released].map(|state| {
            KeyboardInput {
                key_code,
                logical_key: logical_key.clone(),
                state,
                text: None,
                repeat: false,
                window: *window,
            }
        }));
    }
}
