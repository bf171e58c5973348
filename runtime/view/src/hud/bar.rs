//! A labelled bar, sunk into a thin dark frame.

use bevy::prelude::*;
use sim::{Face, Rgba, TextStyle};

use super::fonts::{Fonts, style};
use crate::convert;

const LABEL: TextStyle = style(Face::Sans, 13.0, 3.0, 0xd6d0d8);
const READOUT: TextStyle = style(Face::Sans, 13.0, 1.0, 0xd6d0d8);

pub fn bar(
    fonts: &Fonts,
    label: &str,
    readout: &str,
    (fill, width): (f32, f32),
    colors: (Rgba, Rgba),
) -> impl Bundle + use<> {
    let layer = |width: f32| Node {
        position_type: PositionType::Absolute,
        width: percent(width * 100.0),
        height: percent(100),
        ..default()
    };
    let colors = [colors.0, colors.1].map(|color| convert::translucent(color).into());
    let inset = vec![
        ColorStop::percent(Color::BLACK.with_alpha(0.6), 0),
        ColorStop::percent(Color::BLACK.with_alpha(0.0), 55),
    ];
    (
        Node {
            width: px(width),
            flex_direction: FlexDirection::Column,
            row_gap: px(4),
            margin: UiRect::top(px(6)),
            ..default()
        },
        children![
            (
                Node {
                    justify_content: JustifyContent::SpaceBetween,
                    ..default()
                },
                children![fonts.line(label, LABEL), fonts.line(readout, READOUT)],
            ),
            (
                Node {
                    height: px(12),
                    border: UiRect::all(px(1)),
                    ..default()
                },
                BorderColor::all(Color::srgb_u8(5, 4, 8)),
                Outline::new(px(1), px(0), Color::srgb_u8(48, 41, 60)),
                BackgroundColor(Color::srgba_u8(16, 12, 22, 235)),
                BoxShadow::new(Color::BLACK.with_alpha(0.6), px(0), px(2), px(1), px(4)),
                children![
                    (
                        layer(fill),
                        BackgroundGradient::from(LinearGradient::to_right(colors.into()))
                    ),
                    (
                        layer(1.0),
                        BackgroundGradient::from(LinearGradient::to_bottom(inset))
                    ),
                ],
            ),
        ],
    )
}
