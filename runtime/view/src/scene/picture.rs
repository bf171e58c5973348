//! A room's tone mapping, exposure, bloom and ambient occlusion.

use bevy::anti_alias::fxaa::Fxaa;
use bevy::core_pipeline::prepass::NormalPrepass;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::pbr::{ScreenSpaceAmbientOcclusion, ScreenSpaceAmbientOcclusionQualityLevel as Quality};
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::view::ColorGrading;
use content::{Picture, ToneMapping};

use super::camera::Eye;
use crate::engine::Graphics;
use crate::showing::{Showing, Step};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set.in_set(Step::Place));
}

/// `shown` is what was last set, and the camera's own multisampling.
fn set(
    mut commands: Commands,
    (showing, graphics): (Res<Showing>, Res<Graphics>),
    mut shown: Local<Option<(Picture, Msaa)>>,
    camera: Single<(Entity, &Msaa, &mut Bloom, &mut ColorGrading), With<Eye>>,
) {
    let (picture, (camera, msaa, mut bloom, mut grading)) =
        (showing.now.atmosphere.picture, camera.into_inner());
    let msaa = shown.map_or(*msaa, |(_, own)| own);
    if shown.replace((picture, msaa)) == Some((picture, msaa)) {
        return;
    }
    (bloom.intensity, grading.global.exposure) = (picture.bloom.0, picture.exposure.0);
    let mut camera = commands.entity(camera);
    camera.insert(match picture.tone_mapping {
        ToneMapping::Soft => Tonemapping::TonyMcMapface,
        ToneMapping::Aces => Tonemapping::AcesFitted,
        ToneMapping::Agx => Tonemapping::AgX,
        ToneMapping::Filmic => Tonemapping::BlenderFilmic,
        ToneMapping::Reinhard => Tonemapping::ReinhardLuminance,
    });
    if picture.occlusion {
        // Occlusion can't be found in a multisampled picture, so its edges are smoothed afterwards.
        let quality_level = if graphics.in_software {
            Quality::Medium
        } else {
            Quality::High
        };
        camera.insert((
            ScreenSpaceAmbientOcclusion {
                quality_level,
                ..default()
            },
            Msaa::Off,
            Fxaa::default(),
        ));
    } else {
        camera
            .remove::<(ScreenSpaceAmbientOcclusion, NormalPrepass, Fxaa)>()
            .insert(msaa);
    }
}
