//! A page of dialogue, along the bottom of the picture.

use bevy::prelude::*;
use content::text;
use sim::{Face, Menu};

use super::fonts::{Fonts, style};
use super::menu::{HINT, line};

pub fn spawn(commands: &mut Commands, fonts: &Fonts, menu: &Menu, asks: bool) -> Entity {
    let card = Node {
        width: px(690),
        padding: UiRect::axes(px(26), px(16)),
        flex_direction: FlexDirection::Column,
        row_gap: px(5),
        border: UiRect::top(px(2)),
        ..default()
    };
    let mut area = commands.spawn((
        Node {
            bottom: px(30),
            ..super::centred()
        },
        GlobalZIndex(1),
        Pickable::IGNORE,
    ));
    area.with_children(|area| {
        let mut card = area.spawn((
            card,
            BackgroundColor(Color::srgba_u8(10, 9, 12, 244)),
            BorderColor::all(Color::srgb_u8(214, 170, 96)),
        ));
        card.with_children(|card| {
            card.spawn(fonts.line(
                &content::message::capitals(&menu.title),
                style(Face::Sans, 14.0, 3.0, 0xf5d48c),
            ));
            card.spawn((
                fonts.line(&menu.text, style(Face::Serif, 22.0, 0.3, 0xf4ecdc)),
                Node {
                    margin: UiRect::bottom(px(6)),
                    ..default()
                },
            ));
            for (place, item) in menu.items.iter().enumerate().filter(|_| asks) {
                card.spawn(line(fonts, item, Some(place) == menu.suggested));
            }
            card.spawn(fonts.line(
                if asks {
                    text!("W S OR MOUSE · E OR CLICK CHOOSE · Q LEAVE")
                } else {
                    text!("E OR CLICK GO ON")
                },
                HINT,
            ));
        });
    });
    area.id()
}
