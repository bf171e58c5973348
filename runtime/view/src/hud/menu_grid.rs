//! The items of a menu that is a grid.

use bevy::prelude::*;
use sim::{Face, Item, Menu};

use super::fonts::style;
use super::menu::{EMBER, icon, ink};
use super::widget::WidgetSpawner;

/// Of the whole grid, and between its cells.
const WIDTH: f32 = 434.0;
const HEIGHT: f32 = 330.0;
const GAP: f32 = 6.0;
const LARGEST_CELL: f32 = 104.0;

/// It shows the rows round that of the item that is `lit`, and says whether those are all.
pub fn spawn(
    panel: &mut ChildSpawnerCommands,
    spawner: &mut WidgetSpawner,
    menu: &Menu,
    (columns, lit): (usize, usize),
) -> bool {
    let side = ((WIDTH + GAP) / columns as f32 - GAP)
        .min(LARGEST_CELL)
        .floor();
    let (rows, shown) = (
        menu.items.len().div_ceil(columns),
        ((HEIGHT + GAP) / (side + GAP)) as usize,
    );
    let first = (lit / columns)
        .saturating_sub(shown / 2)
        .min(rows.saturating_sub(shown));
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::px(columns as u16, side),
        grid_auto_rows: GridTrack::px(side),
        row_gap: px(GAP),
        column_gap: px(GAP),
        ..default()
    };
    panel.spawn(grid).with_children(|grid| {
        for (place, item) in menu
            .items
            .iter()
            .enumerate()
            .skip(first * columns)
            .take(shown * columns)
        {
            cell(grid, spawner, item, (side, place == lit));
        }
    });
    rows <= shown
}

fn cell(
    grid: &mut ChildSpawnerCommands,
    spawner: &mut WidgetSpawner,
    item: &Item,
    (side, is_lit): (f32, bool),
) {
    let node = Node {
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border: UiRect::all(px(2)),
        border_radius: BorderRadius::all(px(4)),
        overflow: Overflow::clip(),
        ..default()
    };
    let (edge, back) = match is_lit {
        true => (EMBER, Color::srgb_u8(44, 32, 22)),
        false => (Color::srgb_u8(46, 41, 50), Color::srgb_u8(18, 16, 22)),
    };
    let color = ink(item, is_lit);
    grid.spawn((node, BorderColor::all(edge), BackgroundColor(back)))
        .with_children(|cell| {
            match icon(spawner, item, side * 0.72) {
                Some(icon) => cell.spawn(icon),
                None => cell.spawn((
                    spawner.fonts.line(
                        &item.label,
                        style(Face::Serif, (side / 5.5).max(11.0), 0.0, color),
                    ),
                    TextLayout {
                        justify: Justify::Center,
                        ..default()
                    },
                )),
            };
            let corner = Node {
                position_type: PositionType::Absolute,
                right: px(4),
                bottom: px(2),
                ..default()
            };
            cell.spawn((
                spawner
                    .fonts
                    .line(&item.note, style(Face::Sans, 12.0, 0.0, color)),
                corner,
            ));
        });
}
