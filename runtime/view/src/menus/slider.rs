//! The look of a menu row that sets a number: a line along its foot, filled as far as the value.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy::ui_widgets::{Slider, SliderRange, SliderStep, SliderValue, TrackClick};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fill);
}

/// The part of the track that shows the value.
#[derive(Component)]
struct Fill;

/// Makes a row a slider. Give it a [`track`] as a child.
pub fn slider(value: f32, range: RangeInclusive<f32>, step: f32) -> impl Bundle {
    let slider = Slider {
        track_click: TrackClick::Snap,
        ..default()
    };
    (
        slider,
        SliderValue(value),
        SliderRange::from_range(range),
        SliderStep(step),
    )
}

pub fn track() -> impl Bundle {
    thick_track(3)
}

pub fn thick_track(height: u8) -> impl Bundle {
    let line = |width| Node {
        position_type: PositionType::Absolute,
        left: px(0),
        bottom: px(0),
        width: percent(width),
        height: px(height),
        ..default()
    };
    let filled = (
        Fill,
        line(0),
        BackgroundColor(Color::srgb_u8(0xbb, 0xa4, 0xf2)),
    );
    (
        line(100),
        BackgroundColor(Color::srgb_u8(0x3a, 0x30, 0x4e)),
        children![filled],
    )
}

fn fill(
    sliders: Query<(Entity, &SliderValue, &SliderRange), Changed<SliderValue>>,
    children: Query<&Children>,
    mut fills: Query<&mut Node, With<Fill>>,
) {
    for (slider, value, range) in &sliders {
        let mut fills = fills.iter_many_mut(children.iter_descendants(slider));
        while let Some(mut node) = fills.fetch_next() {
            node.width = percent(range.thumb_position(value.0) * 100.0);
        }
    }
}
