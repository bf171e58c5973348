//! The three-dimensional part of the picture.

mod animation;
mod atmosphere;
mod attachments;
mod bursts;
pub mod camera;
mod fading;
pub(crate) mod figures;
mod fog;
mod lights;
mod particles;
mod picture;
mod pieces;
mod sky;
mod trails;
mod water;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        animation::plugin,
        atmosphere::plugin,
        bursts::plugin,
        camera::plugin,
        fading::plugin,
        figures::plugin,
        fog::plugin,
        lights::plugin,
        particles::plugin,
        picture::plugin,
        sky::plugin,
        trails::plugin,
        water::plugin,
    ));
}
