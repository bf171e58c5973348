//! Banks of fog, which lights shine through.

use bevy::asset::RenderAssetUsages;
use bevy::light::{FogVolume, VolumetricFog};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use content::{Mist, Props};
use noise_functions::{Noise, Perlin};

use super::camera::Eye;
use crate::convert;
use crate::graphics::Graphics;
use crate::graphics::Quality;
use crate::showing::Step;

/// Cells along each side of the pattern of its density.
const SIDE: u32 = 32;

pub fn plugin(app: &mut App) {
    let wisps = app.world_mut().resource_mut::<Assets<Image>>().add(wisps());
    app.insert_resource(FogTexture(wisps))
        .add_systems(Update, look_through.in_set(Step::Decorate));
}

#[derive(Resource)]
pub struct FogTexture(Handle<Image>);

/// Thickest low down, uneven, and thinning to nothing at the top and the sides.
fn wisps() -> Image {
    let cells = (0..SIDE.pow(3)).map(|cell| {
        let at = UVec3::new(cell % SIDE, cell / SIDE % SIDE, cell / SIDE / SIDE).as_vec3()
            / (SIDE - 1) as f32;
        let edges = [at.x, 1.0 - at.x, at.z, 1.0 - at.z, (1.0 - at.y) / 3.0]
            .map(|inset| SmoothStepCurve.sample_clamped(inset / 0.22));
        let uneven = 0.8 + 0.5 * Perlin.fbm(2, 0.5, 2.0).sample3((at * 4.0 + 0.3).to_array());
        (255.0 * uneven * edges.iter().product::<f32>()) as u8
    });
    let size = Extent3d {
        width: SIDE,
        height: SIDE,
        depth_or_array_layers: SIDE,
    };
    Image::new(
        size,
        TextureDimension::D3,
        cells.collect(),
        TextureFormat::R8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    )
}

impl FogTexture {
    /// It fills a unit cube, which is to be stretched to `size` metres.
    pub fn bank(&self, mist: &Mist, props: &Props, size: Vec3) -> FogVolume {
        let density = mist.density.of(props).0;
        FogVolume {
            fog_color: convert::color(mist.color.of(props)),
            density_factor: density,
            density_texture: Some(self.0.clone()),
            absorption: 0.0,
            scattering: 1.0,
            scattering_asymmetry: 0.25,
            // Bevy dims all light as if it had crossed half of the bank, which blackens a wide one.
            light_intensity: (0.4 * density * size.length()).min(2.0).exp(),
            ..default()
        }
    }
}

/// Only while there is fog, since looking for it is costly.
fn look_through(
    mut commands: Commands,
    graphics: Res<Graphics>,
    banks: Query<(), With<FogVolume>>,
    camera: Single<(Entity, Has<VolumetricFog>), With<Eye>>,
) {
    let step_count = if graphics.quality == Quality::High {
        64
    } else {
        24
    };
    match (*camera, banks.is_empty()) {
        ((camera, has_it), false) if !has_it || graphics.is_changed() => {
            _ = commands.entity(camera).insert(VolumetricFog {
                step_count,
                ambient_intensity: 0.0,
                jitter: 0.3,
                ..default()
            })
        }
        ((camera, true), true) => _ = commands.entity(camera).remove::<VolumetricFog>(),
        _ => {}
    }
}
