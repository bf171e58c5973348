//! What lies over the picture. It is laid out for 1280 by 720 and scaled to fit, with its text
//! drawn afresh at each scale so that it stays sharp.

mod bar;
mod curtain;
mod elements;
pub mod faults;
pub mod fonts;
mod labels;
mod lock;
mod map;
mod menu;
mod menu_grid;
mod shade;
mod speech;
mod story;
mod toast;
mod widget;
pub mod words;

use bevy::prelude::*;

use crate::graphics::Graphics;
use crate::showing::Step;
pub use words::{Legend, Words};

const DESIGNED_FOR: Vec2 = Vec2::new(1280.0, 720.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<fonts::Fonts>()
        .add_plugins((
            elements::plugin,
            curtain::plugin,
            labels::plugin,
            map::plugin,
            widget::plugin,
            shade::plugin,
            faults::plugin,
            lock::plugin,
            menu::plugin,
            story::plugin,
            toast::plugin,
            words::plugin,
        ))
        .add_systems(Update, fit.in_set(Step::Place));
}

fn fit(
    camera: Single<&Camera, With<IsDefaultUiCamera>>,
    graphics: Res<Graphics>,
    mut scale: ResMut<UiScale>,
) {
    if let Some(size) = camera.logical_viewport_size() {
        let fitting = (size / DESIGNED_FOR).min_element().max(0.25) * graphics.interface;
        // In steps, since Bevy keeps the letters of every size that it has ever drawn.
        let fitting = (fitting * 32.0).floor() / 32.0;
        if scale.0 != fitting {
            scale.0 = fitting;
        }
    }
}

/// A column as wide as the picture, with its children centred.
pub fn centred() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..default()
    }
}

pub fn whole_picture() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    }
}

/// A dark backing for lines of small text, no wider than `width`.
pub fn card(width: f32) -> impl Bundle {
    let node = Node {
        max_width: px(width),
        padding: UiRect::axes(px(14), px(8)),
        flex_direction: FlexDirection::Column,
        row_gap: px(3),
        ..default()
    };
    (
        node,
        BackgroundColor(Color::srgba_u8(14, 9, 12, 235)),
        Pickable::IGNORE,
    )
}
