//! The game's vectors and colours as Bevy's. The two use different builds of glam, because the
//! simulation's must round alike on every machine and Bevy's must be fast.

use bevy::prelude::*;

pub fn vector(from: glam::Vec3) -> Vec3 {
    Vec3::from_array(from.to_array())
}

pub fn rotation(from: glam::Quat) -> Quat {
    Quat::from_array(from.to_array())
}

pub fn color(content::Color([red, green, blue]): content::Color) -> Color {
    Color::srgb_u8(red, green, blue)
}

pub fn translucent(sim::Rgba([red, green, blue, alpha]): sim::Rgba) -> Color {
    Color::srgba_u8(red, green, blue, alpha)
}

pub fn matrix(from: glam::Affine3A) -> Mat4 {
    Mat4::from_cols_array(&glam::Mat4::from(from).to_cols_array())
}
