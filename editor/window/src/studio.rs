//! A camera that takes figures by themselves, in an even light, for thumbnails and previews.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use view::stage::{Graphics, camera};

use crate::picture::canvas;

/// Degrees.
const FIELD_OF_VIEW: f32 = 28.0;

/// Metres from which something of this size fills the picture.
pub fn distance_for(size: Vec3) -> f32 {
    (size.length() + size.max_element()) / 4.0 * 1.15 / (FIELD_OF_VIEW / 2.0).to_radians().tan()
}

pub fn projection(distance: f32) -> Projection {
    Projection::Perspective(PerspectiveProjection {
        fov: FIELD_OF_VIEW.to_radians(),
        far: distance * 4.0,
        ..default()
    })
}

/// It draws a square of `side` pixels, from `distance` metres.
pub fn camera(
    world: &mut World,
    side: u32,
    eye: Transform,
    distance: f32,
) -> (Entity, AssetId<Image>, egui::TextureId) {
    let (graphics, (image, texture)) = (*world.resource::<Graphics>(), canvas(world, side));
    let [above, around, below] =
        [1.8, 0.8, 0.2].map(|share| LinearRgba::rgb(0.95, 0.9, 1.0) * share);
    let sky = EnvironmentMapLight::hemispherical_gradient(
        &mut world.resource_mut::<Assets<Image>>(),
        above,
        around,
        below,
    );
    let mut camera = world.spawn((
        camera::lens(graphics),
        Camera {
            order: -1,
            clear_color: Color::srgb_u8(0x24, 0x1f, 0x36).into(),
            ..default()
        },
        RenderTarget::from(image.clone()),
        projection(distance),
        eye,
        EnvironmentMapLight {
            intensity: 3.2,
            ..sky
        },
        // Unseen, but with it this camera needs no shaders that the room's doesn't.
        DistanceFog {
            color: Color::NONE,
            ..default()
        },
    ));
    camera::quicken(&mut camera, graphics);
    (camera.id(), image.id(), texture)
}
