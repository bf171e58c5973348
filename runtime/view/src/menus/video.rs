//! The page for the picture, and putting its settings into effect.

use bevy::input_focus::AutoFocus;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};
use content::text;

use super::pause;
use super::setting_rows;
use super::setting_rows::{SettingRow, on_or_off, percentage};
use crate::graphics::Graphics;
use crate::graphics::Quality;
use crate::hud::fonts::Fonts;
use crate::settings::{BRIGHTNESS, INTERFACE, Preferences, Settings};
use crate::showing::Step;
use crate::window_state::WindowState;

const QUALITIES: [(Option<Quality>, &str); 4] = [
    (None, text!("AUTOMATIC")),
    (Some(Quality::Low), text!("LOW")),
    (Some(Quality::Medium), text!("MEDIUM")),
    (Some(Quality::High), text!("HIGH")),
];

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(WindowState::Video), open)
        .add_systems(Update, apply.before(Step::Advance));
}

fn place_of_quality(settings: &Settings) -> usize {
    QUALITIES
        .iter()
        .position(|(quality, _)| *quality == settings.quality)
        .unwrap_or_default()
}

fn toggle_fullscreen(settings: &mut Settings) {
    settings.fullscreen ^= true;
}

fn open(mut commands: Commands, fonts: Res<Fonts>, preferences: Res<Preferences>) {
    let fullscreen = setting_rows::switch(
        &fonts,
        text!("FULLSCREEN"),
        |settings| on_or_off(settings.fullscreen),
        toggle_fullscreen,
    );
    let quality = setting_rows::switch(
        &fonts,
        text!("QUALITY"),
        |settings| QUALITIES[place_of_quality(settings)].1,
        |settings| {
            settings.quality = QUALITIES[(place_of_quality(settings) + 1) % QUALITIES.len()].0
        },
    );
    let brightness = SettingRow {
        label: text!("BRIGHTNESS"),
        number: |settings| &mut settings.brightness,
        range: BRIGHTNESS,
        steps: 10.0,
        shown: |stops| format!("{stops:+.1}"),
    };
    let interface = SettingRow {
        label: text!("INTERFACE SIZE"),
        number: |settings| &mut settings.interface,
        range: INTERFACE,
        steps: 20.0,
        shown: percentage,
    };
    let shake = SettingRow {
        label: text!("CAMERA SHAKE"),
        number: |settings| &mut settings.shake,
        range: 0.0..=1.0,
        steps: 10.0,
        shown: percentage,
    };
    pause::panel(&mut commands, &fonts, WindowState::Video, text!("VIDEO"))
        .with_child((fullscreen, AutoFocus))
        .with_child(quality)
        .with_child(brightness.row(&fonts, preferences.settings()))
        .with_child(interface.row(&fonts, preferences.settings()))
        .with_child(shake.row(&fonts, preferences.settings()))
        .with_child(super::language::row(&fonts))
        .with_child((
            pause::button(&fonts, text!("BACK")),
            pause::leads_to(WindowState::Settings),
        ));
}

fn apply(
    mut commands: Commands,
    (preferences, play): (Res<Preferences>, Res<State<WindowState>>),
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    game: NonSend<crate::game::Game>,
    mut graphics: ResMut<Graphics>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    if keys.just_pressed(KeyCode::F11) {
        commands.queue(setting_rows::changing(toggle_fullscreen));
    }
    let settings = preferences.settings();
    let interface = match play.get() {
        WindowState::Paused if game.is_at_title() => settings.interface.min(1.0),
        // Or the slider would move under the pointer that drags it.
        WindowState::Video if mouse.pressed(MouseButton::Left) => graphics.interface,
        // These fill the window as it is.
        WindowState::Browsing | WindowState::Saves | WindowState::Keys => {
            settings.interface.min(1.0)
        }
        _ => settings.interface,
    };
    let quality = settings.quality.unwrap_or(graphics.usual_quality());
    graphics.set_if_neq(Graphics {
        quality,
        brightness: settings.brightness,
        shake: settings.shake,
        interface,
        ..*graphics
    });
    let mode = if settings.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}
