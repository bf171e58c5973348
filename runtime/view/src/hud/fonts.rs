//! The two typefaces, and a line of text set in one.

use bevy::prelude::*;
use bevy::text::LetterSpacing;
use sim::{Face, Rgba, TextStyle};

use super::Words;
use crate::convert;

#[derive(Resource)]
pub struct Fonts {
    serif: Handle<Font>,
    sans: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        let libertinus = typst_assets::fonts()
            .next()
            .expect("Libertinus Serif is the first font");
        Self {
            serif: fonts.add(Font::from_bytes(libertinus.to_vec())),
            sans: fonts.add(Font::from_bytes(
                epaint_default_fonts::UBUNTU_LIGHT.to_vec(),
            )),
        }
    }
}

/// `color` is 0xRRGGBB.
pub const fn style(face: Face, size: f32, spacing: f32, color: u32) -> TextStyle {
    TextStyle {
        face,
        size,
        spacing,
        color: Rgba((color << 8 | 0xff).to_be_bytes()),
    }
}

impl Fonts {
    pub fn line(&self, text: &str, style: TextStyle) -> impl Bundle + use<> {
        let font = match style.face {
            Face::Serif => &self.serif,
            Face::Sans => &self.sans,
        };
        let color = convert::translucent(style.color);
        (
            Words(text.into()),
            TextFont {
                font: font.clone().into(),
                // Bevy keeps the letters of every size, and a mod can ask for any.
                font_size: FontSize::Px(style.size.round()),
                ..default()
            },
            LetterSpacing::Px(style.spacing),
            TextColor(color),
            TextShadow {
                offset: Vec2::new(0.0, 1.0),
                color: Color::BLACK.with_alpha(0.85 * color.alpha()),
            },
            Pickable::IGNORE,
        )
    }
}
