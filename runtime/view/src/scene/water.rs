//! The surface of water: clear and edged with foam where it is shallow, and rippled by two sheets
//! that slide over one another.

use std::f32::consts::TAU;

use bevy::light::NotShadowCaster;
use bevy::math::Affine2;
use bevy::prelude::*;
use forge::Picture;
use sim::Solids;

use super::figures::{Figure, Figures};
use crate::assets::{Corner, Facets, scatter, textures};
use crate::convert;
use crate::graphics::Graphics;
use crate::showing::{Showing, Step};

/// Metres between the corners of its mesh, unless that would make more than `MOST_CELLS` along a side.
const CELL: f32 = 1.0;
const MOST_CELLS: f32 = 128.0;
/// Metres by which its level changes before its shores are found again.
const TIDE: f32 = 0.06;
/// Metres of depth that hide about two thirds of the bed.
const MURK: f32 = 0.7;
/// Each sheet's metres to a repeat of the ripples, its turn in radians, and its drift in metres a second.
const SHEETS: [(f32, f32, Vec2); 2] = [
    (9.0, 0.0, Vec2::new(0.12, 0.2)),
    (5.3, 1.1, Vec2::new(-0.17, 0.06)),
];

pub fn plugin(app: &mut App) {
    let image = textures::texture(
        &ripples(),
        false,
        default(),
        *app.world().resource::<Graphics>(),
    );
    let ripples = app.world_mut().resource_mut::<Assets<Image>>().add(image);
    app.insert_resource(Ripples(ripples)).add_systems(
        Update,
        (spread, flow)
            .chain()
            .run_if(resource_changed::<Showing>)
            .in_set(Step::Decorate),
    );
}

#[derive(Resource)]
struct Ripples(Handle<Image>);

/// On a figure that is water.
#[derive(Component)]
struct Surface {
    mesh: Handle<Mesh>,
    sheets: [Handle<StandardMaterial>; 2],
    /// Where its figure was when its shores were found, and how many terrains had been spawned by then.
    found: (Vec3, f32, u64),
}

/// A normal map that tiles: a sum of waves that each fit it a whole number of times.
fn ripples() -> Picture {
    const SIDE: usize = 128;
    let waves: Vec<_> = (0..28)
        .map(|wave| {
            let way = Vec2::from_angle(wave as f32 * 2.4) * (2.0 + wave as f32 * 0.45);
            (way.round(), TAU * scatter(7, [wave, 0, 0]))
        })
        .collect();
    let pixels = (0..SIDE * SIDE).flat_map(|pixel| {
        let at = Vec2::new((pixel % SIDE) as f32, (pixel / SIDE) as f32) / SIDE as f32;
        let slope: Vec2 = waves
            .iter()
            .map(|(way, phase)| way.normalize() * (TAU * way.dot(at) + phase).cos())
            .sum();
        ((slope * 0.04).extend(1.0).normalize().extend(1.0) * 127.5 + 127.5)
            .to_array()
            .map(|share| share as u8)
    });
    Picture {
        width: SIDE,
        height: SIDE,
        bytes: pixels.collect(),
    }
}

/// In metres, from the middle of its surface.
fn mesh(figure: &Figure, color: Vec3, solids: &Solids) -> Mesh {
    let size = convert::vector(figure.pose.scale * figure.kind.size.0);
    let (top, facing) = (
        convert::vector(figure.pose.at) + Vec3::Y * size.y,
        Quat::from_rotation_y(figure.pose.yaw.to_radians()),
    );
    let cells = (size.xz() / CELL).ceil().min(Vec2::splat(MOST_CELLS));
    let (columns, rows) = (cells.x as usize + 1, cells.y as usize + 1);
    let corner = |place: usize| {
        let spot = (Vec2::new((place % columns) as f32, (place / columns) as f32) / cells - 0.5)
            * size.xz();
        let at = Vec3::new(spot.x, 0.0, spot.y);
        let depth = top.y
            - solids
                .ground((top + facing * at).xz().to_array().into())
                .height;
        let (murk, foam) = (
            1.0 - (-depth.max(0.0) / MURK).exp(),
            (1.0 - depth / 0.22).clamp(0.0, 1.0),
        );
        let tint = (color * (1.9 - murk)).lerp(Vec3::splat(0.6), 0.55 * foam);
        (
            depth,
            Corner {
                at,
                normal: Vec3::Y,
                color: tint.extend(0.3 + 0.45 * murk),
            },
        )
    };
    let (corners, mut facets) = (
        (0..columns * rows).map(corner).collect::<Vec<_>>(),
        Facets::tiled(1.0),
    );
    for north_west in (0..columns * (rows - 1)).filter(|place| place % columns + 1 < columns) {
        let cell = [0, columns, columns + 1, 1].map(|offset| corners[north_west + offset]);
        // The first is kept even if it is under the land, since Bevy can't draw an empty mesh.
        if north_west == 0 || cell.iter().any(|(depth, _)| *depth > -0.5) {
            facets.smooth_face(&cell.map(|(_, corner)| corner), true);
        }
    }
    facets.into_mesh()
}

fn spread(
    mut commands: Commands,
    (cast, ripples): (Res<Figures>, Res<Ripples>),
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut figures: Query<(Entity, &Figure, Option<&mut Surface>)>,
) {
    for (entity, figure, surface) in &mut figures {
        let Some(water) = &figure.kind.water else {
            continue;
        };
        let found = (
            convert::vector(figure.pose.at),
            figure.pose.yaw,
            cast.terrain_changes,
        );
        let make = || {
            mesh(
                figure,
                convert::vector(water.color.of(&figure.pose.props).linear()),
                &cast.solids,
            )
        };
        if let Some(mut surface) = surface {
            if surface.found.0.distance(found.0) > TIDE
                || (surface.found.1, surface.found.2) != (found.1, found.2)
            {
                _ = meshes.insert(&surface.mesh, make());
                surface.found = found;
            }
            continue;
        }
        let sheets = [0.0, 1.0].map(|depth_bias| {
            materials.add(StandardMaterial {
                normal_map_texture: Some(ripples.0.clone()),
                perceptual_roughness: 0.14,
                reflectance: 0.6,
                alpha_mode: AlphaMode::Blend,
                double_sided: true,
                cull_mode: None,
                depth_bias,
                ..default()
            })
        });
        let mesh = meshes.add(make());
        let place = Transform::from_translation(Vec3::Y * figure.kind.size.0.y)
            .with_scale(convert::vector(figure.pose.scale).recip());
        for sheet in &sheets {
            commands.spawn((
                ChildOf(entity),
                place,
                Mesh3d(mesh.clone()),
                MeshMaterial3d(sheet.clone()),
                NotShadowCaster,
            ));
        }
        commands.entity(entity).insert(Surface {
            mesh,
            sheets,
            found,
        });
    }
}

fn flow(
    showing: Res<Showing>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    surfaces: Query<(&Figure, &Surface)>,
) {
    for (figure, surface) in surfaces {
        let current = figure
            .kind
            .water
            .as_ref()
            .map_or(0.0, |water| water.current.of(&figure.pose.props).0);
        for (sheet, (metres, turn, drift)) in surface.sheets.iter().zip(SHEETS) {
            let lay = Mat2::from_angle(turn) / metres;
            let slid = ((lay * (drift + Vec2::Y * current)).as_dvec2() * showing.seconds())
                .fract()
                .as_vec2();
            if let Some(mut material) = materials.get_mut(sheet) {
                material.uv_transform = Affine2::from_mat2_translation(lay, slid);
            }
        }
    }
}
