//! A menu's rows that each show one of the settings and change it: sliders, and buttons that go
//! on to the next value.

use std::ops::RangeInclusive;

use crate::hud::Words;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, SliderValue, ValueChange, observe};
use content::text;

use super::pause::VALUE;
use super::slider::{slider, track};
use super::widgets::{LABEL, row};
use crate::game::Game;
use crate::hud::fonts::Fonts;
use crate::settings::{Preferences, Settings};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show);
}

/// On a text: what it says.
#[derive(Component)]
struct Readout(Box<dyn Fn(&Settings) -> String + Send + Sync>);

pub struct SettingRow {
    pub label: &'static str,
    pub number: fn(&mut Settings) -> &mut f32,
    pub range: RangeInclusive<f32>,
    /// In each 1.
    pub steps: f32,
    pub shown: fn(f32) -> String,
}

pub fn percentage(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { text!("ON") } else { text!("OFF") }
}

impl SettingRow {
    pub fn row(self, fonts: &Fonts, settings: &Settings) -> impl Bundle + use<> {
        let Self {
            label,
            number,
            range,
            steps,
            shown,
        } = self;
        let now = move |settings: &Settings| *number(&mut settings.clone());
        let turn = move |change: On<ValueChange<f32>>, mut commands: Commands| {
            let value = (change.value * steps).round() / steps + 0.0;
            commands.entity(change.source).insert(SliderValue(value));
            commands.queue(changing(move |settings| *number(settings) = value));
        };
        let readout = Readout(Box::new(move |settings| shown(now(settings))));
        let parts = children![
            fonts.line(label, LABEL),
            (readout, fonts.line("", VALUE)),
            track()
        ];
        (
            row(),
            slider(now(settings), range, steps.recip()),
            observe(turn),
            parts,
        )
    }
}

pub fn switch(
    fonts: &Fonts,
    label: &str,
    shown: fn(&Settings) -> &'static str,
    next: fn(&mut Settings),
) -> impl Bundle + use<> {
    let readout = Readout(Box::new(move |settings| shown(settings).into()));
    let press = move |_: On<Activate>, mut commands: Commands| commands.queue(changing(next));
    (
        row(),
        Button,
        observe(press),
        children![fonts.line(label, LABEL), (readout, fonts.line("", VALUE))],
    )
}

/// A command that makes `change`, and writes the settings' file.
pub fn changing(
    change: impl FnOnce(&mut Settings) + Send + 'static,
) -> impl FnOnce(&mut World) + Send {
    |world: &mut World| {
        let mut preferences = world.resource_mut::<Preferences>();
        let mut settings = preferences.settings().clone();
        change(&mut settings);
        if let Err(problem) = preferences.stored.keep(&settings) {
            world.non_send_mut::<Game>().observer.problem(problem);
        }
    }
}

fn show(preferences: Res<Preferences>, mut readouts: Query<(&Readout, &mut Words)>) {
    for (Readout(says), mut text) in &mut readouts {
        text.set_if_neq(Words(says(preferences.settings())));
    }
}
