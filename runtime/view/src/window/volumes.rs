//! The pause menu's page of volumes.

use bevy::input_focus::AutoFocus;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, SliderValue, ValueChange, observe};
use mixer::Volumes;

use super::menu::{self, VALUE};
use super::pause::Play;
use super::settings::Preferences;
use super::slider::{slider, track};
use super::widgets::{LABEL, row};
use crate::hud::lettering::Fonts;

/// Picks one of the volumes.
#[derive(Component, Clone, Copy)]
struct Knob(fn(&mut Volumes) -> &mut f32);

const KNOBS: [(&str, Knob); 4] = [
    ("ALL", Knob(|volumes| &mut volumes.all)),
    ("EFFECTS", Knob(|volumes| &mut volumes.effects)),
    ("AMBIENCE", Knob(|volumes| &mut volumes.ambience)),
    ("MUSIC", Knob(|volumes| &mut volumes.music)),
];

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Play::Mixing), open)
        .add_systems(Update, show.run_if(in_state(Play::Mixing)));
}

fn open(mut commands: Commands, fonts: Res<Fonts>, preferences: Res<Preferences>) {
    let mut volumes = preferences.0.value().volumes;
    menu::panel(&mut commands, &fonts, Play::Mixing, "VOLUME").with_children(|panel| {
        for (place, (label, knob)) in KNOBS.into_iter().enumerate() {
            let parts = children![
                fonts.line(label, LABEL),
                (knob, fonts.line("", VALUE)),
                track()
            ];
            let slider = slider(*knob.0(&mut volumes), 0.0..=1.0, 0.05);
            panel
                .spawn((row(), knob, slider, observe(turn), parts))
                .insert_if(AutoFocus, || place == 0);
        }
        let back = |_: On<Activate>, mut next: ResMut<NextState<Play>>| next.set(Play::Paused);
        panel.spawn((
            row(),
            Button,
            children![fonts.line("BACK", LABEL)],
            observe(back),
        ));
    });
}

fn turn(
    change: On<ValueChange<f32>>,
    knobs: Query<&Knob>,
    mut commands: Commands,
    preferences: Res<Preferences>,
) {
    let Ok(Knob(knob)) = knobs.get(change.source) else {
        return;
    };
    let (mut settings, volume) = (*preferences.0.value(), (change.value * 20.0).round() / 20.0);
    *knob(&mut settings.volumes) = volume;
    commands.entity(change.source).insert(SliderValue(volume));
    commands.run_system_cached_with(menu::keep, settings);
}

fn show(preferences: Res<Preferences>, mut readouts: Query<(&Knob, &mut Text)>) {
    let mut volumes = preferences.0.value().volumes;
    for (Knob(knob), mut text) in &mut readouts {
        text.set_if_neq(Text(format!("{:.0}%", *knob(&mut volumes) * 100.0)));
    }
}
