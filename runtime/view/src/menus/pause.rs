//! The pause menu.

use bevy::input_focus::AutoFocus;
use bevy::input_focus::tab_navigation::TabGroup;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, observe};
use browser::{Action, Tab};
use content::text;
use sim::{Face, TextStyle};

use super::lobby;
use super::lobby::LobbyAction;
use super::screens;
use super::screens::OnClick;

use super::widgets::{LABEL, row, shared_row};
use crate::game;
use crate::game::Game;
use crate::hud::faults;
use crate::hud::fonts::{Fonts, style};

use crate::window_state::WindowState;
use session::{Role, Session};

const HEADING: TextStyle = style(Face::Serif, 34.0, 10.0, 0xd9d1c7);
pub const VALUE: TextStyle = style(Face::Sans, 15.0, 1.5, 0xbba4f2);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(WindowState::Paused), open);
}

/// A column for rows under `title`, over a darkened picture, for as long as `state` lasts.
pub fn panel<'a>(
    commands: &'a mut Commands,
    fonts: &Fonts,
    state: WindowState,
    title: &str,
) -> EntityCommands<'a> {
    let backdrop = commands.spawn((
        DespawnOnExit(state),
        Node {
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..crate::hud::whole_picture()
        },
        // The picture's settings are judged by the picture.
        BackgroundColor(Color::srgba_u8(
            5,
            4,
            10,
            if state == WindowState::Video { 0 } else { 205 },
        )),
        GlobalZIndex(1),
        TabGroup::default(),
    ));
    let backdrop = backdrop.id();
    let column = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(6),
        padding: UiRect::all(px(26)),
        ..default()
    };
    let mut panel = commands.spawn((
        ChildOf(backdrop),
        column,
        BackgroundColor(Color::srgb_u8(11, 8, 19)),
    ));
    let heading = Node {
        margin: UiRect::bottom(px(22)),
        ..default()
    };
    panel.with_child((heading, fonts.line(title, HEADING)));

    panel
}

fn open(mut commands: Commands, fonts: Res<Fonts>, mut game: NonSendMut<Game>) {
    if game.is_at_title() {
        return;
    }
    let is_alone = matches!(game.session.net.role(), Role::Alone);
    let mut panel = panel(
        &mut commands,
        &fonts,
        WindowState::Paused,
        if is_alone {
            text!("PAUSED")
        } else {
            text!("MENU")
        },
    );
    let is_unasked = std::mem::take(&mut game.is_pausing_for_fault);
    let playthrough = game.session.playthrough();
    let is_at_home = !game.session.net.is_visiting();
    if let Some(fault) = playthrough.owners_fault().filter(|_| is_at_home) {
        panel.with_child((
            crate::hud::card(380.0),
            children![faults::notice(&fonts, fault)],
        ));
    }
    let resume = (
        button(&fonts, text!("RESUME")),
        leads_to(WindowState::Running),
    );
    match playthrough.checkpoint_before_fault().filter(|_| is_at_home) {
        Some(checkpoint) => {
            let ago = playthrough.world().run_tick().seconds() - checkpoint.tick().seconds();
            let parts = children![
                fonts.line(text!("LAST CHECKPOINT"), LABEL),
                fonts.line(
                    &text!("$seconds S AGO", seconds = format!("{ago:.0}")),
                    VALUE
                )
            ];
            panel
                .with_child((row(), Button, parts, AutoFocus, observe(go_back)))
                .with_child(resume)
        }
        None => panel.with_child((resume, AutoFocus)),
    };
    // The player is still clicking and dodging, and mustn't restart or quit by it.
    if !is_unasked {
        add_the_rest(&mut panel, &fonts, &game.session);
    }
}

/// For a button that just opens another page, or goes back to the game.
pub fn leads_to(play: WindowState) -> impl Bundle {
    observe(move |_: On<Activate>, mut next: ResMut<NextState<WindowState>>| next.set(play))
}

pub fn button(fonts: &Fonts, label: &str) -> impl Bundle + use<> {
    (row(), Button, children![fonts.line(label, LABEL)])
}

fn side_by_side() -> Node {
    Node {
        column_gap: px(4),
        align_self: AlignSelf::Stretch,
        ..default()
    }
}

fn one_of(count: f32, fonts: &Fonts, label: &str) -> impl Bundle + use<> {
    (
        shared_row(px(384.0 / count - 4.0), 44.0),
        Button,
        children![fonts.line(label, LABEL)],
    )
}

/// A guest has no say over the room, its mods or its saves. A room that is being tried has no saves and no file.
fn add_the_rest(panel: &mut EntityCommands, fonts: &Fonts, session: &Session) {
    let (net, is_trying_out) = (&session.net, session.is_trying_out());
    let (third, half) = (
        |label| one_of(3.0, fonts, label),
        |label| one_of(2.0, fonts, label),
    );
    if is_trying_out && !net.is_visiting() {
        panel.with_child((button(fonts, text!("RESTART")), observe(restart)));
    } else if !net.is_visiting() {
        panel.with_child((
            side_by_side(),
            children![
                (third(text!("RESTART")), observe(restart)),
                (third(text!("SAVE")), observe(save)),
                (third(text!("LOAD")), leads_to(WindowState::Saves))
            ],
        ));
    }

    if !net.is_visiting() {
        let opens = |tab| (OnClick(Action::Open(tab)), observe(screens::activate));
        panel.with_child((
            side_by_side(),
            children![
                (half(text!("ROOMS")), opens(Tab::Rooms)),
                (half(text!("MODS")), opens(Tab::Installed))
            ],
        ));
    }
    let on_click = |action: LobbyAction| (action, observe(lobby::activate));
    let mut co_op = |value: &str| {
        let parts = children![fonts.line(text!("CO-OP"), LABEL), fonts.line(value, VALUE)];
        panel.with_child((row(), Button, parts, on_click(LobbyAction::Look)));
    };
    match net.role() {
        Role::Host(hosting) => co_op(&hosting.host.code().to_string()),
        Role::Guest(_) => co_op(text!("GUEST")),
        Role::Alone => {
            _ = panel.with_child((
                side_by_side(),
                children![
                    (half(text!("HOST")), on_click(LobbyAction::Host)),
                    (half(text!("JOIN")), on_click(LobbyAction::Look))
                ],
            ))
        }
    }
    panel.with_child((
        button(fonts, text!("SETTINGS")),
        leads_to(WindowState::Settings),
    ));
    if !net.is_visiting() && !is_trying_out {
        panel.with_child((button(fonts, text!("EDIT THIS ROOM")), observe(edit)));
    }
    panel.with_child((
        side_by_side(),
        children![
            (
                half(text!("TITLE SCREEN")),
                OnClick(Action::GoToTitle),
                observe(screens::activate)
            ),
            (half(text!("QUIT")), observe(quit))
        ],
    ));
}

fn restart(_: On<Activate>, mut commands: Commands, mut next: ResMut<NextState<WindowState>>) {
    commands.queue(game::restart);
    next.set(WindowState::Running);
}

fn save(_: On<Activate>, mut commands: Commands) {
    commands.run_system_cached(super::saves::save);
}

fn go_back(_: On<Activate>, mut commands: Commands, mut next: ResMut<NextState<WindowState>>) {
    commands.queue(game::go_back);
    next.set(WindowState::Running);
}

fn edit(_: On<Activate>, mut game: NonSendMut<Game>, mut exit: MessageWriter<AppExit>) {
    game.observer.edit();
    exit.write(AppExit::Success);
}

pub fn quit(_: On<Activate>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
