//! Emitters' particles. Each one's place follows from the time, so they pause with the game, rewind
//! with it, and are in full flow from its first picture.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use content::{Emitter, Props};

use super::camera::Eye;
use crate::assets::scatter;
use crate::convert;
use crate::showing::{Showing, Step};

/// In one picture. The nearest emitters have theirs first.
const MOST: usize = 10_000;
/// Pixels across a speck's picture.
const SIDE: u32 = 32;

/// Its piece's space is where its particles begin.
#[derive(Component)]
pub struct Emitting {
    pub emitter: Emitter,
    pub props: Props,
    pub seed: i32,
}

/// All particles are in two meshes: those that add light, and those that hide it.
#[derive(Component)]
struct Cloud {
    glows: bool,
    is_empty: bool,
}

struct Particle {
    at: Vec3,
    radius: f32,
    color: LinearRgba,
    glows: bool,
}

pub fn plugin(app: &mut App) {
    let drawing = draw
        .after(TransformSystems::Propagate)
        .before(bevy::asset::AssetEventSystems);
    app.add_systems(Update, begin.in_set(Step::Decorate))
        .add_systems(PostUpdate, drawing);
}

/// With the first emitter, so that a room with none needs no shader for them.
fn begin(
    mut commands: Commands,
    (mut meshes, mut materials, mut images): (
        ResMut<Assets<Mesh>>,
        ResMut<Assets<StandardMaterial>>,
        ResMut<Assets<Image>>,
    ),
    (clouds, emitters): (Query<(), With<Cloud>>, Query<(), With<Emitting>>),
) {
    if emitters.is_empty() || !clouds.is_empty() {
        return;
    }
    let opacity = |pixel: u32| {
        (1.0 - ((UVec2::new(pixel % SIDE, pixel / SIDE).as_vec2() + 0.5) / (SIDE / 2) as f32 - 1.0)
            .length_squared())
        .max(0.0)
        .powi(3)
    };
    let pixels = (0..SIDE * SIDE).flat_map(|pixel| [255, 255, 255, (255.0 * opacity(pixel)) as u8]);
    let size = Extent3d {
        width: SIDE,
        height: SIDE,
        depth_or_array_layers: 1,
    };
    let speck = images.add(Image::new(
        size,
        TextureDimension::D2,
        pixels.collect(),
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    ));
    for glows in [false, true] {
        let material = StandardMaterial {
            base_color_texture: Some(speck.clone()),
            unlit: true,
            alpha_mode: if glows {
                AlphaMode::Add
            } else {
                AlphaMode::Blend
            },
            // Sparks are drawn over smoke.
            depth_bias: f32::from(u8::from(glows)),
            ..default()
        };
        commands.spawn((
            Cloud {
                glows,
                is_empty: true,
            },
            Mesh3d(meshes.add(mesh(&[], Quat::IDENTITY))),
            MeshMaterial3d(materials.add(material)),
            NotShadowCaster,
            NoFrustumCulling,
        ));
    }
}

fn draw(
    showing: Res<Showing>,
    mut meshes: ResMut<Assets<Mesh>>,
    eye: Single<&GlobalTransform, With<Eye>>,
    emitters: Query<(&Emitting, &GlobalTransform)>,
    mut clouds: Query<(&mut Cloud, &Mesh3d)>,
) {
    let away = |at: Vec3| at.distance(eye.translation());
    let is_near = |(_, place): &(_, &GlobalTransform)| {
        away(place.translation()) < showing.now.atmosphere.fog.end.0 + place.scale().length()
    };
    let mut near: Vec<_> = emitters.iter().filter(is_near).collect();
    near.sort_by(|a, b| away(a.1.translation()).total_cmp(&away(b.1.translation())));
    let mut specks: Vec<_> = near
        .into_iter()
        .flat_map(|(emitting, place)| emitting.specks(place, showing.seconds()))
        .take(MOST)
        .collect();
    specks.sort_by(|a, b| away(b.at).total_cmp(&away(a.at)));
    for (mut cloud, handle) in &mut clouds {
        let own: Vec<_> = specks
            .iter()
            .filter(|speck| speck.glows == cloud.glows)
            .collect();
        let was_empty = std::mem::replace(&mut cloud.is_empty, own.is_empty());
        if !(was_empty && own.is_empty())
            && let Some(mut old) = meshes.get_mut(&handle.0)
        {
            *old = mesh(&own, eye.rotation());
        }
    }
}

impl Emitting {
    fn specks(&self, place: &GlobalTransform, seconds: f64) -> impl Iterator<Item = Particle> {
        let (emitter, props) = (&self.emitter, &self.props);
        let (count, life, spread) = (
            emitter.count.of(props).0.round(),
            emitter.seconds.of(props).0,
            emitter.spread.of(props).0.to_radians(),
        );
        let [grow, glow, speed, wander] = [
            &emitter.grow,
            &emitter.glow,
            &emitter.speed,
            &emitter.wander,
        ]
        .map(|amount| amount.of(props).0);
        let [first, last] = [
            &emitter.color,
            emitter.fade.as_ref().unwrap_or(&emitter.color),
        ]
        .map(|color| convert::color(color.of(props)).to_linear());
        let (size, opacity, gravity, turn) = (
            emitter.size.of(props).0,
            emitter.opacity.of(props).0,
            emitter.gravity.of(props).0,
            place.rotation(),
        );
        (0..count as i32).map(move |number| {
            let lives = seconds / f64::from(life) + f64::from((number as f32 + 0.5) / count);
            let spent = lives.fract() as f32;
            let chance = |salt: i32| scatter(self.seed, [number, (lives % 4096.0) as i32, salt]);
            let lean = Quat::from_rotation_y(TAU * chance(0))
                * Quat::from_rotation_x(spread * chance(1).abs().sqrt());
            let start = place.transform_point(
                Vec3::new(chance(2), chance(3), chance(4)) * convert::vector(emitter.area.0) / 2.0,
            );
            let age = spent * life;
            let sway = Vec3::from_array(
                [5, 6, 7]
                    .map(|salt| (age * (1.6 + 0.6 * chance(salt + 3)) + TAU * chance(salt)).sin()),
            ) * wander
                * spent.sqrt();
            let color = first.mix(&last, spent) * if glow > 0.0 { glow } else { 1.0 };
            Particle {
                at: start + turn * lean * Vec3::Y * speed * (1.0 + 0.3 * chance(11)) * age
                    - Vec3::Y * gravity * age * age / 2.0
                    + sway,
                radius: size / 2.0 * (1.0 + 0.3 * chance(12)) * 1f32.lerp(grow, spent),
                color: color.with_alpha(opacity * (spent / 0.12).min((1.0 - spent) / 0.6).min(1.0)),
                glows: glow > 0.0,
            }
        })
    }
}

/// A square for each, square on to a camera that is turned so. With none it has one of no size.
fn mesh(specks: &[&Particle], facing: Quat) -> Mesh {
    const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let nothing = [&Particle {
        at: Vec3::ZERO,
        radius: 0.0,
        color: LinearRgba::NONE,
        glows: false,
    }];
    let specks = if specks.is_empty() { &nothing } else { specks };
    let positions = specks.iter().flat_map(|speck| {
        CORNERS.map(|corner| speck.at + facing * (2.0 * corner - 1.0).extend(0.0) * speck.radius)
    });
    let indices = (0..specks.len() as u32)
        .flat_map(|speck| [0, 1, 2, 0, 2, 3].map(|corner| 4 * speck + corner));
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.collect::<Vec<_>>())
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; 4 * specks.len()])
    .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, CORNERS.repeat(specks.len()))
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_COLOR,
        specks
            .iter()
            .flat_map(|speck| [speck.color.to_vec4(); 4])
            .collect::<Vec<_>>(),
    )
    .with_inserted_indices(Indices::U32(indices.collect()))
}
