//! The pause menu's page of the room's actions and their keys, and choosing another key for one.

use bevy::input_focus::AutoFocus;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, observe};
use content::{Key, message, text};
use sim::TextStyle;

use super::pause;
use super::pause::VALUE;
use super::setting_rows;
use super::widgets::{LABEL, sized_row};
use crate::game::notice::Notice;
use crate::hud::fonts::Fonts;
use crate::input::controls::Devices;
use crate::settings::Preferences;
use crate::showing::Showing;
use crate::window_state::WindowState;

/// In one column, and on one page.
const ROWS: usize = 10;
const MOST_SHOWN: usize = 2 * ROWS;
const KEYS: TextStyle = TextStyle {
    spacing: 0.3,
    ..VALUE
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Chosen>()
        .add_systems(OnEnter(WindowState::Keys), open)
        .add_systems(OnEnter(WindowState::Binding), ask)
        .add_systems(
            Update,
            bind.run_if(
                in_state(WindowState::Binding).and_eager(not(state_changed::<WindowState>)),
            ),
        );
}

/// The place of the action that was last picked. Its page is the one that is shown.
#[derive(Resource, Default)]
struct Chosen(usize);

fn picks(place: usize, play: WindowState) -> impl Bundle {
    observe(
        move |_: On<Activate>,
              mut chosen: ResMut<Chosen>,
              mut next: ResMut<NextState<WindowState>>| {
            chosen.0 = place;
            next.set(play);
        },
    )
}

fn name(id: &str) -> String {
    content::message::capitals(&content::brief(id, 16))
}

fn open(
    mut commands: Commands,
    fonts: Res<Fonts>,
    (showing, preferences): (Res<Showing>, Res<Preferences>),
    chosen: Res<Chosen>,
) {
    let actions = showing.catalogue.actions();
    let chosen = if chosen.0 < actions.len() {
        chosen.0
    } else {
        0
    };
    let first = chosen / MOST_SHOWN * MOST_SHOWN;
    let shown: Vec<_> = actions
        .iter()
        .enumerate()
        .skip(first)
        .take(MOST_SHOWN)
        .collect();
    let mut panel = pause::panel(&mut commands, &fonts, WindowState::Keys, text!("KEYS"));
    panel.with_children(|panel| {
        let grid = Node {
            display: Display::Grid,
            grid_auto_flow: GridAutoFlow::Column,
            grid_template_rows: RepeatedGridTrack::auto(
                shown
                    .len()
                    .div_ceil(shown.len().div_ceil(ROWS).max(1))
                    .max(1) as u16,
            ),
            column_gap: px(6),
            row_gap: px(4),
            ..default()
        };
        panel.spawn(grid).with_children(|grid| {
            for (place, action) in shown {
                let keys: Vec<_> = preferences
                    .settings()
                    .keys
                    .keys(action)
                    .iter()
                    .take(4)
                    .map(|key| message::format(&key.to_string(), &[]))
                    .collect();
                let keys = if keys.is_empty() {
                    text!("None").into()
                } else {
                    keys.join("  ·  ")
                };
                let parts = children![
                    fonts.line(&name(&action.id), LABEL),
                    fonts.line(&keys, KEYS)
                ];
                grid.spawn((
                    sized_row(px(380), 36.0),
                    Button,
                    picks(place, WindowState::Binding),
                    parts,
                ))
                .insert_if(AutoFocus, || place == chosen);
            }
        });
    });
    if actions.len() > MOST_SHOWN {
        panel.with_child((
            pause::button(&fonts, text!("MORE")),
            picks(first + MOST_SHOWN, WindowState::Keys),
        ));
    }
    let reset = |_: On<Activate>,
                 mut commands: Commands,
                 showing: Res<Showing>,
                 mut next: ResMut<NextState<WindowState>>| {
        let catalogue = showing.catalogue.clone();
        commands.queue(setting_rows::changing(move |settings| {
            settings.keys.reset(catalogue.actions())
        }));
        next.set(WindowState::Keys);
    };
    panel
        .with_child((
            pause::button(&fonts, text!("RESET THESE KEYS")),
            observe(reset),
        ))
        .with_child((
            pause::button(&fonts, text!("DONE")),
            pause::leads_to(WindowState::Settings),
        ));
}

fn ask(mut commands: Commands, fonts: Res<Fonts>, showing: Res<Showing>, chosen: Res<Chosen>) {
    let id = showing
        .catalogue
        .actions()
        .get(chosen.0)
        .map_or("", |action| &action.id);
    let help = text!(
        "Press a letter, a digit, an arrow, Space, Shift, Ctrl, Alt, Tab or Enter,\nor a button of the mouse or the pad. Esc keeps it as it is.\n\nA key or a click replaces both its keys and its clicks."
    );
    pause::panel(&mut commands, &fonts, WindowState::Binding, &name(id))
        .with_child(fonts.line(help, KEYS));
}

fn bind(
    mut commands: Commands,
    devices: Devices,
    (showing, preferences): (Res<Showing>, Res<Preferences>),
    chosen: Res<Chosen>,
    mut next: ResMut<NextState<WindowState>>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(key) = Key::all().find(|key| devices.state(*key).1) else {
        return;
    };
    let (catalogue, place) = (showing.catalogue.clone(), chosen.0);
    for (other, action) in catalogue.actions().iter().enumerate() {
        if other != place && preferences.settings().keys.keys(action).contains(&key) {
            let taken = text!(
                "$key no longer works $action.",
                key,
                action = name(&action.id)
            );
            notices.write(Notice::Bad(vec![taken]));
        }
    }
    commands.queue(setting_rows::changing(move |settings| {
        let actions = catalogue.actions();
        if let Some(action) = actions.get(place) {
            settings.keys.bind(action, key, actions);
        }
    }));
    next.set(WindowState::Keys);
}
