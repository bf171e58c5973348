//! The pause menu's page of volumes.

use bevy::input_focus::AutoFocus;
use bevy::prelude::*;

use super::dials::{Dial, percentage};
use super::menu;
use super::pause::Play;
use super::settings::{Preferences, Settings};
use crate::hud::lettering::Fonts;

const VOLUMES: [(&str, fn(&mut Settings) -> &mut f32); 4] = [
    ("ALL", |settings| &mut settings.volumes.all),
    ("EFFECTS", |settings| &mut settings.volumes.effects),
    ("AMBIENCE", |settings| &mut settings.volumes.ambience),
    ("MUSIC", |settings| &mut settings.volumes.music),
];

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Play::Mixing), open);
}

fn open(mut commands: Commands, fonts: Res<Fonts>, preferences: Res<Preferences>) {
    menu::panel(&mut commands, &fonts, Play::Mixing, "VOLUME").with_children(|panel| {
        for (place, (label, number)) in VOLUMES.into_iter().enumerate() {
            let dial = Dial {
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
        panel.spawn((menu::button(&fonts, "BACK"), menu::leads_to(Play::Paused)));
    });
}
