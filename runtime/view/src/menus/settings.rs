//! The page of settings, which leads to those for volume, video and keys.

use bevy::input_focus::AutoFocus;
use bevy::prelude::*;
use content::text;

use super::pause::{self, button, leads_to};
use super::setting_rows::{self, SettingRow, on_or_off};
use crate::hud::fonts::Fonts;
use crate::settings::{Preferences, SENSITIVITY};
use crate::window_state::WindowState;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(WindowState::Settings), open);
}

fn open(mut commands: Commands, fonts: Res<Fonts>, preferences: Res<Preferences>) {
    let sensitivity = SettingRow {
        label: text!("LOOK SENSITIVITY"),
        number: |settings| &mut settings.sensitivity,
        range: SENSITIVITY,
        steps: 10.0,
        shown: |times| format!("{times:.1}"),
    };
    let invert = setting_rows::switch(
        &fonts,
        text!("INVERT LOOK"),
        |settings| on_or_off(settings.invert),
        |settings| settings.invert ^= true,
    );
    let page = |label, state| (button(&fonts, label), leads_to(state));
    pause::panel(
        &mut commands,
        &fonts,
        WindowState::Settings,
        text!("SETTINGS"),
    )
    .with_child((page(text!("VIDEO"), WindowState::Video), AutoFocus))
    .with_child(page(text!("VOLUME"), WindowState::Volumes))
    .with_child(page(text!("KEYS"), WindowState::Keys))
    .with_child(sensitivity.row(&fonts, preferences.settings()))
    .with_child(invert)
    .with_child(page(text!("BACK"), WindowState::Paused));
}
