//! The look of a menu's rows, and moving between them with the pointer or the arrow keys.

use bevy::input_focus::tab_navigation::{NavAction, TabIndex, TabNavigation, TabNavigationPlugin};
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use sim::{Face, TextStyle};

use crate::hud::fonts::style;

pub const LABEL: TextStyle = style(Face::Sans, 15.0, 3.5, 0xddd6e0);
const UNLIT: Color = Color::srgba_u8(0x19, 0x14, 0x26, 0xe0);
const ACCENT: Color = Color::srgb_u8(0xc2, 0x18, 0x5b);

pub fn plugin(app: &mut App) {
    app.add_plugins(TabNavigationPlugin)
        .add_systems(Update, (point, step, highlight).chain());
}

#[derive(Component)]
struct Row;

/// One line of a menu, with its children spread along it.
pub fn row() -> impl Bundle {
    sized_row(px(380), 44.0)
}

/// It is wider if its words need that, and then so are the others in its column.
pub fn sized_row(width: Val, height: f32) -> impl Bundle {
    growing_row(width, height, 0.0)
}

/// One of several side by side, which share any room that is left.
pub fn shared_row(width: Val, height: f32) -> impl Bundle {
    growing_row(width, height, 1.0)
}

/// One whose children are stacked.
pub fn tile() -> impl Bundle {
    lit(Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(6),
        padding: UiRect::all(px(10)),
        border: UiRect::left(px(2)),
        ..default()
    })
}

fn growing_row(min_width: Val, height: f32, flex_grow: f32) -> impl Bundle {
    let node = Node {
        min_width,
        flex_grow,
        align_self: AlignSelf::Stretch,
        column_gap: px(12),
        height: px(height),
        flex_shrink: 0.0,
        padding: UiRect::horizontal(px(18)),
        border: UiRect::left(px(2)),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::SpaceBetween,
        ..default()
    };
    lit(node)
}

/// It lights up when it has the focus.
fn lit(node: Node) -> impl Bundle {
    (
        Row,
        node,
        BackgroundColor(UNLIT),
        TabIndex(0),
        Hovered::default(),
    )
}

/// A pointer that a menu merely opens under picks nothing, so that Enter does what it usually does.
fn point(
    mut focus: ResMut<InputFocus>,
    mut moves: MessageReader<CursorMoved>,
    rows: Query<(Entity, &Hovered), With<Row>>,
) {
    let is_real = |moved: &&CursorMoved| moved.delta.is_some_and(|delta| delta != Vec2::ZERO);
    let has_moved = moves.read().filter(is_real).count() > 0;
    for (row, hovered) in &rows {
        if has_moved && hovered.get() {
            focus.set(row, FocusCause::Navigated);
        }
    }
}

/// Left and right move too, except on a slider.
fn step(
    keys: Res<ButtonInput<KeyCode>>,
    navigation: TabNavigation,
    mut focus: ResMut<InputFocus>,
    buttons: Query<(), With<bevy::ui_widgets::Button>>,
) {
    let is_on_a_button = focus.get().is_some_and(|row| buttons.contains(row));
    for (down, right, action) in [
        (KeyCode::ArrowDown, KeyCode::ArrowRight, NavAction::Next),
        (KeyCode::ArrowUp, KeyCode::ArrowLeft, NavAction::Previous),
    ] {
        if (keys.just_pressed(down) || is_on_a_button && keys.just_pressed(right))
            && let Ok(next) = navigation.navigate(&focus, action)
        {
            focus.set(next, FocusCause::Navigated);
        }
    }
}

fn highlight(
    focus: Res<InputFocus>,
    mut rows: Query<(Entity, &mut BackgroundColor, &mut BorderColor), With<Row>>,
) {
    for (row, mut background, mut border) in &mut rows {
        let (fill, edge) = if focus.get() == Some(row) {
            (Color::srgba_u8(0x34, 0x1a, 0x38, 0xe0), ACCENT)
        } else {
            (UNLIT, Color::NONE)
        };
        background.set_if_neq(BackgroundColor(fill));
        border.set_if_neq(BorderColor::all(edge));
    }
}
