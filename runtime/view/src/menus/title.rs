//! The title screen. It stands in for the pause menu until a game is chosen, and a room goes on behind it.

use bevy::input_focus::AutoFocus;
use bevy::input_focus::tab_navigation::TabGroup;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, observe};
use browser::{Action, GameCard, Tab};
use content::text;
use sim::{Face, TextStyle};

use super::lobby::{self, LobbyAction};
use super::pause::{self, VALUE};
use super::pictures::Gallery;
use super::screens::{self, OnClick, Screen};
use super::widgets::{LABEL, sized_row, tile};
use crate::game::Game;
use crate::hud::fonts::{Fonts, style};
use crate::showing::{Showing, Step};
use crate::window_state::WindowState;

const NAME: TextStyle = style(Face::Serif, 76.0, 16.0, 0xe4dccf);
const GAME: TextStyle = style(Face::Serif, 17.0, 0.5, 0xf0e8dc);
const LINE: TextStyle = style(Face::Sans, 13.0, 0.1, 0xbdb9c2);
/// Of a game's picture.
const WIDTH: f32 = 186.0;

pub fn plugin(app: &mut App) {
    // Each asks the game whether it is at the title, since a run condition may be on a thread that can't.
    let is_stale = resource_changed::<Screen>.or_eager(state_changed::<WindowState>);
    app.add_systems(
        Update,
        frame_the_room.after(Step::Advance).before(Step::Place),
    )
    .add_systems(
        Update,
        draw.in_set(Step::Decorate)
            .run_if(is_stale.and_eager(in_state(WindowState::Paused))),
    );
}

/// With no HUD, and from a camera that drifts and leaves the left of the picture to the words.
fn frame_the_room(mut showing: ResMut<Showing>, game: NonSend<Game>) {
    if !game.is_at_title() {
        return;
    }
    let drift = (showing.seconds() / 9.0).sin() as f32;
    let Showing { before, now, .. } = &mut *showing;
    for frame in [before, now] {
        frame.hide_hud();
        (
            frame.camera.distance,
            frame.camera.height,
            frame.camera.offset.x,
        ) = (4.4, 0.75, -2.25);
        (frame.gaze.yaw, frame.gaze.pitch) = (10.0 + 7.0 * drift, 7.0);
    }
}

fn draw(
    mut commands: Commands,
    (screen, fonts): (Res<Screen>, Res<Fonts>),
    mut images: ResMut<Assets<Image>>,
    old: Query<Entity, With<DespawnOnExit<WindowState>>>,
    mut gallery: Local<Gallery>,
    game: NonSend<Game>,
) {
    if !game.is_at_title() {
        return;
    }
    for old in &old {
        commands.entity(old).despawn();
    }
    gallery.turn_page();
    let page = Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::End,
        align_items: AlignItems::Start,
        row_gap: px(8),
        padding: UiRect::axes(px(64), px(36)),
        ..crate::hud::whole_picture()
    };
    let shade = [(0.55, 0), (0.0, 30), (0.0, 45), (0.92, 100)]
        .map(|(alpha, at)| ColorStop::percent(Color::srgb_u8(5, 4, 10).with_alpha(alpha), at));
    let backdrop = BackgroundGradient::from(LinearGradient::to_bottom(shade.into()));
    let across = || Node {
        column_gap: px(8),
        ..default()
    };
    commands
        .spawn((
            DespawnOnExit(WindowState::Paused),
            page,
            backdrop,
            GlobalZIndex(1),
            TabGroup::default(),
        ))
        .with_children(|page| {
            page.spawn((
                Node {
                    flex_grow: 1.0,
                    margin: UiRect::top(px(26)),
                    ..default()
                },
                fonts.line(text!("NIGHT FALLS"), NAME),
            ));
            if let Some(work) = &screen.busy {
                page.spawn(fonts.line(work, VALUE));
            }
            if let Some(latest) = &screen.title.latest {
                let parts = children![
                    fonts.line(text!("CONTINUE"), LABEL),
                    fonts.line(&latest.label, VALUE)
                ];
                page.spawn(across()).with_child((
                    sized_row(px(2.0 * WIDTH + 52.0), 44.0),
                    Button,
                    parts,
                    sends(latest.act.clone()),
                ));
            }
            page.spawn(across()).with_children(|games| {
                for (place, game) in screen.title.games.iter().enumerate() {
                    let picture = gallery.picture(game.picture.as_ref(), WIDTH, &mut images);
                    games
                        .spawn(card(game, picture, &fonts))
                        .insert_if(AutoFocus, || place == 0);
                }
            });
            let button = |label| {
                (
                    sized_row(px(136), 44.0),
                    Button,
                    children![fonts.line(label, LABEL)],
                )
            };
            page.spawn(across())
                .with_child((button(text!("ROOMS")), sends(Action::Open(Tab::Rooms))))
                .with_child((button(text!("BUILD")), observe(build)))
                .with_child((button(text!("MODS")), sends(Action::Open(Tab::Browse))))
                .with_child((
                    button(text!("JOIN")),
                    LobbyAction::Look,
                    observe(lobby::activate),
                ))
                .with_child((
                    button(text!("SETTINGS")),
                    pause::leads_to(WindowState::Settings),
                ))
                .with_child((button(text!("QUIT")), observe(pause::quit)));
        });
}

fn sends(act: Action) -> impl Bundle {
    (OnClick(act), observe(screens::activate))
}

fn card<P: Bundle>(game: &GameCard, picture: P, fonts: &Fonts) -> impl Bundle + use<P> {
    let words = |text, style| {
        (
            Node {
                width: px(WIDTH),
                ..default()
            },
            fonts.line(text, style),
        )
    };
    let parts = children![picture, words(&game.name, GAME), words(&game.line, LINE)];
    (
        tile(),
        Button,
        parts,
        sends(Action::Play(game.room.clone())),
    )
}

fn build(_: On<Activate>, mut game: NonSendMut<Game>, mut exit: MessageWriter<AppExit>) {
    game.observer.build();
    exit.write(AppExit::Success);
}
