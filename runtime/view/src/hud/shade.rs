//! A soft darkness behind the HUD's lettering under a bright sky, where pale words would be lost.

use bevy::prelude::*;

use crate::convert;
use crate::showing::{Showing, Step};

/// The sky's luminance at which it begins, and at which it is deepest; and its opacity then.
const SKIES: (f32, f32) = (0.08, 0.3);
const DEEPEST: f32 = 0.62;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, deepen.after(Step::Decorate));
}

/// On a line of text, it fades as that does.
#[derive(Component)]
#[require(BoxShadow)]
pub struct Shaded;

fn deepen(
    showing: Res<Showing>,
    mut shaded: Query<(&mut BoxShadow, Option<&TextColor>), With<Shaded>>,
) {
    let sky = convert::color(showing.now.atmosphere.sky.color).luminance();
    let depth = DEEPEST * f32::inverse_lerp(SKIES.0, SKIES.1, sky).clamp(0.0, 1.0);
    for (mut shadow, color) in &mut shaded {
        let color = Color::BLACK.with_alpha(depth * color.map_or(1.0, |color| color.alpha()));
        shadow.set_if_neq(BoxShadow::new(color, px(0), px(0), px(6), px(5)));
    }
}
