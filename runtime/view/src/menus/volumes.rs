//! The page of volumes.

use bevy::input_focus::AutoFocus;
use bevy::prelude::*;
use content::text;

use super::pause;
use super::setting_rows::{SettingRow, percentage};
use crate::hud::fonts::Fonts;
use crate::settings::{Preferences, Settings};
use crate::window_state::WindowState;

const VOLUMES: [(&str, fn(&mut Settings) -> &mut f32); 4] = [
    (text!("ALL"), |settings| &mut settings.volumes.all),
    (text!("EFFECTS"), |settings| &mut settings.volumes.effects),
    (text!("AMBIENCE"), |settings| &mut settings.volumes.ambience),
    (text!("MUSIC"), |settings| &mut settings.volumes.music),
];

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(WindowState::Volumes), open);
}

fn open(mut commands: Commands, fonts: Res<Fonts>, preferences: Res<Preferences>) {
    pause::panel(&mut commands, &fonts, WindowState::Volumes, text!("VOLUME")).with_children(
        |panel| {
            for (place, (label, number)) in VOLUMES.into_iter().enumerate() {
                let dial = SettingRow {
                    label,
                    number,
                    range: 0.0..=1.0,
                    steps: 20.0,
                    shown: percentage,
                };
                panel
                    .spawn(dial.row(&fonts, preferences.settings()))
                    .insert_if(AutoFocus, || place == 0);
            }
            panel.spawn((
                pause::button(&fonts, text!("BACK")),
                pause::leads_to(WindowState::Settings),
            ));
        },
    );
}
