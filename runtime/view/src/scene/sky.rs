//! A sky that shades up to a zenith and has the moon or sun in it, and the gloom of roofed places.

use std::f32::consts::PI;

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use content::Atmosphere;

use super::camera::Eye;
use crate::convert;
use crate::showing::{Showing, Step};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, ((raise, follow).chain(), dim).after(Step::Decorate));
}

#[derive(Component)]
struct Dome;

/// The dome and the moon in it, as they were last set.
struct Raised {
    dome: (Entity, Handle<Mesh>),
    disc: (Entity, Handle<StandardMaterial>),
}

/// They are changed in place, since a mod can fade them in every picture.
fn raise(
    mut commands: Commands,
    showing: Res<Showing>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut shown: Local<Option<Atmosphere>>,
    mut raised: Local<Option<Raised>>,
) {
    let air @ Atmosphere { sky, moon, .. } = showing.now.atmosphere;
    if shown
        .replace(air)
        .is_some_and(|last| (last.sky, last.moon) == (sky, moon))
    {
        return;
    }
    let Some(zenith) = sky.zenith else {
        if let Some(old) = raised.take() {
            commands.entity(old.dome.0).despawn();
        }
        return;
    };
    let [horizon, zenith, glow] =
        [sky.color, zenith, moon.color].map(|color| convert::vector(color.linear()));
    let towards = Quat::from_euler(
        EulerRot::YXZ,
        moon.yaw.0.to_radians(),
        moon.elevation.0.to_radians(),
        0.0,
    ) * Vec3::NEG_Z;
    let dome = Sphere::new(1.0).mesh().uv(64, 48);
    let corners = dome
        .attribute(Mesh::ATTRIBUTE_POSITION)
        .and_then(|corners| corners.as_float3());
    let colors = corners.into_iter().flatten().map(|&way| {
        // At the horizon it is the fog's colour, so that what has faded leaves no outline.
        let (up, near) = (way[1].max(0.0), Vec3::from(way).dot(towards).max(0.0));
        let halo = (0.35 * near.powi(6) + 0.9 * near.powi(60)) * (up * 8.0).min(1.0);
        (horizon.lerp(zenith, 1.0 - (1.0 - up).powi(4)) + glow * halo).extend(1.0)
    });
    let colors: Vec<_> = colors.collect();
    let dome = dome.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors);
    let unlit = |color: Vec3| StandardMaterial {
        base_color: LinearRgba::from_vec3(color).into(),
        unlit: true,
        fog_enabled: false,
        cull_mode: None,
        ..default()
    };
    let raised = raised.get_or_insert_with(|| {
        let (mesh, material) = (meshes.reserve_handle(), materials.reserve_handle());
        let unshaded = || (NotShadowCaster, NotShadowReceiver);
        let dome = (
            Dome,
            Mesh3d(mesh.clone()),
            MeshMaterial3d(materials.add(unlit(Vec3::ONE))),
        );
        let dome = commands.spawn((dome, unshaded())).id();
        let disc = Mesh3d(meshes.add(Sphere::new(0.022).mesh().uv(24, 12)));
        let disc = commands
            .spawn((
                disc,
                MeshMaterial3d(material.clone()),
                unshaded(),
                ChildOf(dome),
            ))
            .id();
        Raised {
            dome: (dome, mesh),
            disc: (disc, material),
        }
    });
    // Neither can fail, since their handles are held.
    _ = meshes.insert(&raised.dome.1, dome);
    _ = materials.insert(&raised.disc.1, unlit(glow * 14.0));
    commands
        .entity(raised.disc.0)
        .insert(Transform::from_translation(towards * 0.97));
}

fn follow(
    showing: Res<Showing>,
    camera: Single<&Transform, With<Eye>>,
    mut dome: Single<&mut Transform, (With<Dome>, Without<Eye>)>,
) {
    dome.set_if_neq(
        Transform::from_translation(camera.translation)
            .with_scale(Vec3::splat(showing.now.atmosphere.fog.end.0)),
    );
}

fn dim(
    showing: Res<Showing>,
    camera: Single<(&mut EnvironmentMapLight, &mut DistanceFog), With<Eye>>,
    mut moon: Single<&mut DirectionalLight>,
) {
    let (air, share) = (showing.now.atmosphere, 1.0 - showing.now.gloom);
    let (mut ambient, mut fog) = camera.into_inner();
    let wanted = (
        air.ambient.brightness.0 / PI * share,
        air.moon.brightness.0 * share,
    );
    if (ambient.intensity, moon.illuminance) != wanted {
        (ambient.intensity, moon.illuminance) = wanted;
    }
    let haze = (convert::color(air.sky.color).to_linear() * share)
        .with_alpha(1.0)
        .into();
    if fog.color != haze {
        fog.color = haze;
    }
}
