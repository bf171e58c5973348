//! The menu that a mod has opened: its lines on the left, and what the lit one says under them.

use bevy::prelude::*;
use content::text;
use sim::{Face, Item, Menu, TextStyle};

use super::fonts::{Fonts, style};
use super::widget::WidgetSpawner;
use crate::showing::Step;

const TITLE: TextStyle = style(Face::Serif, 30.0, 6.0, 0xe8dcc6);
const TEXT: TextStyle = style(Face::Sans, 15.0, 0.6, 0xbdb6ad);
pub const HINT: TextStyle = style(Face::Sans, 12.0, 1.4, 0x8d8780);
pub const EMBER: Color = Color::srgb_u8(214, 150, 74);
/// Lines that show at a time.
const LINES: usize = 9;
/// Pixels across the icon in a line.
const ICON: f32 = 28.0;
/// Of the item that is lit in a grid.
const NAME: TextStyle = style(Face::Serif, 20.0, 1.0, 0xfff3dc);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_frame.in_set(Step::Decorate));
}

fn follow_frame(
    mut commands: Commands,
    mut spawner: WidgetSpawner,
    mut drawn: Local<Option<(Menu, Entity)>>,
) {
    let (showing, fonts) = (Res::clone(&spawner.showing), Res::clone(&spawner.fonts));
    let wanted = showing.now.menu.as_ref();
    if let Some((_, panel)) = drawn.take_if(|(menu, _)| Some(&*menu) != wanted) {
        commands.entity(panel).despawn();
    }
    let Some(menu) = wanted.filter(|_| drawn.is_none()) else {
        return;
    };
    if let Some(page) = &menu.page {
        *drawn = Some((
            menu.clone(),
            super::speech::spawn(&mut commands, &fonts, menu, page.asks),
        ));
        return;
    }
    let lit = menu.suggested.unwrap_or(0);
    let first = lit
        .saturating_sub(LINES / 2)
        .min(menu.items.len().saturating_sub(LINES));
    let panel = Node {
        position_type: PositionType::Absolute,
        width: px(560),
        height: percent(100),
        padding: UiRect::new(px(56), px(70), px(30), px(30)),
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::Center,
        row_gap: px(2),
        ..default()
    };
    let shade = [(1.0, 0), (0.99, 60), (0.94, 86), (0.0, 100)]
        .map(|(alpha, at)| ColorStop::percent(Color::srgb_u8(7, 6, 9).with_alpha(alpha), at));
    let mut panel = commands.spawn((
        panel,
        BackgroundGradient::from(LinearGradient::to_right(shade.into())),
        GlobalZIndex(1),
        Pickable::IGNORE,
    ));
    let spaced = |above: u32, below: u32, least: Val| Node {
        margin: UiRect::new(px(0), px(0), px(above), px(below)),
        min_height: least,
        ..default()
    };
    panel.with_children(|panel| {
        panel.spawn(fonts.line(&menu.title, TITLE));
        panel.spawn((fonts.line(&menu.text, TEXT), spaced(4, 16, Val::Auto)));
        let mut is_whole = menu.items.len() <= LINES;
        if let Some(columns) = menu.columns {
            is_whole = super::menu_grid::spawn(panel, &mut spawner, menu, (columns as usize, lit));
            let label = menu.items.get(lit).map_or("", |item| &item.label);
            panel.spawn((fonts.line(label, NAME), spaced(14, 0, Val::Auto)));
        } else {
            for (place, item) in menu.items.iter().enumerate().skip(first).take(LINES) {
                let mut row = panel.spawn(line(&fonts, item, place == lit));
                if menu.items.iter().any(|item| item.icon.is_some()) {
                    row.entry::<Node>()
                        .and_modify(|mut node| node.padding.left = px(ICON + 22.0));
                }
                if let Some((image, node)) = icon(&mut spawner, item, ICON) {
                    row.with_child((
                        image,
                        Node {
                            position_type: PositionType::Absolute,
                            left: px(12),
                            ..node
                        },
                    ));
                }
            }
        }
        let detail = menu.items.get(lit).map_or("", |item| &item.detail);
        panel.spawn((
            fonts.line(detail, TEXT),
            spaced(if menu.columns.is_some() { 4 } else { 16 }, 10, px(92)),
        ));
        let mut hint = String::from(match (menu.columns.is_some(), menu.is_closable) {
            (false, true) => text!("W S OR MOUSE · E OR CLICK CHOOSE · Q CLOSE"),
            (false, false) => text!("W S OR MOUSE · E OR CLICK CHOOSE"),
            (true, true) => text!("W A S D OR MOUSE · E OR CLICK CHOOSE · Q CLOSE"),
            (true, false) => text!("W A S D OR MOUSE · E OR CLICK CHOOSE"),
        });
        if !is_whole {
            hint = text!(
                "$hint · $place OF $all",
                hint,
                place = lit + 1,
                all = menu.items.len()
            );
        }
        panel.spawn(fonts.line(&hint, HINT));
    });
    *drawn = Some((menu.clone(), panel.id()));
}

/// An item's colour, as 0xRRGGBB.
pub fn ink(item: &Item, is_lit: bool) -> u32 {
    match (item.is_enabled, is_lit) {
        (true, true) => 0xfff3dc,
        (true, false) => 0xd2c9bb,
        (false, _) => 0x817a74,
    }
}

/// An item's icon, if it has one, within a square of this `side`.
pub fn icon(spawner: &mut WidgetSpawner, item: &Item, side: f32) -> Option<(ImageNode, Node)> {
    let (image, pixels) = spawner
        .asset_cache
        .hud_image(item.icon.as_ref()?, &spawner.showing.catalogue);
    let size = pixels * side / pixels.max_element();
    let opacity = if item.is_enabled { 1.0 } else { 0.15 };
    let image = ImageNode::new(image).with_color(Color::WHITE.with_alpha(opacity));
    Some((
        image,
        Node {
            width: px(size.x),
            height: px(size.y),
            ..default()
        },
    ))
}

pub fn line(fonts: &Fonts, item: &Item, is_lit: bool) -> impl Bundle + use<> {
    let color = ink(item, is_lit);
    let glow = EMBER.with_alpha(if is_lit { 1.0 } else { 0.0 });
    (
        Node {
            justify_content: JustifyContent::SpaceBetween,
            align_items: AlignItems::Center,
            padding: UiRect::axes(px(12), px(5)),
            border: UiRect::left(px(3)),
            column_gap: px(16),
            ..default()
        },
        BorderColor::all(glow),
        BackgroundColor(glow.with_alpha(0.05 * glow.alpha())),
        children![
            fonts.line(&item.label, style(Face::Serif, 20.0, 1.0, color)),
            fonts.line(&item.note, style(Face::Sans, 14.0, 1.0, color))
        ],
    )
}
