//! A room's sky, fog, moon, ambient light and ground. Each is changed in place, since a mod can fade it
//! in every picture.

use std::f32::consts::PI;

use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster, VolumetricLight};
use bevy::prelude::*;
use content::{Atmosphere, Fraction, Material, Surface};
use forge::PAVING_METRES;

use super::camera::Eye;
use crate::assets::{AssetCache, Facets};
use crate::convert;
use crate::showing::{Showing, Step};

/// Metres from the camera beyond which the moon casts no shadows.
const SHADOW_METRES: f32 = 60.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (set_light, set_ground).in_set(Step::Place),
            spread_ground.after(Step::Decorate),
        ),
    );
}

#[derive(Component)]
struct Ground;

/// `shown` is what was last set, and the moon.
fn set_light(
    mut commands: Commands,
    showing: Res<Showing>,
    mut images: ResMut<Assets<Image>>,
    mut shown: Local<Option<(Atmosphere, Entity)>>,
    camera: Single<(Entity, Option<&EnvironmentMapLight>), With<Eye>>,
) {
    let atmosphere @ Atmosphere {
        sky,
        fog,
        moon,
        ambient,
        ..
    } = showing.now.atmosphere;
    let (last, moonlight) = shown.unzip();
    if last == Some(atmosphere) {
        return;
    }
    let moonlight = moonlight.unwrap_or_else(|| commands.spawn(VolumetricLight).id());
    *shown = Some((atmosphere, moonlight));
    let (camera, lit) = *camera;
    commands.insert_resource(ClearColor(convert::color(sky.color)));
    commands.entity(camera).insert(DistanceFog {
        color: convert::color(sky.color),
        falloff: FogFalloff::Linear {
            start: fog.start.0,
            end: fog.end.0,
        },
        ..default()
    });

    let shadows = fog.end.0.clamp(10.0, SHADOW_METRES);
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 2,
        first_cascade_far_bound: shadows * 0.3,
        maximum_distance: shadows,
        ..default()
    };
    let (away, down) = (
        (moon.yaw.0 + 180.0).to_radians(),
        -moon.elevation.0.to_radians(),
    );
    commands.entity(moonlight).insert((
        DirectionalLight {
            color: convert::color(moon.color),
            illuminance: moon.brightness.0,
            shadow_maps_enabled: true,
            ..default()
        },
        cascades.build(),
        Transform::from_rotation(Quat::from_euler(EulerRot::YXZ, away, down, 0.0)),
    ));

    if last.is_some_and(|last| last.ambient == ambient) {
        return;
    }
    // Brighter from above than from below, or whatever stands in shadow would look flat.
    let [above, around, below] =
        [1.5, 1.0, 0.25].map(|share| convert::color(ambient.color).to_linear() * share);
    commands.insert_resource(GlobalAmbientLight::NONE);
    let mut light = EnvironmentMapLight::hemispherical_gradient(&mut images, above, around, below);
    // Bevy wants the luminance of the sky, which lights a surface with π times as much.
    light.intensity = ambient.brightness.0 / PI;
    // A map with a new handle would leave one picture unlit, so the old handle gets the new map.
    if let Some(old) = lit
        && let Some(map) = images.remove(&light.diffuse_map)
        && images.insert(&old.diffuse_map, map).is_ok()
    {
        (light.diffuse_map, light.specular_map) =
            (old.diffuse_map.clone(), old.diffuse_map.clone());
    }
    commands.entity(camera).insert(light);
}

/// The ground as it was last set.
struct Paving {
    entity: Entity,
    material: Handle<StandardMaterial>,
    color: content::Color,
    /// Metres from its middle to its edge.
    reach: f32,
}

fn set_ground(
    mut commands: Commands,
    showing: Res<Showing>,
    mut asset_cache: AssetCache,
    mut shown: Local<Option<Paving>>,
) {
    let Atmosphere { fog, ground, .. } = showing.now.atmosphere;
    let paving = shown.get_or_insert_with(|| {
        let stone = Material {
            color: Some(ground.color),
            roughness: Fraction(0.85),
            surface: Surface::Paved,
            ..default()
        };
        let material = asset_cache.unshared_material(&stone, &showing.catalogue);
        let parts = (
            Ground,
            Transform::default(),
            MeshMaterial3d(material.clone()),
            NotShadowCaster,
        );
        Paving {
            entity: commands.spawn(parts).id(),
            material,
            color: ground.color,
            reach: 0.0,
        }
    });
    if std::mem::replace(&mut paving.color, ground.color) != ground.color
        && let Some(mut material) = asset_cache.materials.get_mut(&paving.material)
    {
        material.base_color = convert::color(ground.color);
    }
    // It doubles as need be, so that a fog that moves seldom remakes the ground.
    let reach = (fog.end.0 + 2.0 * PAVING_METRES).log2().ceil().exp2();
    if std::mem::replace(&mut paving.reach, reach) != reach {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let mut plane = Facets::tiled(PAVING_METRES);
        plane.face(
            &corners.map(|(x, z)| Vec3::new(x, 0.0, z) * reach),
            Vec3::NEG_Y,
            1.0,
        );
        commands
            .entity(paving.entity)
            .insert(Mesh3d(asset_cache.meshes.add(plane.into_mesh())));
    }
}

/// The ground reaches just past the fog, and follows the camera in whole repeats of its paving.
fn spread_ground(
    camera: Single<&Transform, With<Eye>>,
    mut ground: Single<&mut Transform, (With<Ground>, Without<Eye>)>,
) {
    let under = (camera.translation.with_y(0.0) / PAVING_METRES).round() * PAVING_METRES;
    ground.set_if_neq(Transform::from_translation(under));
}
