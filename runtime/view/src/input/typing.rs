//! What is typed or pasted, for the menus' fields.

use bevy::input::InputSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::window_state::WindowState;

pub fn plugin(app: &mut App) {
    app.add_message::<Keystroke>()
        .add_systems(PreUpdate, read.after(InputSystems));
}

#[derive(Message)]
pub enum Keystroke {
    Text(String),
    /// Apart from text, since it also presses buttons.
    Space,
    Backspace,
    Enter,
    Escape,
}

/// Adds what fits of `more` to a field of `most` bytes.
pub fn append(field: &mut String, more: &str, most: usize) {
    *field += &more[..more.floor_char_boundary(most.saturating_sub(field.len()))];
}

/// Ctrl is followed key by key, since it can go down and come up within one slow picture.
fn read(
    mut keys: MessageReader<KeyboardInput>,
    mut strokes: MessageWriter<Keystroke>,
    play: Res<State<WindowState>>,
    mut is_a_shortcut: Local<bool>,
) {
    let has_fields = matches!(play.get(), WindowState::Lobby | WindowState::Browsing);
    for key in keys.read() {
        strokes.write(match &key.logical_key {
            Key::Control | Key::Super => {
                *is_a_shortcut = key.state.is_pressed();
                continue;
            }
            _ if !has_fields || !key.state.is_pressed() => continue,
            Key::Character(text) if !*is_a_shortcut => Keystroke::Text(text.to_string()),
            Key::Character(text) if text == "v" || key.key_code == KeyCode::KeyV => {
                Keystroke::Text(pasted())
            }
            Key::Space => Keystroke::Space,
            Key::Backspace => Keystroke::Backspace,
            Key::Enter => Keystroke::Enter,
            Key::Escape => Keystroke::Escape,
            _ => continue,
        });
    }
}

/// As one line, with nothing round it.
fn pasted() -> String {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    let text = text.unwrap_or_default();
    text.trim().replace(char::is_control, " ")
}
