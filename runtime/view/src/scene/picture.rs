//! A room's tone mapping, exposure, bloom and ambient occlusion, at the quality that is set.

use bevy::anti_alias::fxaa::Fxaa;
use bevy::core_pipeline::prepass::NormalPrepass;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::DirectionalLightShadowMap;
use bevy::pbr::{ScreenSpaceAmbientOcclusion, ScreenSpaceAmbientOcclusionQualityLevel as Level};
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::view::ColorGrading;
use content::{Picture, ToneMapping};

use super::camera::{self, Eye};
use crate::graphics::Graphics;
use crate::graphics::Quality;
use crate::showing::{Showing, Step};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set.in_set(Step::Place));
}

/// `shown` is what was last set.
fn set(
    mut commands: Commands,
    (showing, graphics): (Res<Showing>, Res<Graphics>),
    mut shown: Local<Option<(Picture, Graphics)>>,
    camera: Single<(Entity, &mut Bloom, &mut ColorGrading), With<Eye>>,
) {
    let (picture, (camera, mut bloom, mut grading)) =
        (showing.now.atmosphere.picture, camera.into_inner());
    if shown.replace((picture, *graphics)) == Some((picture, *graphics)) {
        return;
    }
    (bloom.intensity, grading.global.exposure) =
        (picture.bloom.0, picture.exposure.0 + graphics.brightness);
    let (size, occlusion) = match graphics.quality {
        Quality::Low => (1024, None),
        Quality::Medium => (2048, Some(Level::Medium)),
        Quality::High => (4096, Some(Level::High)),
    };
    commands.insert_resource(DirectionalLightShadowMap { size });
    let mut camera = commands.entity(camera);
    let graphics = *graphics;
    camera
        .insert(camera::edges(graphics.quality))
        .queue(move |mut camera: EntityWorldMut| camera::quicken(&mut camera, graphics));
    camera.insert(match picture.tone_mapping {
        ToneMapping::Soft => Tonemapping::TonyMcMapface,
        ToneMapping::Aces => Tonemapping::AcesFitted,
        ToneMapping::Agx => Tonemapping::AgX,
        ToneMapping::Filmic => Tonemapping::BlenderFilmic,
        ToneMapping::Reinhard => Tonemapping::ReinhardLuminance,
    });
    match occlusion.filter(|_| picture.occlusion) {
        // Occlusion can't be found in a multisampled picture, so its edges are smoothed afterwards.
        Some(quality_level) => camera.insert((
            ScreenSpaceAmbientOcclusion {
                quality_level,
                ..default()
            },
            Msaa::Off,
            Fxaa::default(),
        )),
        None => camera.remove::<(ScreenSpaceAmbientOcclusion, NormalPrepass, Fxaa)>(),
    };
}
